"""Looking again for a field that only the other document gave, before calling it not stated."""

from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz import fuzz

from comparisons.extraction.side import SideReading
from comparisons.extraction.statements import PLACED, UNSURE
from comparisons.fields import Particulars, Reading, Rules, Severity, show, title_of
from comparisons.fields.addresses import Address

_BUYER = ("purchaser_entity", "purchaser_first_name", "purchaser_last_name")
_SAME_STREET = 80


def with_gaps_queried(own: SideReading, other: Particulars, rules: Rules) -> Particulars:
    particulars = own.particulars
    for name, reading in _passing_mentions(own, other, rules):
        particulars = particulars.with_reading(name, reading)
    for part, rest in (("land_price", "build_price"), ("build_price", "land_price")):
        if implied := _implied_part(particulars, part, rest, other):
            particulars = particulars.with_reading(part, implied)
    knows_buyer = any(name.startswith(_BUYER) for name in particulars.readings)
    if "purchaser_entity" in other.readings and not knows_buyer:
        particulars = particulars.with_reading("purchaser_entity", Reading(None, 0.0))
    return particulars


def _passing_mentions(
    own: SideReading, other: Particulars, rules: Rules
) -> Iterator[tuple[str, Reading]]:
    for name, hint in own.hints.items():
        matters = name in other.readings and rules.severity(name) is not Severity.LOW
        if not matters or _is_given_another_way(name, own.particulars):
            continue
        if name == "property_address":
            hint = _likeliest_address(hint, other.value(name) or "")
        yield name, replace(hint, value=None) if hint.rivals else hint


def _is_given_another_way(name: str, particulars: Particulars) -> bool:
    term = name.partition("_")[0]
    forms = (f"{term}_{form}" for form in ("days", "date", "terms"))
    return any(form in particulars.readings for form in forms)


def _likeliest_address(hint: Reading, wanted: str) -> Reading:
    """Of the addresses that have no label, the one in the same street is the land's."""
    place = Address.of(wanted).place
    alike = [
        each
        for each in (hint, *hint.rivals)
        if fuzz.ratio(Address.of(str(each.value)).place, place) >= _SAME_STREET
    ]
    return replace(alike[0], confidence=PLACED, rivals=(), doubt=None) if len(alike) == 1 else hint


def _implied_part(own: Particulars, part: str, rest: str, other: Particulars) -> Reading | None:
    """The total less one part of the price, where that is not what the other document says."""
    total, known, wanted = own.value("total_price"), own.value(rest), other.value(part)
    if part in own.readings or not (total and known and wanted) or total - known == wanted:
        return None
    amount = total - known
    doubt = f"It is not stated, but the total less the {title_of(rest)} is {show(part, amount)}."
    return replace(own.readings[rest], value=amount, confidence=UNSURE, doubt=doubt)
