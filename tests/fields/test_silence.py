"""Fields that a document leaves out, or that could not be read."""

import pytest

from comparisons import Reading, Rules, compare_contract_to_eoi
from comparisons.fields import Status
from tests.fields.deals import PACKAGE, asked, check, differing, noted, row

REQUIRED = [
    "lot_number",
    "property_address",
    "total_price",
    "finance_terms",
    "purchaser_first_name_1",
    "purchaser_last_name_2",
]
UNREAD = Reading(None, 0.0)
NUMBERED = {"property_address": "14 Currawong Street, Tallowby VIC 3971"}


@pytest.mark.parametrize("field", REQUIRED)
def test_a_required_field_missing_from_the_contract_is_a_mismatch_and_a_question(field):
    result = check(contract={field: None})
    assert differing(result) == asked(result) == [field]


@pytest.mark.parametrize("field", REQUIRED)
@pytest.mark.parametrize("where", ["eoi", "both"])
def test_a_required_field_missing_from_the_eoi_is_a_question(field, where):
    result = check(**{where: {field: None}})
    assert (differing(result), asked(result), result.is_valid) == ([], [field], False)


def test_two_empty_documents_do_not_match():
    result = compare_contract_to_eoi({}, {})
    assert result.needs_human_review
    assert not result.is_valid


def test_an_established_home_needs_no_lot_number():
    result = check({"lot_number": None}, both=NUMBERED)
    assert (result.is_valid, noted(result)) == (True, ["lot_number"])


@pytest.mark.parametrize("price", PACKAGE)
def test_house_and_land_needs_a_lot_number_even_with_a_street_number(price):
    both = NUMBERED | {"lot_number": None, price: PACKAGE[price]}
    assert asked(check(both=both)) == ["lot_number"]


@pytest.mark.parametrize(
    ("field", "value"), [("plan_number", "PS1"), ("finance_days", 21), ("sunset_date", "1/7/28")]
)
def test_an_optional_term_is_a_question_if_dropped_and_a_note_if_added(field, value):
    dropped, added = check({field: value}), check(contract={field: value})
    assert (differing(dropped), asked(dropped)) == ([], [field])
    assert (added.is_valid, noted(added)) == (True, [field])


@pytest.mark.parametrize(
    ("field", "value"),
    [("tenancy_split", "70/30"), ("purchaser_acn", "600 000 001"), ("solicitor_name", "W Finch")],
)
@pytest.mark.parametrize("where", ["eoi", "contract"])
def test_shares_an_acn_or_a_low_field_on_one_side_is_a_note(field, value, where):
    result = check(**{where: {field: value}})
    assert result.is_valid
    assert field in noted(result)
    assert row(result, field).status is Status.NOT_CHECKED


def test_dropped_finance_explains_the_missing_finance_period():
    result = check({"finance_days": 21}, {"finance_terms": False})
    assert (differing(result), asked(result)) == (["finance_terms"], [])


def test_silence_on_gst_means_none_is_added():
    assert differing(check(contract={"gst_payable": True})) == ["gst_payable"]
    assert differing(check({"gst_payable": True})) == ["gst_payable"]
    assert row(check({"gst_payable": False}), "gst_payable").status is Status.MATCH


def test_a_nominee_that_only_the_contract_allows_is_a_note():
    result = check(contract={"nominee": True})
    assert result.is_valid
    assert [each.note for each in result.notes] == ["Only the contract allows a nominee."]


@pytest.mark.parametrize("field", ["total_price", "plan_number", "sunset_date"])
@pytest.mark.parametrize("where", ["eoi", "contract", "both"])
def test_an_unread_field_is_a_question_and_not_a_mismatch(field, where):
    result = check(**{where: {field: UNREAD}})
    assert (differing(result), set(asked(result))) == ([], {field})
    assert "could not be read" in result.review_reasons[0].reason


def test_an_unread_low_field_is_a_note_unless_the_firm_requires_it():
    unread = {"solicitor_email": UNREAD}
    assert check(contract=unread).is_valid
    assert noted(check(contract=unread)) == ["solicitor_email"]
    required = Rules().required | {"solicitor_email"}
    assert asked(check(contract=unread, required=required)) == ["solicitor_email"]


@pytest.mark.parametrize(
    ("confidence", "is_valid"),
    [(0.8, True), (0.79, False), ("high", False), (float("nan"), False), (40, False)],
)
def test_an_unsure_reading_is_a_question_even_where_it_agrees(confidence, is_valid):
    result = check(contract={"total_price": {"value": 642000, "confidence": confidence}})
    assert (result.is_valid, result.needs_human_review) == (is_valid, not is_valid)


@pytest.mark.parametrize(("first", "second"), [("318", "381"), ("381", "318")])
def test_a_document_that_says_two_things_is_a_question_whichever_agrees(first, second):
    torn = Reading(first, rivals=(Reading(second),), doubt="The cover and page 2 disagree.")
    result = check(contract={"lot_number": torn})
    assert (differing(result), asked(result)) == ([], ["lot_number"])
    assert "The cover and page 2 disagree." in result.review_reasons[0].reason
