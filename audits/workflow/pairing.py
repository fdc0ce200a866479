"""Proposing which deal a contract belongs to. A person confirms every proposal."""

from collections.abc import Mapping
from typing import TypeVar

from comparisons.fields import Particulars, field_for
from comparisons.fields.purchasers import pair_purchasers

T = TypeVar("T")


def best_match(contract: Particulars, eois: Mapping[T, Particulars]) -> T | None:
    """The one EOI that fits best, or None where none fits or two fit equally."""
    scores = {key: _likeness(eoi, contract) for key, eoi in eois.items()}
    best = max(scores.values(), default=0)
    leaders = [key for key, score in scores.items() if score == best]
    return leaders[0] if best and len(leaders) == 1 else None


def _likeness(eoi: Particulars, contract: Particulars) -> int:
    """Zero without a buyer in common: the lot is the very thing that contracts get wrong."""
    land = sum(_same(name, eoi, contract) for name in ("lot_number", "property_address"))
    if not land:
        return 0
    buyers = _same("purchaser_entity", eoi, contract) + sum(
        bool(pair.eoi and pair.contract and pair.eoi.name and pair.contract.name)
        for pair in pair_purchasers(eoi, contract)
    )
    return buyers + land if buyers else 0


def _same(name: str, eoi: Particulars, contract: Particulars) -> bool:
    wanted, found = eoi.value(name), contract.value(name)
    return None not in (wanted, found) and field_for(name).kind.same(wanted, found)
