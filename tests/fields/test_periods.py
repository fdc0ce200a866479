"""Periods, and periods set against dates."""

import pytest

from comparisons import Reading
from comparisons.fields.periods import CONTRACT_DATE, REGISTRATION
from tests.fields.deals import asked, check, differing, noted

SIGNED = {"contract_date": "2027-03-01"}
DAYS, DATE = {"settlement_days": 30}, {"settlement_date": "2027-03-31"}


@pytest.mark.parametrize(
    ("wanted", "found", "is_asked"),
    [
        ({"unit": "business"}, {"unit": "calendar"}, True),
        ({"event": REGISTRATION}, {"event": CONTRACT_DATE}, True),
        ({"unit": "business"}, {"event": REGISTRATION}, False),
        ({"unit": "business"}, {"unit": "business"}, False),
    ],
)
def test_a_unit_or_event_counts_where_both_documents_give_one(wanted, found, is_asked):
    result = check(*({"settlement_days": Reading(14, **each)} for each in (wanted, found)))
    assert (differing(result), result.needs_human_review) == ([], is_asked)


def test_a_unit_may_be_given_in_words():
    result = check({"finance_days": "14 business days"}, {"finance_days": "14 calendar days"})
    assert asked(result) == ["finance_days"]


@pytest.mark.parametrize(("eoi", "contract"), [(DAYS, DATE), (DATE, DAYS)])
def test_a_period_that_ends_on_the_date_matches_and_shows_its_working(eoi, contract):
    result = check(eoi, contract | SIGNED)
    assert result.is_valid
    (note,) = result.notes
    assert note.note.endswith("Counted from 1 March 2027, the period ends on 31 March 2027.")


def test_a_period_that_ends_on_another_day_is_a_question():
    result = check(DAYS, SIGNED | {"settlement_date": "2027-04-30"})
    assert (differing(result), asked(result)) == ([], ["settlement_days"])
    assert "ends on 31 March 2027" in result.review_reasons[0].reason


@pytest.mark.parametrize(("state", "end"), [("VIC", "2027-03-16"), ("NSW", "2027-03-15")])
def test_business_days_skip_weekends_and_the_states_holidays(state, end):
    eoi = {"finance_days": "10 business days", "property_address": f"Ibis St, Tallowby {state}"}
    contract = SIGNED | {"finance_date": end, "property_address": "Ibis St, Tallowby"}
    assert check(eoi, contract).is_valid


def test_with_no_contract_date_settlement_is_a_question_and_finance_a_note():
    result = check(DAYS | {"finance_days": 14}, DATE | {"finance_date": "2027-03-15"})
    assert (asked(result), noted(result)) == (["settlement_days"], ["finance_days"])


def test_a_period_from_registration_cannot_be_counted():
    result = check({"settlement_days": Reading(30, event=REGISTRATION)}, DATE | SIGNED)
    assert asked(result) == ["settlement_days"]


def test_a_period_that_runs_off_the_calendar_is_a_question():
    assert asked(check(DAYS, DATE | {"contract_date": "9999-12-31"})) == ["settlement_days"]


@pytest.mark.parametrize("repeated", [DAYS, DATE])
@pytest.mark.parametrize("signed", [SIGNED, {}])
def test_an_eoi_with_days_and_a_date_matches_a_contract_that_repeats_one(repeated, signed):
    result = check(DAYS | DATE, repeated | signed)
    assert result.is_valid
    assert noted(result) == list((DAYS | DATE).keys() - repeated.keys())


@pytest.mark.parametrize(("eoi", "contract"), [(DAYS | DATE, DAYS), (DAYS, DAYS | DATE)])
def test_days_that_agree_do_not_excuse_a_date_that_they_miss(eoi, contract):
    assert asked(check(eoi, contract | {"contract_date": "2027-03-20"})) == ["settlement_date"]


def test_a_mismatch_on_the_days_explains_the_missing_date():
    result = check(DAYS | DATE, SIGNED | {"settlement_days": 45})
    assert (differing(result), asked(result)) == (["settlement_days"], [])


def test_where_both_give_both_nothing_is_counted():
    result = check(both=DAYS | DATE, contract={"contract_date": "2027-03-20"})
    assert (result.is_valid, result.notes) == (True, [])
