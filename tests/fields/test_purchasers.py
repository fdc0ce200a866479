"""Who is buying, and in what shares."""

import pytest

from comparisons import Reading
from comparisons.fields import Status
from tests.fields.deals import (
    ADA,
    COMPANY,
    NOBODY,
    SWAPPED,
    TOMAS,
    asked,
    check,
    differing,
    noted,
    person,
    row,
)

UNREAD = Reading(None, 0.0)
FIRST, LAST = "purchaser_first_name_1", "purchaser_last_name_1"


def names(number):
    return [f"purchaser_first_name_{number}", f"purchaser_last_name_{number}"]


def test_a_sole_purchaser_matches():
    assert check(both=person(2)).is_valid


def test_a_mismatch_takes_the_purchasers_number_in_the_eoi():
    result = check(contract=SWAPPED | {"purchaser_email_1": "tom@post.example"})
    assert differing(result) == ["purchaser_email_2"]
    assert row(result, "purchaser_email_2").contract_field == "purchaser_email_1"


def test_a_dropped_purchaser_differs_on_their_names_alone():
    result = check(contract=person(1, *TOMAS) | person(2))
    assert (differing(result), asked(result)) == (names(1), [])


def test_an_added_purchaser_takes_the_next_free_number():
    result = check(contract=person(1, "Ilse", "Varga", "ilse@post.example") | person(3, *ADA))
    assert (differing(result), asked(result)) == (names(3), [])


def test_a_stranger_is_one_dropped_and_one_added():
    assert differing(check(contract=person(2, "Ilse", "Varga"))) == names(2) + names(3)


def test_a_contract_that_names_nobody_is_a_question():
    assert set(names(1) + names(2)) <= set(asked(check(contract=NOBODY)))


def test_a_couple_who_share_contact_details_are_paired_by_name():
    shared = ("Quill", "quills@post.example", "0491 570 156")
    eoi = person(1, "Dan", *shared) | person(2, "Dana", *shared)
    assert check(eoi, person(1, "Dana", *shared) | person(2, "Dan", *shared)).is_valid


@pytest.mark.parametrize("where", ["eoi", "contract"])
def test_an_unread_name_is_not_a_purchaser_added_or_dropped(where):
    result = check(**{where: person(2, UNREAD, UNREAD)})
    assert (differing(result), asked(result)) == ([], names(2))


def test_an_unread_name_with_no_counterpart_is_still_a_question():
    result = check(person(3, UNREAD, UNREAD))
    assert asked(result) == names(3)


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        (("Ada", "van der Berg"), ("Ada van der", "BERG")),
        (("Ada van", "der Berg"), ("Ada", "van der Berg")),
        (("Ada Marie", "Quill"), ("Ada", "Marie Quill")),
    ],
)
def test_one_name_divided_at_another_place_matches_with_a_note(wanted, found):
    result = check(person(1, *wanted, *ADA[2:]), person(1, *found, *ADA[2:]))
    assert (result.is_valid, noted(result)) == (True, [LAST])


@pytest.mark.parametrize(
    ("wanted", "found", "expected"),
    [
        (("Ada", "de Wit"), ("Ida de", "Wit"), {FIRST: "Ida"}),
        (("Ada", "de Wit"), ("Ada de", "Witt"), {LAST: "de Witt"}),
        (("Ada de", "Wit"), ("Ida", "de Wit"), {FIRST: "Ida de"}),
        (("Ada", "Quill"), ("Ada Marie", "Quil"), {FIRST: "Ada Marie", LAST: "Quil"}),
        (("Ada", "Quill"), ("Ada Quill", "Nash"), {FIRST: "Ada Quill", LAST: "Nash"}),
        (("Ada", "Quill"), ("Ada", "Nash Quill"), {LAST: "Nash Quill"}),
        (("Ann", "Elee"), ("Anne", "Lee"), {FIRST: "Anne", LAST: "Lee"}),
        (("Wen", "Shao"), ("Shao", "Wen"), {FIRST: "Shao", LAST: "Wen"}),
    ],
)
def test_only_the_part_of_a_name_that_changed_is_reported(wanted, found, expected):
    result = check(person(1, *wanted, *ADA[2:]), person(1, *found, *ADA[2:]))
    assert {each.field: each.contract_value for each in result.mismatches} == expected


def test_an_entity_stands_in_for_names_and_has_contact_details():
    company = COMPANY | {"purchaser_email_1": "office@quillfeather.example"}
    assert check(both=company).is_valid
    changed = check(both=company, contract={"purchaser_email_1": "ada@post.example"})
    assert differing(changed) == ["purchaser_email_1"]


@pytest.mark.parametrize("where", ["eoi", "contract"])
def test_an_entity_in_one_document_is_a_change_of_buyer(where):
    result = check(both=person(2), **{where: COMPANY})
    assert differing(result) == [*names(1), "purchaser_entity"]


def test_a_person_named_beside_the_entity_in_the_eoi_alone_is_a_question():
    result = check(person(1, "Ada", "Quill"), both=COMPANY)
    assert (differing(result), asked(result)) == ([], names(1))


def test_an_acn_that_fails_its_check_digit_is_a_note():
    good, bad = (check(both=COMPANY | {"purchaser_acn": n}) for n in ("600000002", "600000001"))
    assert (noted(good), bad.is_valid, set(noted(bad))) == ([], True, {"purchaser_acn"})


def test_shares_follow_their_purchasers():
    eoi = {"tenancy_split": "70/30"}
    followed = check(eoi, SWAPPED | {"tenancy_split": "30/70"})
    assert (followed.is_valid, noted(followed)) == (True, ["tenancy_split"])
    (mismatch,) = check(eoi, SWAPPED | eoi).mismatches
    assert (mismatch.field, mismatch.contract_value) == ("tenancy_split", "30/70")
    assert "another order" in mismatch.warning


def test_shares_are_not_compared_once_the_purchasers_differ():
    contract = person(3, "Ilse", "Varga") | {"tenancy_split": "40/30/30"}
    result = check({"tenancy_split": "70/30"}, contract)
    assert differing(result) == names(3)
    assert row(result, "tenancy_split").status is Status.NOT_CHECKED


def test_tenancy_in_common_without_shares_is_not_shown_as_matching_shares():
    result = check({"tenancy_split": "70/30"}, {"tenancy_split": "tenants in common"})
    assert (result.is_valid, noted(result)) == (True, ["tenancy_split"])
    assert row(result, "tenancy_split").status is Status.NOT_CHECKED
