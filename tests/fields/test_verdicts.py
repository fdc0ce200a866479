"""The result as a whole, the rules a firm can tune, and people's decisions."""

import json

import pytest

from comparisons import Correction, Decisions, Particulars, Reading, Rules, compare
from comparisons.fields import Paper, Severity, Side, Status
from tests.fields.deals import SWAPPED, asked, check, differing, person, row, side

TWO_HIGH = {"lot_number": "77", "total_price": 650000}
THREE_HIGH = TWO_HIGH | {"finance_terms": False}


def test_a_matching_contract_is_valid_with_nothing_to_amend():
    result = check()
    assert (result.is_valid, result.needs_human_review, result.risk_score) == (True, False, "NONE")
    assert result.amendment_recommendation is None
    assert result.summary == "Matches the EOI on the items checked."


def test_the_version_comes_from_the_contract():
    assert check().contract_version == "V1"
    assert check(contract={"contract_version": "V3"}).contract_version == "V3"


def test_three_high_mismatches_need_a_person_and_two_do_not():
    assert asked(check(contract=TWO_HIGH | {"solicitor_email": "x@harkaway.example"})) == []
    assert asked(check(contract=THREE_HIGH)) == [None]


def test_the_result_is_plain_json():
    contract = {"total_price": "$642,000.50", "sunset_date": "1 July 2028"}
    stored = json.loads(json.dumps(check(contract=contract).to_dict()))
    assert stored["mismatches"] == [
        {
            "field": "total_price",
            "eoi_value": 642000,
            "contract_value": 642000.5,
            "severity": "HIGH",
        }
    ]
    assert stored["contract"]["sunset_date"]["value"] == "2028-07-01"


def test_readings_and_rules_survive_storage():
    rival = Reading(21, 0.5, "21 days", "c.pdf", 2, (0.1, 0.2, 0.3, 0.4), unit="business")
    days = Reading(14, 0.5, rivals=(rival,), doubt="Two periods.", is_unconfirmed=True)
    stated = side({"finance_days": days}, papers={"c.pdf": Paper.CONTRACT}, concerns=("Torn.",))
    assert Particulars.from_dict(json.loads(json.dumps(stated.to_dict()))) == stated
    rules = Rules({"nominee": Severity.HIGH}, high_limit=5, labels={"lot_number": ("block",)})
    assert Rules.from_dict(json.loads(json.dumps(rules.to_dict()))).to_dict() == rules.to_dict()


def test_a_firm_can_tune_severities_and_thresholds():
    email = {"purchaser_email_1": "ADA@post.example"}
    assert check(contract=email, severities={"purchaser_email": "HIGH"}).risk_score == "HIGH"
    assert check(contract=email, ignore_email_case=True).is_valid
    assert check(contract=TWO_HIGH, high_limit=2).needs_human_review
    assert check(contract={"lot_number": Reading("318", 0.9)}, min_confidence=0.95).review_reasons
    assert asked(check(required=frozenset({"plan_number"}))) == ["plan_number"]


@pytest.mark.parametrize(
    ("as_eoi", "as_contract", "lead"),
    [
        (Paper.CONTRACT, Paper.EOI, "seem to have been swapped"),
        (Paper.EOI, Paper.OTHER, "(b.pdf) does not seem to be a contract"),
        (Paper.CONTRACT, Paper.CONTRACT, "(a.pdf) seems to be a contract"),
    ],
)
def test_the_wrong_kind_of_document_leads_the_result(as_eoi, as_contract, lead):
    result = compare(side(papers={"a.pdf": as_eoi}), side(papers={"b.pdf": as_contract}))
    assert lead in result.summary
    assert not result.is_valid


def test_other_buyers_of_other_land_are_another_deal():
    result = check(contract=person(1, "Ilse", "Varga") | person(2) | {"lot_number": "77"})
    assert "another deal" in result.summary


def test_a_page_that_was_not_read_blocks_the_verdict():
    result = compare(side(), side(concerns=("Page 4 could not be read.",)))
    assert (result.is_valid, asked(result)) == (False, [None])


def decided(eoi, contract, *corrections, **keys):
    return compare(side(eoi), side(contract), decisions=Decisions(corrections, **keys))


def test_the_latest_correction_settles_an_unsure_reading():
    unsure = {"lot_number": Reading("381", 0.4)}
    right, wrong = (Correction(Side.CONTRACT, "lot_number", lot) for lot in ("318", "381"))
    assert decided({}, unsure, wrong, right).is_valid
    confirmed = decided({}, unsure, right, wrong)
    assert (differing(confirmed), asked(confirmed)) == (["lot_number"], [])


def test_confirming_the_shares_shown_does_not_reorder_them():
    eoi, contract = {"tenancy_split": "70/30"}, SWAPPED | {"tenancy_split": Reading("30/70", 0.5)}
    shown = row(decided(eoi, contract), "tenancy_split").contract.value
    assert decided(eoi, contract, Correction(Side.CONTRACT, "tenancy_split", shown)).is_valid


def test_a_term_confirmed_as_left_out_becomes_a_mismatch():
    result = decided({"finance_days": 21}, {}, Correction(Side.CONTRACT, "finance_days", None))
    assert (differing(result), asked(result)) == (["finance_days"], [])


def test_an_unsure_reading_cannot_be_acknowledged_away():
    unsure = {"lot_number": Reading("318", 0.4)}
    keys = {each.key for each in decided({}, unsure).review_reasons}
    assert asked(decided({}, unsure, acknowledged=keys)) == ["lot_number"]


def test_an_acknowledgement_holds_until_its_cause_changes():
    keys = {each.key for each in decided({}, THREE_HIGH).review_reasons}
    assert asked(decided({}, THREE_HIGH, acknowledged=keys)) == []
    assert asked(decided({}, THREE_HIGH | {"lot_number": "78"}, acknowledged=keys)) == [None]


def test_an_accepted_difference_stays_accepted_until_a_value_changes():
    keys = {each.key for each in decided({}, {"lot_number": "77"}).mismatches}
    result = decided({}, {"lot_number": "77"}, accepted=keys)
    assert (result.is_valid, result.risk_score, len(result.accepted)) == (True, "NONE", 1)
    assert row(result, "lot_number").status is Status.ACCEPTED
    assert differing(decided({}, {"lot_number": "78"}, accepted=keys)) == ["lot_number"]
