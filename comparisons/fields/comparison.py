"""Comparing two sides' readings. Pure and quick, so it runs again after every decision."""

from collections.abc import Mapping
from dataclasses import replace

from comparisons.fields.catalogue import Severity
from comparisons.fields.deal import Deal
from comparisons.fields.decisions import NO_DECISIONS, Decisions
from comparisons.fields.matching import check_rows
from comparisons.fields.papers import check_company_numbers, check_papers, wrong_papers
from comparisons.fields.periods import check_periods
from comparisons.fields.readings import Particulars
from comparisons.fields.results import ComparisonResult, Mismatch, Note, ReviewReason, Row, Status
from comparisons.fields.risk import (
    calculate_risk_score,
    generate_recommendation,
    generate_risk_rationale,
    worst_first,
)
from comparisons.fields.rules import DEFAULT_RULES, Rules
from comparisons.fields.sums import check_deposits, check_prices

_CHECKS = (
    check_papers,
    check_rows,
    check_prices,
    check_periods,
    check_deposits,
    check_company_numbers,
)


def compare(
    eoi: Particulars,
    contract: Particulars,
    rules: Rules = DEFAULT_RULES,
    decisions: Decisions = NO_DECISIONS,
    version: str = "V1",
) -> ComparisonResult:
    deal = Deal.of(eoi, contract, rules, decisions)
    findings = [finding for check in _CHECKS for finding in check(deal)]
    differences = worst_first(each for each in findings if isinstance(each, Mismatch))
    accepted = [each for each in differences if each.key in decisions.accepted]
    mismatches = [each for each in differences if each not in accepted]

    lead = wrong_papers(deal)
    raised = [ReviewReason(None, lead)] if lead else []
    raised += [each for each in findings if isinstance(each, ReviewReason)]
    raised += _many_high(mismatches, differences, rules)
    reasons = [
        reason
        for reason in dict.fromkeys(raised)
        if not (reason.acknowledgeable and reason.key in decisions.acknowledged)
    ]
    notes = list(dict.fromkeys(each for each in findings if isinstance(each, Note)))
    # Later entries win: a question outranks a difference.
    statuses = {
        finding.field: status
        for status, found in (
            (Status.NOT_CHECKED, [note for note in notes if note.is_unchecked]),
            (Status.ACCEPTED, accepted),
            (Status.MISMATCH, mismatches),
            (Status.UNSURE, reasons),
        )
        for finding in found
    }
    leads = lead and any(reason.reason == lead for reason in reasons)
    return ComparisonResult(
        contract_version=version,
        is_valid=not mismatches and not reasons,
        needs_human_review=bool(reasons),
        mismatches=mismatches,
        risk_score=calculate_risk_score(mismatches),
        risk_score_rationale=generate_risk_rationale(mismatches),
        amendment_recommendation=generate_recommendation(mismatches) or None,
        summary=lead if lead and leads else _summary(mismatches, reasons, accepted),
        review_reasons=reasons,
        accepted=accepted,
        notes=notes,
        rows=[replace(row, status=statuses.get(row.field, _unremarked(row))) for row in deal.rows],
        eoi=deal.eoi.readings,
        contract=deal.contract.readings,
    )


def compare_contract_to_eoi(
    eoi_data: Mapping[str, object],
    contract_data: Mapping[str, object],
    rules: Rules = DEFAULT_RULES,
) -> ComparisonResult:
    """Compares two mappings of field names to values."""
    eoi, contract = Particulars.from_values(eoi_data), Particulars.from_values(contract_data)
    return compare(eoi, contract, rules, version=version_in(contract_data))


def version_in(contract_data: Mapping[str, object]) -> str:
    return str(contract_data.get("contract_version") or "V1")


def _many_high(
    mismatches: list[Mismatch], differences: list[Mismatch], rules: Rules
) -> list[ReviewReason]:
    if sum(each.severity == Severity.HIGH for each in mismatches) < rules.high_limit:
        return []
    # Accepted differences stay in the cause, so that accepting one does not ask the question again.
    high = [each.key for each in differences if each.severity == Severity.HIGH]
    reason = (
        f"{_count(len(high), 'HIGH difference')} found. Check that this EOI and contract belong "
        "together."
    )
    return [ReviewReason(None, reason, cause=" ".join(sorted(high)))]


def _unremarked(row: Row) -> Status:
    values = [side.value for side in (row.eoi, row.contract) if side]
    # Silence on GST is an answer, so one side is enough.
    compared = None not in values and len(values) >= (1 if row.field == "gst_payable" else 2)
    return Status.MATCH if compared else Status.NOT_CHECKED


def _summary(
    mismatches: list[Mismatch], reasons: list[ReviewReason], accepted: list[Mismatch]
) -> str:
    questions = f"{_count(len(reasons), 'question')} for a person"
    if mismatches:
        differs = f"Differs from the EOI on {_count(len(mismatches), 'item')}"
        return f"{differs}, with {questions}." if reasons else f"{differs}."
    if reasons:
        return f"No difference found so far, but there is no verdict yet: {questions}."
    if accepted:
        apart = _count(len(accepted), "accepted difference")
        return f"Matches the EOI on the items checked, apart from {apart}."
    return "Matches the EOI on the items checked."


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
