"""Reading a suspect field again, from the page's image."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from comparisons.documents import Document
from comparisons.extraction.labels import Glossary
from comparisons.extraction.language_model import LanguageModel
from comparisons.extraction.pages import items_on
from comparisons.extraction.passages import Leaf, Zone
from comparisons.extraction.side import read_as, statements_in
from comparisons.extraction.statements import Force
from comparisons.extraction.weighing import weigh
from comparisons.fields import Particulars, Reading, Rules, Side
from comparisons.fields.verification import SecondReading, reread, suspects

_NOTHING = Reading(None, 0.0)


class ImageRereader:
    """Looks again at the page where a value was found, without its text layer."""

    def __init__(
        self, first: Particulars, documents: Sequence[Document], side: Side, rules: Rules
    ) -> None:
        self._first, self._side, self._rules = first, side, rules
        self._pages = {(each.name, page.number): page for each in documents for page in each.pages}
        self._seen: dict[tuple[str | None, int | None], dict[str, Reading]] = {}

    def re_extract_field(
        self, document_id: str, field_name: str, location_hint: str, reason: str
    ) -> SecondReading:
        first = self._first.readings[field_name]
        place = (first.file, first.page)
        if place not in self._seen:
            self._seen[place] = self._read(first.file or "", first.page)
        second = self._seen[place].get(field_name, _NOTHING)
        return SecondReading(second if _same_spot(first, second) else _NOTHING)

    def _read(self, file: str, number: int | None) -> dict[str, Reading]:
        page = self._pages.get((file, number))
        if page is None or page.read_image is None:
            return {}
        leaf = Leaf(file, number, page.read_image(), read_as(self._first.papers[file], self._side))
        items, _ = items_on(leaf, Zone.PARTICULARS, Glossary(self._rules.labels), is_first=True)
        stated = (each for each in statements_in(items) if each.force is not Force.PASSING)
        return weigh(stated, self._rules)


def _same_spot(first: Reading, second: Reading) -> bool:
    """One page alone cannot show which of two statements prevails, only what each says."""
    if not (first.box and second.box) or second.doubt:
        return False
    return first.box[1] < second.box[3] and second.box[1] < first.box[3]


def verify(
    found: Mapping[Side, Particulars],
    documents: Mapping[Side, Sequence[Document]],
    rules: Rules,
    model: LanguageModel | None,
) -> dict[Side, Particulars]:
    verified = dict(found)
    rereaders = {side: ImageRereader(found[side], documents[side], side, rules) for side in found}
    for side, name, reason in suspects(found[Side.EOI], found[Side.CONTRACT], rules):
        first = found[side].readings.get(name)
        if first is None or first.confidence <= 0.4 and first.value is not None:
            continue  # seeing a passing mention twice does not make it the term
        checked = reread(rereaders[side], side.value, name, first, reason, rules)
        verified[side] = verified[side].with_reading(name, replace(checked))
    return model.review(verified, documents, rules) if model else verified
