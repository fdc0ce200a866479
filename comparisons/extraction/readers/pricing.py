"""Settling the prices by weighing all the sums in a document against each other."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from comparisons.extraction.passages import Zone
from comparisons.extraction.readers.sum_roles import PRICES
from comparisons.extraction.statements import HINT, UNSURE, Force, Statement
from comparisons.fields import Paper

UNCLAIMED = "unclaimed"
"""The field of a large sum that nothing explains."""
LARGE_SUM = 100_000
"""Enough to be a price with no label to say so."""

_SMALL_TOTAL = LARGE_SUM // 2


def settle_prices(found: list[Statement]) -> Iterator[Statement]:
    """Drop the sums that do not fit, and find a field for any that are unclaimed."""
    unclaimed = [each for each in found if each.field == UNCLAIMED]
    claimed = _adding_up(
        [each for each in found if each.field != UNCLAIMED and not _is_dwarfed(each, found)]
    )
    for each in claimed:
        # A newer message that names another sum may have overtaken an earlier one.
        is_stale = each.item.zone is Zone.QUOTED and each.field in PRICES and unclaimed
        yield replace(each, confidence=UNSURE) if is_stale else each
    priced = {
        each.field for each in claimed if each.force > Force.PRINTED and each.item.is_particular
    }
    if unclaimed and "total_price" not in priced:
        yield from _possible_parts(unclaimed[0], claimed)
    if priced.isdisjoint(PRICES):
        yield from _by_elimination(unclaimed, claimed)


def _possible_parts(unclaimed: Statement, claimed: list[Statement]) -> Iterator[Statement]:
    """The sum may be a part of the price, which matters if the other document gives the parts."""
    for field in ("land_price", "build_price"):
        if all(each.field != field for each in claimed):
            yield replace(unclaimed, field=field, value=None, confidence=0.0, force=Force.PASSING)


def _by_elimination(unclaimed: list[Statement], claimed: list[Statement]) -> Iterator[Statement]:
    """With one large sum and nothing to say that it is anything else, that is the price."""
    is_alone = len({each.value for each in unclaimed}) == 1
    for each in unclaimed:
        field = "build_price" if each.item.leaf.paper is Paper.BUILDING_CONTRACT else "total_price"
        if is_alone and _is_credible(each, claimed):
            yield replace(each, field=field, force=Force.STATED)
        else:
            yield replace(each, field=field, confidence=HINT, force=Force.PASSING)


def _is_credible(price: Statement, claimed: list[Statement]) -> bool:
    """A contract is full of other sums, so a deposit of 5% or 10% must vouch for this one."""
    if price.item.leaf.paper is Paper.EOI or "amount" in price.item.entry.ideas:
        return True
    return any(
        price.value in (10 * each.value, 20 * each.value)
        for each in claimed
        if each.field == "total_deposit" and isinstance(each.value, Decimal)
    )


def _is_dwarfed(total: Statement, found: list[Statement]) -> bool:
    """A small "total" beside a large one is the total of something else."""
    if total.field != "total_price" or total.force is Force.OVERRIDING:
        return False
    is_small = isinstance(total.value, Decimal) and total.value < _SMALL_TOTAL
    return is_small and any(
        isinstance(each.value, Decimal) and each.value >= LARGE_SUM
        for each in found
        if each.field in PRICES and each.force > Force.PASSING
    )


def _adding_up(found: list[Statement]) -> list[Statement]:
    """Of several sums for the house or the land on one page, the two that make the total."""
    sums = {
        field: [each for each in found if each.field == field and each.value] for field in PRICES
    }
    fitting = [
        (land, build)
        for land in sums["land_price"]
        for build in sums["build_price"]
        if any(_add(land, build) == total.value for total in sums["total_price"])
    ]
    if len({(land.value, build.value) for land, build in fitting}) != 1:
        return found
    return [each for each in found if not any(_ousts(part, each) for part in fitting[0])]


def _add(first: Statement, second: Statement) -> Decimal:
    return Decimal(str(first.value)) + Decimal(str(second.value))


def _ousts(part: Statement, other: Statement) -> bool:
    is_rival = other.field == part.field and other.value != part.value
    return is_rival and other.item.leaf is part.item.leaf and other.force <= part.force
