"""Risk, its rationale, warnings and the amendment request."""

import pytest

from comparisons import Mismatch, Reading, calculate_risk_score, generate_recommendation
from comparisons.fields import FIELDS
from comparisons.fields.periods import REGISTRATION
from comparisons.fields.risk import generate_risk_rationale
from tests.fields.deals import SWAPPED, check, person


@pytest.mark.parametrize(
    ("severities", "risk"),
    [
        ([], "NONE"),
        (["LOW", "LOW"], "LOW"),
        (["LOW", "MEDIUM"], "MEDIUM"),
        (["LOW", "HIGH", "MEDIUM"], "HIGH"),
    ],
)
def test_the_risk_is_the_worst_severity(severities, risk):
    assert calculate_risk_score([Mismatch("any", 1, 2, each) for each in severities]) == risk


def test_requests_are_numbered_worst_first():
    mismatches = [
        Mismatch("solicitor_email", "a@firm.example", "b@firm.example", "LOW"),
        Mismatch("land_price", 280000, 281500.5, "MEDIUM"),
        Mismatch("lot_number", "318", "381", "HIGH"),
        Mismatch("car_spaces", 2, 1, "LOW"),
    ]
    assert generate_recommendation(mismatches) == (
        "Request vendor to correct: (1) lot number from 381 to 318; "
        "(2) land price from $281,500.50 to $280,000; "
        "(3) solicitor email from b@firm.example to a@firm.example; (4) car spaces from 1 to 2."
    )


def test_a_mismatch_equals_one_built_from_its_four_values():
    expected = Mismatch("purchaser_email_1", "ada@post.example", "Ada@post.example", "LOW")
    assert check(contract={"purchaser_email_1": "Ada@post.example"}).mismatches == [expected]


def test_no_mismatches_make_no_request():
    assert generate_recommendation([]) == ""


@pytest.mark.parametrize(
    ("eoi", "contract", "item"),
    [
        (
            {},
            {"finance_terms": False},
            "finance terms from 'Not Subject to Finance' to 'Subject to Finance'",
        ),
        ({}, {"gst_payable": True}, "GST from 'Plus GST' to 'No GST added'"),
        ({}, {"lot_number": None}, "lot number by adding 318"),
        ({}, person(2), "purchasers by adding Tomas O'Dwyer"),
        (
            {},
            person(3, "Ilse", "Varga"),
            "purchasers by removing Ilse Varga, who is not in the EOI",
        ),
        (
            {},
            {"purchaser_first_name_2": None},
            "purchaser name by giving it in full as Tomas O'Dwyer",
        ),
        (
            {},
            {"purchaser_last_name_2": "Dwyer"},
            "purchaser family name from Dwyer to O'Dwyer for Tomas O'Dwyer",
        ),
        (
            {},
            {"purchaser_entity": "Ibis Pty Ltd"},
            "purchasing entity by removing Ibis Pty Ltd, which is not in the EOI",
        ),
        (
            {"sunset_date": "2028-07-01"},
            {"sunset_date": "2029-07-01"},
            "sunset date from 1 July 2029 to 1 July 2028",
        ),
        (
            {"settlement_days": Reading(14, unit="business", event=REGISTRATION)},
            {"settlement_days": 1},
            "settlement period from 1 day to 14 business days after plan registration",
        ),
        (
            {"tenancy_split": "70/30"},
            SWAPPED | {"tenancy_split": "joint"},
            "ownership shares from joint tenants to 70/30 (Ada Marie Quill / Tomas O'Dwyer)",
        ),
    ],
)
def test_a_request_is_in_plain_words(eoi, contract, item):
    assert (
        check(eoi, contract).amendment_recommendation == f"Request vendor to correct: (1) {item}."
    )


def test_the_rationale_names_every_high_mismatch():
    mismatches = [Mismatch(field.name, "a", "b", "HIGH") for field in FIELDS]
    rationale = generate_risk_rationale(mismatches)
    assert len(rationale.split("; ")) == len(FIELDS)
    assert "_" not in rationale


def test_the_rationale_passes_over_lesser_mismatches():
    email = {"solicitor_email": "x@harkaway.example"}
    assert "Minor" in check(contract=email).risk_score_rationale
    assert "email" not in check(contract=email | {"lot_number": "7"}).risk_score_rationale


@pytest.mark.parametrize(
    ("field", "found", "warning"),
    [
        ("solicitor_email", "Office@Harkaway.example", "letter case"),
        ("solicitor_email", "office@harkavvay.example", "payment fraud"),
    ],
)
def test_an_email_mismatch_explains_itself(field, found, warning):
    (mismatch,) = check(contract={field: found}).mismatches
    assert warning in mismatch.warning


def test_only_the_solicitors_domain_raises_the_fraud_warning():
    contract = {"solicitor_email": "wren@harkaway.example", "purchaser_email_1": "ada@web.example"}
    assert [each.warning for each in check(contract=contract).mismatches] == [None, None]
