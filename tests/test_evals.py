"""Each score can fail, and a worse score is reported as a regression."""

from pathlib import Path

import pytest

from comparisons.fields import Particulars, Reading, compare
from evals.run import regressions
from evals.suites.cases import Case
from evals.suites.scoring import Share, add_up, calibration, mark

DEAL = {
    "lot_number": "95",
    "property_address": "14 Wattlebird Rise, Tarneit VIC 3029",
    "total_price": 565000,
    "finance_terms": True,
    "purchaser_first_name_1": "Mira",
    "purchaser_last_name_1": "Okafor",
    "solicitor_email": "jo@heron.example",
}
OTHER_LOT = {"lot_number": "59"}
OTHER_EMAIL = {"solicitor_email": "joe@heron.example"}
BASELINE = {"silent misses": 1, "exact": 40, "values": 900, "confidently wrong": 2}


def marked(*, printed=None, read=None, review="no"):
    """Marks a contract that differs from DEAL by `printed`, and was read as differing by `read`."""
    printed, read = printed or {}, read or {}
    truth = {"eoi": DEAL, "contract": DEAL | printed, "mismatches": list(printed), "review": review}
    result = compare(Particulars.from_values(DEAL), Particulars.from_values(DEAL | read))
    return mark(Case(Path("case"), truth), result)


def scores(**case):
    return add_up([marked(**case)])


def test_a_clean_pair_read_rightly_gets_full_marks():
    assert scores() == {
        "silent misses": Share(0, 1),
        "exact": Share(1, 1),
        "straight through": Share(1, 1),
        "values": Share(14, 14),
        "confidently wrong": Share(0, 14),
        "confident": Share(14, 14),
    }


def test_a_mismatch_that_is_found_is_exact_and_not_expected_to_go_straight_through():
    marks = marked(printed=OTHER_LOT, read=OTHER_LOT)
    assert (marks.is_exact, marks.is_silent_miss) == (True, False)
    assert add_up([marks])["straight through"] == Share(0, 0)


@pytest.mark.parametrize(
    "case",
    [
        pytest.param({"printed": OTHER_LOT}, id="a HIGH mismatch called valid"),
        pytest.param({"printed": OTHER_EMAIL}, id="a LOW mismatch called valid"),
        pytest.param({"printed": OTHER_LOT | OTHER_EMAIL, "read": OTHER_EMAIL}, id="one of two"),
        pytest.param({"review": "must"}, id="a needed review not asked for"),
    ],
)
def test_a_silent_miss_is_counted(case):
    assert scores(**case)["silent misses"] == Share(1, 1)
    assert scores(**case)["exact"] == Share(0, 1)


def test_a_low_mismatch_missed_in_a_failed_contract_is_inexact_but_not_silent():
    marks = marked(printed=OTHER_LOT | OTHER_EMAIL, read=OTHER_LOT)
    assert (marks.is_exact, marks.is_silent_miss) == (False, False)


@pytest.mark.parametrize(("review", "is_exact"), [("may", True), ("no", False)])
def test_asking_counts_as_finding_only_where_asking_is_reasonable(review, is_exact):
    marks = marked(printed=OTHER_LOT, read={"lot_number": Reading(None, 0.0)}, review=review)
    assert (marks.is_exact, marks.is_silent_miss) == (is_exact, False)


def test_a_confident_misreading_fails_every_score_but_silent_misses():
    shares = scores(read=OTHER_LOT)
    assert shares["exact"] == shares["straight through"] == Share(0, 1)
    assert shares["values"] == Share(13, 14)
    assert shares["confidently wrong"] == Share(1, 14)
    assert shares["silent misses"] == Share(0, 1)


def test_a_needless_question_is_exact_but_not_straight_through():
    shares = scores(read={"lot_number": Reading("95", 0.6)})
    assert (shares["exact"], shares["straight through"]) == (Share(1, 1), Share(0, 1))
    assert shares["confident"] == Share(13, 14)


@pytest.mark.parametrize("reading", [Reading("59", 0.6), Reading(None), None])
def test_a_value_misread_unsurely_or_not_read_is_wrong_but_not_confidently(reading):
    shares = scores(read={"lot_number": reading})
    assert (shares["values"], shares["confidently wrong"]) == (Share(13, 14), Share(0, 13))


def test_a_value_that_the_document_does_not_state_is_confidently_wrong():
    shares = scores(read={"plan_number": "PS812345K"})
    assert (shares["values"], shares["confidently wrong"]) == (Share(14, 14), Share(1, 15))


def test_calibration_puts_each_reading_in_the_band_of_its_confidence():
    read = {"lot_number": Reading("59", 0.6), "finance_terms": Reading(True, 0.9)}
    assert calibration([marked(read=read)]) == {
        "0.95 to 1.00": Share(12, 12),
        "0.90 to 0.95": Share(1, 1),
        "0.80 to 0.90": Share(0, 0),
        "0.55 to 0.80": Share(0, 1),
        "0.00 to 0.55": Share(0, 0),
    }


@pytest.mark.parametrize(
    ("name", "step"),
    [("silent misses", 1), ("confidently wrong", 1), ("exact", -1), ("values", -1)],
)
def test_a_worse_score_is_a_regression_and_a_better_one_is_not(name, step):
    before = BASELINE[name]
    assert list(regressions(BASELINE | {name: before + step}, BASELINE)) == [
        f"Regression: {name} went from {before} to {before + step}."
    ]
    assert list(regressions(BASELINE | {name: before - step}, BASELINE)) == []


def test_unchanged_scores_are_no_regression():
    assert list(regressions(BASELINE, BASELINE)) == []
