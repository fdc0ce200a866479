"""Periods: their units and starting events, and a period set against a date."""

from collections.abc import Iterator
from datetime import date

from comparisons.fields.addresses import Address
from comparisons.fields.dates import count_days, show_date
from comparisons.fields.deal import Deal
from comparisons.fields.readings import Reading, Side
from comparisons.fields.results import Finding, Note, ReviewReason

# Signing and exchange are the contract date; title issue and notice of it are plan registration.
CONTRACT_DATE = "the contract date"
REGISTRATION = "plan registration"

_TERMS = ("finance", "settlement")


def check_periods(deal: Deal) -> Iterator[Finding]:
    for term in _TERMS:
        wanted, found = (side.readings.get(f"{term}_days") for side in deal.sides.values())
        if wanted and found and wanted.value is not None and found.value is not None:
            details = ((wanted.unit, found.unit), (wanted.event, found.event))
            if any(a and b and a != b for a, b in details):
                reason = (
                    f"For {term}, the EOI says {describe(wanted)}; "
                    f"the contract says {describe(found)}."
                )
                yield ReviewReason(f"{term}_days", reason)
        if side := _side_with_period(deal, term):
            yield from _against_date(deal, term, side)


def is_counted(deal: Deal, field: str) -> bool:
    """Whether this one-sided field is a period or date that the other side gives the other way."""
    term, _, form = field.partition("_")
    if term not in _TERMS or form not in ("days", "date"):
        return False
    return _side_with_period(deal, term) is not None


def describe(period: Reading, since: str = "from") -> str:
    noun = "day" if period.value == 1 else "days"
    days = " ".join(str(word) for word in (period.value, period.unit, noun) if word is not None)
    return f"{days} {since} {period.event}" if period.event else days


def _side_with_period(deal: Deal, term: str) -> Side | None:
    """Whose period to count, to reach a period or date that only one side gives."""
    sides = [
        side
        for side in Side
        if deal.sides[side].value(f"{term}_days") is not None
        and deal.sides[side.other].value(f"{term}_date") is not None
    ]
    # Where each side gives both, like has been compared with like.
    return sides[0] if len(sides) == 1 else None


def _against_date(deal: Deal, term: str, side: Side) -> Iterator[Finding]:
    days, dated = f"{term}_days", f"{term}_date"
    own, other = deal.sides[side], deal.sides[side.other]
    period, day = own.readings[days], other.value(dated)
    shared = next((f for f in (days, dated) if None not in (own.value(f), other.value(f))), None)
    if shared and own.value(shared) != other.value(shared):
        return  # the mismatch says it all
    field = {days: dated, dated: days, None: days if side is Side.EOI else dated}[shared]
    stated = (
        f"For {term}, the {side.noun} says {describe(period)} "
        f"and the {side.other.noun} says {show_date(day)}."
    )
    start = deal.contract.value("contract_date")
    if period.event not in (None, CONTRACT_DATE):
        yield ReviewReason(field, f"{stated} The day that the period starts is not known.")
    elif start is None:
        undated = f"{stated} The contract has no date to count from."
        yield Note(field, undated) if shared or term == "finance" else ReviewReason(field, undated)
    elif (end := _last_day(deal, start, period)) is None:
        yield ReviewReason(field, f"{stated} It cannot be counted from {show_date(start)}.")
    else:
        working = f"{stated} Counted from {show_date(start)}, the period ends on {show_date(end)}."
        yield Note(field, working) if end == day else ReviewReason(field, working)


def _last_day(deal: Deal, start: date, period: Reading) -> date | None:
    assert isinstance(period.value, int)
    addresses = (side.value("property_address") or "" for side in (deal.contract, deal.eoi))
    state = next(filter(None, (Address.of(address).state for address in addresses)), None)
    try:
        return count_days(start, period.value, business=period.unit == "business", state=state)
    except OverflowError:
        return None
