"""Reading a suspect field a second time before anyone is told that it is wrong."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from comparisons.fields.catalogue import Severity, show, title_of
from comparisons.fields.comparison import compare, version_in
from comparisons.fields.readings import Particulars, Reading, Side, as_confidence, field_name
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
        stated, first = sides[side], sides[side].readings[name]
        if side is Side.EOI and first.confidence >= rules.min_confidence:
            continue
        document_id = str(given[side].get("document_id", side.value))
        second = _ask(extractor, document_id, name, first, reason, rules)
        if second is None:
            checked = replace(first, confidence=0.0, is_unconfirmed=True)
        elif _has_confidence(given[side], name):
            checked = _reconciled(name, first, second, rules)
        else:
            checked = second  # nothing vouches for a bare value
        if checked.value != first.value and first.value is not None:
            note = (
                f"For the {title_of(name)} in the {side.noun}, a second reading "
                f"({show(name, checked.value)}) replaced the first ({show(name, first.value)})."
            )
            stated = replace(stated, notes=(*stated.notes, note))
        sides[side] = stated.with_reading(name, checked)
    return compare(sides[Side.EOI], sides[Side.CONTRACT], rules, version=version_in(contract_data))


def _has_confidence(values: Mapping[str, object], name: str) -> bool:
    for key, given in values.items():
        if field_name(key) == name:
            return isinstance(given, Reading) or (
                isinstance(given, Mapping) and "confidence" in given
            )
    return False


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
    second = _ask(rereader, document_id, name, first, reason, rules)
    return _reconciled(name, first, second, rules) if second else first


def _ask(
    rereader: Rereader, document_id: str, name: str, first: Reading, reason: str, rules: Rules
) -> Reading | None:
    """The second reading, if it is a confident one."""
    hint = f"page {first.page}" if first.page else f"near the {title_of(name)}"
    answer = rereader.re_extract_field(
        document_id=document_id, field_name=name, location_hint=hint, reason=reason
    )
    value = Particulars.from_values({name: answer.normalized_value}).value(name)
    confidence = as_confidence(answer.confidence)
    if value is None or confidence < rules.min_confidence:
        return None
    place = answer.reading if isinstance(answer, SecondReading) else first
    return replace(place, value=value, confidence=confidence)


def _reconciled(name: str, first: Reading, second: Reading, rules: Rules) -> Reading:
    value = second.value
    assert value is not None
    if first.value is None or first.confidence < rules.min_confidence:
        return second
    if rules.same(name, first.value, value):
        return first
    doubt = f"One reading gives {show(name, first.value)}; a second gives {show(name, value)}."
    return replace(first, confidence=0.5, rivals=(second,), doubt=doubt)
