"""Cutting a block into the labels and values that it holds, going by its words alone."""

import re
from collections.abc import Iterator

from comparisons.documents import Origin
from comparisons.extraction import patterns
from comparisons.extraction.labels import Glossary, Label, without_item_number
from comparisons.extraction.layout.blocks import TICKS
from comparisons.extraction.layout.cells import Cell
from comparisons.extraction.phrases import Phrase
from comparisons.extraction.vocabulary import PARTIES, terms_in

_LABEL_END = re.compile(
    r"(?<!\d):(?!//)|:(?!\d|//)|\?(?: \([^)]*\))?(?=\s(?!\())|(?<=\w)[”\"]? means\b"
)
_HOLDS_VALUE = re.compile(rf"\d\d|\$ ?\d|@|[{''.join(TICKS)}]|\blot \d|\b\d ?(?:days|weeks)", re.I)
_FIRM = re.compile(
    r"(?:[A-Z][\w-]+ |& )+(?i:law|legal|lawyers|solicitors|conveyancing|conveyancers|settlements"
    r"|services|realty|homes|property|estate|finance|bank|trust|fund)(?: \(.*\))?"
)
_THEN_FIGURE = re.compile(r"([A-Za-z .]{3,40}?) ?(?:\d\d[\d,.]*| [YN])")
_TITLED_PART = re.compile(
    r"(?:\w+ (?:part|schedule)|(?:schedule|annexure) \w+) ?[:–—-] (?=\w)", re.I
)
_DASHED = re.compile(r"([A-Za-z'’/() .]{3,40}\d?) [=–—-](?= \S)")
_ANSWER_WITH_DETAIL = re.compile(
    r"(?:applies|conditional|yes|no|required|(?:as )?tenan\w+ in common):", re.I
)
_RATE = re.compile(r"\(?\d{1,2}(?:\.\d+)? ?%\)?")
ANSWER = re.compile(
    r"(?:yes|no|not|nil|none|cash|unconditional|joint(?:ly)?|tenants|sole|required|applies|does not"
    r"|plus|included|inclusive|sufficient|any|\w+['’]s choice)\b(?!\.| (?:of|purchaser|applicant|buyer|or|tenants? or))",
    re.IGNORECASE,
)
_CONTACT_IDEAS = PARTIES | {"phone", "email", "contact", "name", "address", "residential", "given"}


def could_be_label(text: str) -> bool:
    if text.count("%") > 1:
        return False
    bare = _RATE.sub("", without_item_number(re.sub(r"^\d\d? (?=[A-Za-z]{3})", "", text)))
    bare = re.sub(r"\([^)]*\)", "", bare) if not bare.startswith("(") and "$" not in bare else bare
    typed = _HOLDS_VALUE.search(bare) or patterns.PERIOD.search(without_item_number(text))
    return not (
        typed
        or (patterns.STREET.match(text) and text[0].isdigit() and "Lot" not in text)
        or (patterns.ORGANISATION.search(bare) and "/" not in bare)
    )


def _as_label(phrase: Phrase, glossary: Glossary) -> Label | None:
    text = phrase.text
    label = glossary.label(text)
    if label.field:
        return label
    if phrase.words[0].origin is Origin.FILLED or not could_be_label(text):
        return None
    if re.search(r"(?::|\?(?: \([^)]*\))?)$", text):
        return (
            label if len(label.terms) <= 20 and ". " not in text[4:].replace("no. ", "") else None
        )
    is_sentence = (
        text.endswith(".")
        and not text.isupper()
        and (len(phrase.words) > 3 or "subject" in label.ideas)
    )
    if (
        ANSWER.match(text)
        or (patterns.is_prose(text) and not phrase.bold)
        or is_sentence
        or (patterns.BLANK.fullmatch(text) and text != "#")
    ):
        return None
    if _FIRM.fullmatch(text) and label.terms[0].is_unknown:
        return None
    return label if label.is_familiar or text.lower() in ("#", "no.") else None


