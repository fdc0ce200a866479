"""The overall risk of a set of mismatches, and the request that would put them right."""

from collections.abc import Iterable, Sequence

from comparisons.fields.catalogue import CATALOGUE, Severity, split_name
from comparisons.fields.results import Mismatch


def worst_first(mismatches: Iterable[Mismatch]) -> list[Mismatch]:
    return sorted(mismatches, key=lambda each: list(Severity).index(Severity(each.severity)))


def calculate_risk_score(mismatches: Sequence[Mismatch]) -> str:
    return str(worst_first(mismatches)[0].severity) if mismatches else "NONE"


def generate_risk_rationale(mismatches: Sequence[Mismatch]) -> str:
    if not mismatches:
        return "No discrepancies"
    high = [_consequence(each) for each in mismatches if each.severity == Severity.HIGH]
    return "; ".join(dict.fromkeys(high)) or "Minor discrepancies only"


def generate_recommendation(mismatches: Sequence[Mismatch]) -> str:
    # A purchaser who is added or dropped is two mismatches and one request.
    requests = dict.fromkeys(each.instruction for each in worst_first(mismatches))
    items = "; ".join(f"({number}) {request}" for number, request in enumerate(requests, 1))
    return f"Request vendor to correct: {items}." if items else ""


def _consequence(mismatch: Mismatch) -> str:
    field = CATALOGUE.get(split_name(mismatch.field)[0])
    return (field and field.consequence) or f"{mismatch.title} differs from the EOI"
