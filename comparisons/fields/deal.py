"""Both sides of a deal, as each check sees them."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from comparisons.fields.decisions import Decisions
from comparisons.fields.purchasers import Pair, pair_purchasers
from comparisons.fields.readings import Paper, Particulars, Reading, Side
from comparisons.fields.results import Row
from comparisons.fields.rows import side_by_side
from comparisons.fields.rules import Rules


@dataclass(frozen=True)
class Deal:
    eoi: Particulars
    contract: Particulars
    rules: Rules
    decisions: Decisions
    awaits_building_contract: bool

    @classmethod
    def of(
        cls, eoi: Particulars, contract: Particulars, rules: Rules, decisions: Decisions
    ) -> "Deal":
        eoi = _with_total(decisions.corrected(Side.EOI, eoi))
        contract = decisions.corrected(Side.CONTRACT, contract)
        land_price = _price_of_land_alone(eoi, contract)
        if land_price:
            contract = contract.with_reading("land_price", land_price)
            contract = contract.with_reading("total_price", None)
        return cls(eoi, _with_total(contract), rules, decisions, land_price is not None)

    @cached_property
    def pairs(self) -> list[Pair]:
        return pair_purchasers(self.eoi, self.contract)

    @cached_property
    def rows(self) -> list[Row]:
        return side_by_side(self.eoi, self.contract, self.pairs, self.rules)

    @property
    def sides(self) -> dict[Side, Particulars]:
        return {Side.EOI: self.eoi, Side.CONTRACT: self.contract}

    @property
    def same_purchasers(self) -> bool:
        return all(pair.eoi and pair.contract for pair in self.pairs if pair.name)


def _with_total(particulars: Particulars) -> Particulars:
    """A document that gives only land and build prices states their sum as its total."""
    land, build = (particulars.readings.get(name) for name in ("land_price", "build_price"))
    if "total_price" in particulars.readings or not (land and build):
        return particulars
    if not (isinstance(land.value, Decimal) and isinstance(build.value, Decimal)):
        return particulars.with_reading("total_price", Reading(None, 0.0))
    total = replace(
        land,
        value=land.value + build.value,
        confidence=min(land.confidence, build.confidence),
        quote=f"{land.quote} + {build.quote}",
        rivals=(),
        doubt=None,
    )
    return particulars.with_reading("total_price", total)


def _price_of_land_alone(eoi: Particulars, contract: Particulars) -> Reading | None:
    """The contract's price, where the EOI is for house and land and the contract is for land."""
    land, build = eoi.value("land_price"), eoi.value("build_price")
    has_build = "build_price" in contract.readings
    if not (land and build) or has_build or Paper.BUILDING_CONTRACT in contract.papers.values():
        return None
    price = contract.readings.get("total_price") or contract.readings.get("land_price")
    if not (price and isinstance(price.value, Decimal)):
        return None
    land_price = contract.readings.get("land_price", price)
    # A paper may be a land contract at the wrong price. Data calls its total a total.
    is_near = price.value < land + build / 2 if contract.papers else price.value == land
    return land_price if is_near and land_price.value == price.value else None
