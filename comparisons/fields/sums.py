"""Sums that must add up: a price and its parts, and a deposit and its parts."""

from collections.abc import Iterator
from decimal import Decimal

from comparisons.fields.deal import Deal
from comparisons.fields.money import show_money
from comparisons.fields.readings import Paper, Particulars
from comparisons.fields.results import Finding, Note, ReviewReason

_DEPOSIT_PARTS = ("eoi_deposit", "balance_deposit", "build_deposit")


def check_prices(deal: Deal) -> Iterator[Finding]:
    for side, stated in deal.sides.items():
        land, build, total = (stated.value(f"{part}_price") for part in ("land", "build", "total"))
        if None not in (land, build, total) and land + build != total:
            reason = (
                f"The {side.noun} gives a total of {show_money(total)}, but {show_money(land)} for "
                f"land and {show_money(build)} for the build come to {show_money(land + build)}."
            )
            yield ReviewReason("total_price", reason, (side,))
    if deal.awaits_building_contract:
        reason = "The building contract is awaited, so the build and total prices are not checked."
        yield ReviewReason("build_price", reason)


def check_deposits(deal: Deal) -> Iterator[Finding]:
    """Reconciles one document's parts with the other's total."""
    totals = [side.value("total_deposit") for side in deal.sides.values()]
    given = [{part for part in _DEPOSIT_PARTS if side.value(part)} for side in deal.sides.values()]
    if totals.count(None) != 1:
        return
    same_parts = given[0] == given[1] and "balance_deposit" in given[0]
    if same_parts and (totals[1] or 0) <= _sum_of_parts(deal.contract):
        return  # like has been compared with like, and the contract's total adds nothing
    if totals[0] is not None:
        agreed, payable = totals[0], _sum_of_parts(deal.contract)
    elif deal.eoi.value("balance_deposit") is not None:
        agreed, payable = _sum_of_parts(deal.eoi), totals[1]
        if Paper.BUILDING_CONTRACT in deal.contract.papers.values() and not same_parts:
            payable += deal.contract.value("build_deposit") or 0
    else:
        return  # a holding deposit is not the whole deposit
    amounts = f"{show_money(agreed)} in the EOI and {show_money(payable)} in the contract"
    if payable > agreed:
        yield ReviewReason("total_deposit", f"More deposit is payable than was agreed: {amounts}.")
    elif payable:
        yield Note("total_deposit", f"The deposits come to {amounts}.")


def _sum_of_parts(stated: Particulars) -> Decimal:
    return Decimal(sum(stated.value(part) or 0 for part in _DEPOSIT_PARTS))
