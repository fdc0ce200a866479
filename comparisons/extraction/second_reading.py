"""Reading a suspect field again, from the page's image."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from comparisons.documents import Document
from comparisons.extraction.labels import Glossary
from comparisons.extraction.language_model import LanguageModel
from comparisons.extraction.pages import items_on
from comparisons.extraction.passages import Leaf, Zone
from comparisons.extraction.side import read_as, statements_in
from comparisons.extraction.statements import UNSURE, Force
from comparisons.extraction.weighing import weigh
from comparisons.fields import Particulars, Reading, Rules, Side, Status, compare, show
from comparisons.fields.names import fold
from comparisons.fields.verification import SecondReading, reread, suspects

_SLIGHT = 75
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


def _with_scan_slips_queried(
    found: Mapping[Side, Particulars], documents: Mapping[Side, Sequence[Document]], rules: Rules
) -> dict[Side, Particulars]:
    """A letter's difference on a scan may be the scanner's, so it is asked about before it is reported."""
    queried = dict(found)
    for row in compare(found[Side.EOI], found[Side.CONTRACT], rules).rows:
        if row.status is Status.MATCH or not (row.eoi and row.contract):
            continue
        values = [each.value for each in (row.eoi, row.contract)]
        if None in values or rules.same(row.field, *values):  # type: ignore[arg-type]
            continue
        is_slight = (
            isinstance(values[0], str)
            and fuzz.ratio(*(fold(str(each)) for each in values)) >= _SLIGHT
        )
        for side, name, reading in (
            (Side.EOI, row.eoi_field, row.eoi),
            (Side.CONTRACT, row.contract_field, row.contract),
        ):
            scans = {
                (each.name, page.number)
                for each in documents[side]
                for page in each.pages
                if page.scanned
            }
            is_faint = reading.confidence < rules.min_confidence
            if (
                (reading.file, reading.page) in scans
                and (is_slight or is_faint)
                and not reading.doubt
            ):
                doubt = f"The scan seems to say {show(name, reading.value)}, which differs from the {side.other.noun}."
                queried[side] = queried[side].with_reading(
                    name, replace(reading, confidence=min(reading.confidence, UNSURE), doubt=doubt)
                )
    return queried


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
        if first is None or (first.confidence <= 0.4 and first.value is not None):
            continue  # seeing a passing mention twice does not make it the term
        checked = reread(rereaders[side], side.value, name, first, reason, rules)
        verified[side] = verified[side].with_reading(name, replace(checked))
    verified = _with_scan_slips_queried(verified, documents, rules)
    return model.review(verified, documents, rules) if model else verified
