"""Reading a suspect field a second time before anyone is told that it is wrong."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from comparisons.fields.catalogue import Severity, parse, show, title_of
from comparisons.fields.comparison import compare, version_in
from comparisons.fields.readings import Particulars, Reading, Side
from comparisons.fields.results import ComparisonResult, Mismatch
from comparisons.fields.rules import DEFAULT_RULES, Rules


class ReExtraction(Protocol):
    @property
    def normalized_value(self) -> object: ...

    @property
    def confidence(self) -> float: ...


class Rereader(Protocol):
    """Reads one field again by another route. It is never told the value hoped for."""

    def re_extract_field(
        self, document_id: str, field_name: str, location_hint: str, reason: str
    ) -> ReExtraction: ...


@dataclass(frozen=True)
class SecondReading:
    """A re-extraction that also knows where it was read."""

    reading: Reading

    @property
    def normalized_value(self) -> object:
        return self.reading.value

    @property
    def confidence(self) -> float:
        return self.reading.confidence


def compare_with_verification(
    eoi_data: Mapping[str, object],
    contract_data: Mapping[str, object],
    extractor: Rereader,
    rules: Rules = DEFAULT_RULES,
) -> ComparisonResult:
    """`compare_contract_to_eoi`, after suspect fields have been read again."""
    given = {Side.EOI: eoi_data, Side.CONTRACT: contract_data}
    sides = {side: Particulars.from_values(values) for side, values in given.items()}
    for side, name, reason in suspects(sides[Side.EOI], sides[Side.CONTRACT], rules):
        if side is Side.EOI and sides[side].readings[name].confidence >= rules.min_confidence:
            continue
        first = sides[side].readings[name]
        if not isinstance(given[side].get(name), Reading | Mapping):
            first = replace(first, confidence=0.0)  # nothing vouches for a bare value
        document_id = str(given[side].get("document_id", side.value))
        checked = reread(extractor, document_id, name, first, reason, rules)
        sides[side] = sides[side].with_reading(name, checked)
    return compare(sides[Side.EOI], sides[Side.CONTRACT], rules, version=version_in(contract_data))


def suspects(
    eoi: Particulars, contract: Particulars, rules: Rules
) -> Iterator[tuple[Side, str, str]]:
    """Each reading that deserves a second look, and why."""
    result = compare(eoi, contract, rules)
    suspicious = {mismatch.field for mismatch in result.mismatches if should_verify(mismatch)}
    for row in result.rows:
        for side, name, stated in (
            (Side.EOI, row.eoi_field, eoi),
            (Side.CONTRACT, row.contract_field, contract),
        ):
            reading = stated.readings.get(name)
            # A document that contradicts itself will do so however often it is read.
            if reading is None or reading.doubt or row.severity != Severity.HIGH:
                continue
            if row.field in suspicious:
                yield side, name, f"Detected {name} mismatch, verifying extraction"
            elif reading.confidence < rules.min_confidence:
                yield side, name, f"Read {name} with low confidence, verifying extraction"


def should_verify(mismatch: Mismatch) -> bool:
    """An inverted finance term and transposed digits are the misreadings that look like faults."""
    if mismatch.field == "lot_number":
        return sorted(str(mismatch.eoi_value)) == sorted(str(mismatch.contract_value))
    return mismatch.field == "finance_terms"


def reread(
    rereader: Rereader, document_id: str, name: str, first: Reading, reason: str, rules: Rules
) -> Reading:
    """The reading that stands once the field has been read again."""
    hint = f"page {first.page}" if first.page else f"near the {title_of(name)}"
    answer = rereader.re_extract_field(
        document_id=document_id, field_name=name, location_hint=hint, reason=reason
    )
    try:
        value = parse(name, answer.normalized_value)
    except ValueError:
        return first
    if answer.confidence < rules.min_confidence:
        return first
    place = answer.reading if isinstance(answer, SecondReading) else first
    second = replace(place, value=value, confidence=answer.confidence)
    if first.value is None or first.confidence < rules.min_confidence:
        return second
    if rules.same(name, first.value, value):
        return first
    doubt = f"One reading gives {show(name, first.value)}; a second gives {show(name, value)}."
    return replace(first, confidence=0.5, rivals=(second,), doubt=doubt)
