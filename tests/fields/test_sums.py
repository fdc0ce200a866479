"""Prices and deposits that must add up."""

import pytest

from comparisons import compare
from comparisons.fields import Paper
from tests.fields.deals import PACKAGE, asked, check, differing, noted, side

PARTS = {"eoi_deposit": 2000, "balance_deposit": 26000}
LAND_CONTRACT = {"land.pdf": Paper.CONTRACT}


@pytest.mark.parametrize("where", ["eoi", "contract", "both"])
def test_land_and_build_prices_state_their_total(where):
    assert check(**{"both": PACKAGE} | {where: PACKAGE | {"total_price": None}}).is_valid


def test_a_dearer_build_changes_an_unstated_total():
    result = check(PACKAGE, PACKAGE | {"total_price": None, "build_price": 370000})
    assert (differing(result), asked(result)) == (["total_price", "build_price"], [])
    assert result.mismatches[0].contract_value == 650000


def test_a_total_that_is_not_land_plus_build_is_a_question():
    result = check(PACKAGE, PACKAGE | {"build_price": 370000})
    assert (differing(result), asked(result)) == (["build_price"], ["total_price"])
    assert "come to $650,000" in result.review_reasons[0].reason


def test_a_land_contract_alone_awaits_the_building_contract():
    result = check(PACKAGE, {"total_price": 280000})
    assert (differing(result), asked(result)) == ([], ["build_price"])


def test_a_land_contract_alone_is_checked_against_the_land_price():
    result = compare(side(PACKAGE), side({"total_price": 285000}, papers=LAND_CONTRACT))
    assert (differing(result), asked(result)) == (["land_price"], ["build_price"])


@pytest.mark.parametrize("land", [None, 280000])
def test_a_low_total_is_not_taken_for_the_land_price(land):
    assert differing(check(PACKAGE, {"total_price": 300000, "land_price": land})) == ["total_price"]


@pytest.mark.parametrize(
    ("eoi", "contract", "is_asked"),
    [
        (PARTS, {"total_deposit": 28000}, False),
        (PARTS, {"total_deposit": 27000}, False),
        (PARTS, {"total_deposit": 28001}, True),
        ({"total_deposit": 28000}, PARTS, False),
        ({"total_deposit": 27000}, PARTS, True),
        (PARTS, PARTS | {"total_deposit": 28000}, False),
        (PARTS, PARTS | {"total_deposit": 64200}, True),
    ],
)
def test_deposit_parts_against_a_total_ask_only_if_more_is_payable(eoi, contract, is_asked):
    result = check(eoi, contract)
    assert (differing(result), asked(result)) == ([], ["total_deposit"] if is_asked else [])


def test_a_holding_deposit_is_not_the_whole_deposit():
    result = check({"eoi_deposit": 2000}, {"total_deposit": 64200})
    assert (result.is_valid, noted(result)) == (True, ["eoi_deposit", "total_deposit"])


@pytest.mark.parametrize(("land_deposit", "is_valid"), [(28000, True), (30000, False)])
def test_a_building_contracts_deposit_adds_to_the_land_contracts(land_deposit, is_valid):
    build = {"build_deposit": 18000}
    papers = LAND_CONTRACT | {"build.pdf": Paper.BUILDING_CONTRACT}
    contract = side(build | {"total_deposit": land_deposit}, papers=papers)
    assert compare(side(PARTS | build), contract).is_valid == is_valid
