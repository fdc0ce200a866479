"""An optional second reader: a language model behind an OpenAI-compatible endpoint.

It can raise a question or suggest an answer to one. It can never settle one.
"""

import json
import os
import re
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from comparisons.documents import Document, Page
from comparisons.extraction.phrases import Phrase
from comparisons.extraction.readers.finance import stance
from comparisons.extraction.statements import UNSURE
from comparisons.extraction.vocabulary import ideas_in
from comparisons.extraction.weighing import in_conflict
from comparisons.fields import (
    Particulars,
    Reading,
    Rules,
    Severity,
    Side,
    Status,
    Value,
    compare,
    field_for,
    parse,
    title_of,
)

_INSTRUCTIONS = (
    "You read one page of an Australian property document. Find the item asked for. Answer in "
    'JSON: "quote" is the shortest passage that states it, copied exactly; "value" is the item '
    "alone, as printed, or yes or no. Leave both empty if the page does not state it."
)
_ANSWER_SCHEMA = {
    "type": "object",
    "properties": {"quote": {"type": "string"}, "value": {"type": "string"}},
    "required": ["quote", "value"],
    "additionalProperties": False,
}
_PAGES_SEARCHED = 3
_LONGEST_PAGE = 6000
_SECONDS = 60


@dataclass(frozen=True)
class LanguageModel:
    url: str
    """The API's base, ending in /v1."""
    model: str
    key: str = field(default="", repr=False)

    @classmethod
    def from_environment(cls) -> "LanguageModel | None":
        url, model, key = (os.getenv(f"PARTICULARS_LLM_{n}", "") for n in ("URL", "MODEL", "KEY"))
        return cls(url, model, key) if url else None

    def review(
        self,
        found: Mapping[Side, Particulars],
        documents: Mapping[Side, Sequence[Document]],
        rules: Rules,
    ) -> dict[Side, Particulars]:
        """Asks about each HIGH or MEDIUM field that differs or is in question."""
        reviewed = dict(found)
        for row in compare(found[Side.EOI], found[Side.CONTRACT], rules).rows:
            if row.severity is Severity.LOW or row.status not in (Status.MISMATCH, Status.UNSURE):
                continue
            for side, name in ((Side.EOI, row.eoi_field), (Side.CONTRACT, row.contract_field)):
                first = found[side].readings.get(name)
                try:
                    second = self._read(name, first, documents[side])
                except (OSError, ValueError, LookupError, TypeError) as error:
                    note = f"The language model gave no second reading ({type(error).__name__})."
                    noted = replace(reviewed[side], notes=(*reviewed[side].notes, note))
                    return reviewed | {side: noted}
                if second:
                    reviewed[side] = reviewed[side].with_reading(name, _beside(name, first, second, rules))
        return reviewed

    def _read(self, name: str, first: Reading | None, documents: Sequence[Document]) -> Reading | None:
        for file, page in _pages_for(name, first, documents):
            words = Phrase.of(word for word in page.layout.words if not word.struck)
            answer = self._ask(title_of(name), words.text[:_LONGEST_PAGE])
            quote = " ".join(str(answer["quote"]).split())
            at = words.text.find(quote) if quote else -1
            value = _value_in(quote, name, str(answer["value"])) if at >= 0 else None
            if value is not None:
                box = page.layout.shown(words.cut(at, at + len(quote)).box)
                return Reading(value, UNSURE, quote, file, page.number, box)
        return None

    def _ask(self, item: str, text: str) -> Mapping[str, object]:
        body = {
            "model": self.model,
            "temperature": 0,
            "max_tokens": 200,
            "messages": [
                {"role": "system", "content": _INSTRUCTIONS},
                {"role": "user", "content": f"Page:\n{text}\n\nItem: the {item}"},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reading", "strict": True, "schema": _ANSWER_SCHEMA},
            },
        }
        request = urllib.request.Request(
            f"{self.url.rstrip('/')}/chat/completions",
            json.dumps(body).encode(),
            {"Content-Type": "application/json"},
        )
        if self.key:
            request.add_unredirected_header("Authorization", f"Bearer {self.key}")
        with urllib.request.urlopen(request, timeout=_SECONDS) as response:
            return dict(json.loads(json.load(response)["choices"][0]["message"]["content"]))


def _pages_for(
    name: str, first: Reading | None, documents: Sequence[Document]
) -> Iterator[tuple[str, Page]]:
    pages = [(document.name, page) for document in documents for page in document.pages]
    if first and first.box:
        yield from (each for each in pages if (each[0], each[1].number) == (first.file, first.page))
        return
    wanted = ideas_in(title_of(name))
    likely = (each for each in pages if wanted & ideas_in(each[1].text))
    yield from (each for each, _ in zip(likely, range(_PAGES_SEARCHED), strict=False))


def _value_in(quote: str, name: str, answer: str) -> Value | None:
    """The model's value, if its quote really holds it."""
    try:
        value = parse(name, answer)
    except ValueError:
        return None
    if isinstance(value, bool):
        said = stance(quote) if name == "finance_terms" else None
        return value if said and said[0] is value else None
    words = [word.strip(",;:().") for word in quote.split()]
    for start in range(len(words)):
        for end in range(start + 1, min(start + 12, len(words)) + 1):
            try:
                printed = parse(name, re.sub(r"\s+", " ", " ".join(words[start:end])))
            except ValueError:
                continue
            if field_for(name).kind.same(printed, value):
                return value
    return None


def _beside(name: str, first: Reading | None, second: Reading, rules: Rules) -> Reading:
    if first is None or first.value is None:
        return replace(second, doubt="Only the language model could read it.")
    assert second.value is not None
    if first.doubt or rules.same(name, first.value, second.value):
        return first
    return in_conflict(name, first, [second])