def split_block(block: Phrase, glossary: Glossary) -> Iterator[Cell]:
    """Cuts "Name: A Email: B" into its labels and values."""
    if label := _as_label(block, glossary):
        is_one_piece = not label.unknown or _style_break(block) is None
        is_one_piece = is_one_piece and not re.search(r" [YN]$| = ", block.text)
        is_one_piece = is_one_piece and not (
            label.unknown and _DASHED.match(block.text) and not block.bold
        )
        # "Buyer 1: given names" is one label; "Original: purchaser" is not.
        asks_detail = not label.unknown and label.terms[-1].ideas & {
            "name",
            "email",
            "phone",
            "address",
        }
        if is_one_piece and (asks_detail or not _label_ends(block.text[:-1])):
            yield Cell(block, label)
            return
    if block.words[0].text in TICKS:
        yield Cell(block)
        return
    if (titled := _TITLED_PART.match(block.text)) and (
        label := _as_label(block.cut(titled.end()), glossary)
    ):
        yield Cell(block, label)
        return
    done = 0
    ends = _label_ends(block.text)
    if not ends and (styled := _style_break(block)):
        prefix = block.cut(0, styled)
        ends = [styled] if _as_label(prefix, glossary) and block.text[styled] != "(" else []
    if not ends and (dashed := _DASHED.match(block.text)):
        prefix = glossary.label(dashed[1])
        ends = [dashed.end()] if prefix.field or (prefix.ideas and not prefix.unknown) else []
    if not ends and (figure := _THEN_FIGURE.fullmatch(block.text)):
        prefix = glossary.label(figure[1])
        if prefix.topics and not prefix.unknown and not prefix.ideas & {"lot", "plan", "estate"}:
            ends = [figure.end(1)]
    for end in ends:
        start = _label_start(block.text, done, end, glossary)
        if start is None:
            continue
        if value := block.cut(done, start):
            yield Cell(value)
        phrase = block.cut(start, end)
        yield Cell(phrase, glossary.label(phrase.text))
        done = end
    if rest := block.cut(done):
        yield Cell(rest, None if done else _as_label(rest, glossary))


def _label_ends(text: str) -> list[int]:
    numbering = len(text) - len(without_item_number(text))
    return [match.end() for match in _LABEL_END.finditer(text, numbering)]


def _style_break(block: Phrase) -> int | None:
    """Where a label without a colon gives way to its value."""
    styles = [(word.bold, word.origin is Origin.FILLED) for word in block.words]
    changes = [index for index in range(1, len(styles)) if styles[index] != styles[index - 1]]
    if not changes or (block.text[block.starts[changes[0]]].islower() and len(styles) > 6):
        return None
    return block.starts[changes[0]]


def _label_start(text: str, done: int, end: int, glossary: Glossary) -> int | None:
    stretch = text[done:end]
    if text.count("(", 0, end) > text.count(")", 0, end) + bool(re.match(r"\w\)", text)):
        return None
    whole = glossary.label(stretch)
    if _ANSWER_WITH_DETAIL.fullmatch(stretch.strip()):
        return None
    short = len(whole.terms) <= 6 and not re.search(r",|[a-z]{4}\. ", stretch)
    if whole.field or (
        not done
        and could_be_label(stretch)
        and (short or (whole.is_familiar and not re.search(r"[a-z]{4}\. ", stretch)))
    ):
        return done
    run = []
    for term in reversed(terms_in(stretch)):
        known = term.ideas or term.word in ("of", "for", "on", "to", "no", "number", "m", "e", "p")
        numbered = term.word in "1234" and len(run) < 3
        broken = run and re.search(r"[,;.()]", stretch[term.end : run[-1].start])
        if broken or not (known or numbered) or "@" in stretch[term.start - 1 : term.end + 1]:
            break
        run.append(term)
    # In "Name: Ann Price Email:", the surname is no part of the label.
    while len(run) > 1 and (
        not run[-1].ideas
        or (run[0].ideas & {"phone", "email"} and not run[-1].ideas & _CONTACT_IDEAS)
    ):
        run.pop()
    if not run or patterns.is_prose(stretch) or stretch.endswith("means"):
        return None
    return done + run[-1].start
