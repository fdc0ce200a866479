"""What a deal is called: its buyers, its land and its vendor, as the documents give them."""

from collections.abc import Mapping

from django.utils.text import get_text_list

from audits.deals.models import Deal
from comparisons.fields import Particulars, Reading, to_json
from comparisons.fields.purchasers import purchasers_in


def name_deal(deal: Deal, eoi: Mapping[str, Reading], contract: Mapping[str, Reading]) -> None:
    wanted, found = Particulars(eoi), Particulars(contract)
    deal.terms = terms_of(wanted)
    deal.buyers, deal.address = buyers_in(wanted), land_in(wanted)
    deal.lot = str(wanted.value("lot_number") or "").upper()
    deal.vendor = found.value("vendor_name") or wanted.value("vendor_name") or ""
    deal.save(update_fields=["terms", "buyers", "address", "lot", "vendor"])


def terms_of(particulars: Particulars) -> dict[str, object]:
    return {name: to_json(reading.value) for name, reading in particulars.readings.items()}


def buyers_in(particulars: Particulars) -> str:
    people = [each.name for each in purchasers_in(particulars) if each.name]
    return particulars.value("purchaser_entity") or str(get_text_list([*people], "and"))


def land_in(particulars: Particulars) -> str:
    lot, address = particulars.value("lot_number"), particulars.value("property_address") or ""
    if lot and not address.lower().startswith("lot "):
        return f"Lot {lot}, {address}".removesuffix(", ")
    return address
