"""Marking one audit against its labels, and adding up the marks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from comparisons.fields import ComparisonResult, Reading, Rules, Severity, parse
from comparisons.fields.catalogue import split_name
from evals.suites.cases import Case

CONFIDENT = 0.8
# The labels say nothing of these, so nothing is concluded about them.
_UNLABELLED = {
    "contract_date",
    "finance_date",
    "gst_payable",
    "nominee",
    "purchaser_acn",
    "sunset_date",
    "title_reference",
    "vendor_acn",
}
_RULES = Rules()


@dataclass(frozen=True)
class MarkedValue:
    side: str
    field: str
    expected: object
    """None where the document does not state the field."""
    read: Reading | None
    is_right: bool

    @property
    def confidence(self) -> float:
        return self.read.confidence if self.read and self.read.value is not None else 0.0


@dataclass(frozen=True)
class Marks:
    case: Case
    values: list[MarkedValue]
    is_silent_miss: bool
    is_exact: bool
    went_straight_through: bool | None
    """None where the case is not one that should."""
    reported: list[str]
    reasons: list[str]


def mark(case: Case, result: ComparisonResult) -> Marks:
    truth = case.truth
    unsure = {field for fields in truth.get("unsure", {}).values() for field in fields}
    expected = set(truth["mismatches"]) - unsure
    reported = {each.field for each in result.mismatches} - unsure - _UNLABELLED
    asked = {each.field for each in result.review_reasons}
    was_not_asked = truth["review"] == "must" and not result.needs_human_review

    missed = [name for name in expected - reported - asked if _RULES.severity(name) != Severity.LOW]
    found = reported | (asked & expected if truth["review"] == "may" else set())
    is_clean = not truth["mismatches"] and truth["review"] == "no"
    return Marks(
        case,
        [*_mark_values(case, result, "eoi"), *_mark_values(case, result, "contract")],
        is_silent_miss=bool(missed or was_not_asked or (truth["mismatches"] and result.is_valid)),
        is_exact=found == expected and not was_not_asked,
        went_straight_through=result.is_valid if is_clean else None,
        reported=sorted(reported),
        reasons=[each.reason for each in result.review_reasons],
    )


def _mark_values(case: Case, result: ComparisonResult, side: str) -> Iterator[MarkedValue]:
    stated, readings = case.truth[side], getattr(result, side)
    unsure = case.truth.get("unsure", {}).get(side, [])
    for field in sorted({*stated, *readings}):
        reading = readings.get(field)
        if split_name(field)[0] in _UNLABELLED:
            continue
        if field in stated:
            value = reading.value if reading else None
            is_right = value is not None and _RULES.same(field, parse(field, stated[field]), value)
            yield MarkedValue(side, field, stated[field], reading, is_right)
        elif reading.value is not None and not (field in unsure and reading.confidence < CONFIDENT):
            yield MarkedValue(side, field, None, reading, is_right=False)


@dataclass(frozen=True)
class Share:
    count: int
    total: int

    @property
    def rate(self) -> float:
        return self.count / self.total if self.total else 0.0

    def __str__(self) -> str:
        return f"{self.rate:.1%} ({self.count}/{self.total})" if self.total else "-"


def add_up(marks: Sequence[Marks]) -> dict[str, Share]:
    """A value read where the document states none counts as wrong, if read with confidence."""
    values = [value for each in marks for value in each.values]
    stated = [value for value in values if value.expected is not None]
    confident = [value for value in values if value.confidence >= CONFIDENT]
    clean = [each.went_straight_through for each in marks if each.went_straight_through is not None]
    return {
        "silent misses": Share(sum(each.is_silent_miss for each in marks), len(marks)),
        "exact": Share(sum(each.is_exact for each in marks), len(marks)),
        "straight through": Share(sum(clean), len(clean)),
        "values": Share(sum(value.is_right for value in stated), len(stated)),
        "confidently wrong": Share(sum(not value.is_right for value in confident), len(confident)),
        "confident": Share(sum(value.confidence >= CONFIDENT for value in stated), len(stated)),
    }


def calibration(marks: Sequence[Marks]) -> dict[str, Share]:
    """How often readings are right, by the confidence given to them."""
    values = [value for each in marks for value in each.values if value.confidence]
    shares = {}
    for low, high in ((0.95, 1.01), (0.9, 0.95), (0.8, 0.9), (0.55, 0.8), (0.0, 0.55)):
        band = [value.is_right for value in values if low <= value.confidence < high]
        shares[f"{low:.2f} to {min(high, 1):.2f}"] = Share(sum(band), len(band))
    return shares
