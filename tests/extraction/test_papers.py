"""Which files were given: land and building contracts, and the wrong ones."""

import pytest

from tests.extraction.deals import (
    ADDRESS,
    audit,
    contract,
    differences,
    eoi,
    findings,
    lines,
    notes,
    questions,
    typed,
)

PACKAGE = {"Land price": "$300,000", "Build price": "$265,000"}
LAND = {"Price": "$300,000"}
BUILDING_TERMS = {
    "Builder": "Ironbark Homes Pty Ltd",
    "Owner": "Mira Jane Okafor",
    "Lot": "95",
    "Site address": ADDRESS,
    "Contract price": "$265,000",
    "Subject to finance": "Yes",
}


def building_contract(changes=None):
    opening = ["HOME BUILDING CONTRACT", "The builder must build the home under this contract."]
    return typed("building.txt", opening, lines(BUILDING_TERMS, changes))


def test_land_and_building_contracts_add_up_to_the_package():
    result = audit(eoi(PACKAGE), building_contract(), contract(LAND))
    assert findings(result) == {}
    assert result.contract["total_price"].value == 565000
    assert result.contract["land_price"].file == "contract.pdf"
    assert result.contract["build_price"].file == "building.txt"
    assert result.contract["vendor_name"].value == "Saltbush Estates Pty Ltd"


def test_a_dearer_building_contract_changes_the_total():
    result = audit(eoi(PACKAGE), contract(LAND), building_contract({"Contract price": "$270,000"}))
    assert differences(result) == {"total_price": (565000, 570000), "build_price": (265000, 270000)}


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"Lot": "96"}, "lot_number"),
        ({"Owner": "Mira Okafor"}, "purchaser_first_name_1"),
        ({"Site address": ADDRESS.replace("14", "41")}, "property_address"),
        ({"Subject to finance": None}, "finance_terms"),
    ],
    ids=["lot", "buyer", "address", "finance"],
)
def test_a_right_land_contract_does_not_hide_a_fault_in_the_building_contract(changes, field):
    assert field in questions(audit(eoi(PACKAGE), contract(LAND), building_contract(changes)))


def test_a_right_building_contract_does_not_hide_a_fault_in_the_land_contract():
    result = audit(eoi(PACKAGE), contract(LAND | {"Lot": "96"}), building_contract())
    assert "lot_number" in questions(result)


@pytest.mark.parametrize("short_one", ["land", "building"])
def test_a_buyer_left_off_one_of_the_two_contracts_is_noticed(short_one):
    both = "Mira Jane Okafor and Tobias Renn"
    land = contract(LAND if short_one == "land" else LAND | {"Purchaser": both})
    building = building_contract({} if short_one == "building" else {"Owner": both})
    assert not audit(eoi(PACKAGE | {"Purchaser": both}), land, building).is_valid


def test_a_land_contract_alone_awaits_the_building_contract():
    result = audit(eoi(PACKAGE), contract(LAND))
    assert differences(result) == {}
    assert "building contract" in notes(result) + " ".join(questions(result).values())


def test_a_land_contract_alone_is_still_checked_against_the_land_price():
    result = audit(eoi(PACKAGE), contract({"Price": "$310,000"}))
    assert differences(result) == {"land_price": (300000, 310000)}


def test_a_swapped_pair_leads_the_result_and_mismatches_are_still_listed():
    result = audit(contract({"Lot": "96"}), eoi())
    assert "swapped" in result.summary
    assert differences(result) == {"lot_number": ("96", "95")}


def test_a_file_that_is_no_contract_is_named():
    menu = ["CAFE MENU", "Flat white $5.50", "Toasted sandwich $12.00", "Open every day from 7am"]
    result = audit(eoi(), typed("menu.txt", menu))
    assert "(menu.txt) does not seem to be a contract" in result.summary
    assert not result.is_valid


@pytest.mark.parametrize(
    ("make", "lead"),
    [(eoi, "does not seem to be a contract"), (contract, "seems to be a contract")],
)
def test_the_same_file_as_both_is_never_valid(make, lead):
    result = audit(make(), make())
    assert lead in result.summary
    assert not result.is_valid


def test_an_eoi_sent_along_with_the_contract_does_not_fill_its_gaps():
    result = audit(eoi(), contract({"Settlement date": None}), eoi())
    assert "settlement_date" in questions(result)


def test_a_contract_for_another_deal_leads_the_result_and_mismatches_are_still_listed():
    result = audit(eoi(), contract({"Purchaser": "Tobias Renn", "Lot": "12"}))
    assert "another deal" in result.summary
    assert differences(result)["lot_number"] == ("95", "12")


def test_the_same_buyers_with_another_lot_is_a_mismatch_and_not_another_deal():
    result = audit(eoi(), contract({"Lot": "12"}))
    assert findings(result) == {"lot_number": ("95", "12")}
    assert "another deal" not in result.summary
