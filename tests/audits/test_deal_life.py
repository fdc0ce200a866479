from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from audits.deals.models import AppendOnlyError, Deal
from audits.review.changes import changes_in
from tests.audits.deals import (
    UNSURE_PRICE,
    accept_first,
    approve,
    document,
    fresh,
    history_of,
    letter_of,
    next_version,
    page,
    result_of,
    set_details,
    stage_of,
    told,
)


def close(client, audit):
    return client.post(reverse("close-deal", args=[audit.deal_id]), {"reason": "Finance refused"})


def test_a_version_shows_what_is_fixed_still_wrong_and_newly_wrong(client, check):
    first = check(lot_number="14", total_price=490000)
    second = next_version(client, first, total_price=491000, finance_terms=False)

    changes = changes_in(second, result_of(second))
    groups = (changes.fixed, changes.still_wrong, changes.newly_wrong)
    assert [[each.field for each in group] for group in groups] == [
        ["lot_number"],
        ["total_price"],
        ["finance_terms"],
    ]
    assert "Newly wrong" in page(client, second)
    assert "Newly wrong" in page(client, second.deal)


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ({"total_price": 490000}, {"total_price": UNSURE_PRICE}),
        ({"purchaser_email_1": "h@post.example"}, {"purchaser_email_1": None}),
    ],
    ids=["unsure", "silent"],
)
def test_a_value_that_cannot_be_compared_is_not_called_fixed(client, check, was, now):
    second = next_version(client, check(**was), **now)

    changes = changes_in(second, result_of(second))
    assert (changes.fixed, [each.field for each in changes.unconfirmed]) == ([], list(was))


def test_a_signed_contract_that_differs_is_urgent_and_goes_to_the_solicitor(client, check):
    audit = check(lot_number="14")
    set_details(client, audit.deal, is_signed="on")

    letter = letter_of(audit)
    assert (letter.kind, letter.recipient) == ("signed", "office@keane.example")
    assert "Lot number: 41 in the EOI, 14 in the contract." in letter.body
    assert "Urgent" in page(client, audit)
    assert "Urgent" in page(client, reverse("queue"))


def test_a_finance_date_is_suggested_but_not_set(client, check):
    deal = check(finance_days=14, contract_date="2027-03-01").deal

    assert "The contract suggests 15 March 2027" in page(client, deal)
    assert deal.finance_due is None
    set_details(client, deal, finance_due="2027-03-15")
    assert fresh(deal).finance_due == date(2027, 3, 15)


def test_two_people_editing_details_do_not_overwrite_each_other(client, colleague, check):
    deal = check().deal
    set_details(client, deal, reference="Hers")

    assert "not saved" in told(set_details(colleague, deal, reference="His", revision=0))
    assert fresh(deal).reference == "Hers"


def test_a_vendor_who_has_not_answered_is_pointed_out(client, check):
    audit = check(lot_number="14")
    approve(client, letter_of(audit))
    today = timezone.localdate()
    assert fresh(audit.deal).chase_on >= today + timedelta(3)
    assert "No answer" not in page(client, reverse("queue"), tab="vendor")

    Deal.objects.update(chase_on=today - timedelta(1))
    assert "No answer" in page(client, reverse("queue"), tab="vendor")
    assert "answer was due on" in page(client, audit)


def test_two_live_deals_for_one_lot_are_pointed_out(client, check):
    first, second = check(), check(eoi={"purchaser_last_name_1": "Osei"})
    elsewhere = check(eoi={"property_address": "Kurrajong Road, Epping VIC 3076"})
    assert "same lot" in page(client, first)
    assert "same lot" not in page(client, elsewhere)

    close(client, second)
    assert "same lot" not in page(client, first)


def test_a_file_uploaded_before_is_pointed_out(client, check):
    first = check(lot_number="14")
    assert "uploaded before" not in page(client, first)

    again = next_version(client, first, lot_number="14")
    assert "contract.json was uploaded before, as V1 of this deal." in page(client, again)


def test_a_closed_deal_takes_no_decision_letter_or_version(client, check):
    letter = letter_of(audit := check(lot_number="14"))
    close(client, audit)

    assert "closed" in told(accept_first(client, audit))
    assert "no longer a draft" in told(approve(client, letter))
    version = client.post(reverse("add-version", args=[audit.deal_id]), {"contract": document()})
    assert "closed" in told(version)
    assert stage_of(audit) == "closed"


def test_reopening_picks_up_where_it_was(client, check):
    audit = check(lot_number="14")
    close(client, audit)
    client.post(reverse("reopen-deal", args=[audit.deal_id]))

    assert (stage_of(audit), letter_of(audit).status) == ("approval", "draft")


def test_a_comment_is_kept_with_its_author_and_returns_only_to_our_own_pages(client, check):
    audit = check()
    comment = {"text": "Rang the agent.", "next": "//elsewhere.example/"}
    response = client.post(reverse("comment", args=[audit.deal_id]), comment)

    assert history_of(audit)[-1] == ("Rita Marsh", "Rang the agent.")
    assert response.url == audit.deal.get_absolute_url()


@pytest.mark.parametrize(
    "change",
    [
        lambda history: history.update(text=""),
        lambda history: history.all().delete(),
        lambda history: history.first().save(),
        lambda history: history.first().delete(),
    ],
)
def test_history_cannot_be_changed(check, change):
    with pytest.raises(AppendOnlyError):
        change(check().deal.history)
