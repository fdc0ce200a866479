"""Periods: their units and starting events, and a period set against a date."""

from collections.abc import Iterator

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
                    f"For {term}, the EOI says {_describe(wanted)}; "
                    f"the contract says {_describe(found)}."
                )
                yield ReviewReason(f"{term}_days", reason)
        elif side := _side_with_period(deal, term):
            yield from _against_date(deal, term, side)


def is_counted(deal: Deal, field: str) -> bool:
    """Whether this one-sided field is a period or date that the other side gives the other way."""
    term, _, form = field.partition("_")
    if term not in _TERMS or form not in ("days", "date"):
        return False
    return _side_with_period(deal, term) is not None


def _side_with_period(deal: Deal, term: str) -> Side | None:
    forms = {
        side: [form for form in ("days", "date") if stated.value(f"{term}_{form}") is not None]
        for side, stated in deal.sides.items()
    }
    if not all(forms.values()):
        return None
    if sorted(forms.values()) == [["date"], ["days"]]:
        return next(side for side in forms if forms[side] == ["days"])
    # An EOI that gives both, where the contract repeats one of them, has nothing left to count.
    return None


def _against_date(deal: Deal, term: str, side: Side) -> Iterator[Finding]:
    other = Side.CONTRACT if side is Side.EOI else Side.EOI
    period = deal.sides[side].readings[f"{term}_days"]
    day = deal.sides[other].value(f"{term}_date")
    field = f"{term}_days" if side is Side.EOI else f"{term}_date"
    stated = (
        f"For {term}, the {side.noun} says {_describe(period)} "
        f"and the {other.noun} says {show_date(day)}."
    )
    start = deal.contract.value("contract_date")
    if period.event not in (None, CONTRACT_DATE):
        yield ReviewReason(field, f"{stated} The day that the period starts is not known.")
    elif start is None:
        undated = f"{stated} The contract has no date to count from."
        yield Note(field, undated) if term == "finance" else ReviewReason(field, undated)
    else:
        assert isinstance(period.value, int)
        state = Address.of(deal.contract.value("property_address") or "").state
        end = count_days(start, period.value, business=period.unit == "business", state=state)
        working = f"{stated} Counted from {show_date(start)}, the period ends on {show_date(end)}."
        yield Note(field, working) if end == day else ReviewReason(field, working)


def _describe(period: Reading) -> str:
    days = " ".join(str(word) for word in (period.value, period.unit, "days") if word is not None)
    return f"{days} from {period.event}" if period.event else days
