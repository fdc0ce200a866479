from email import message_from_bytes, policy

import pytest
from django.db import IntegrityError
from django.urls import reverse

from audits.letters.models import Letter
from audits.rules.models import Firm
from tests.audits.deals import (
    THREE_HIGH,
    VENDOR,
    accept_first,
    approve,
    decide,
    fresh,
    letter_of,
    next_version,
    page,
    result_of,
    stage_of,
    told,
    work,
)


def edit(client, letter, **changes):
    keys = [m.key for m in result_of(letter.audit).mismatches if m.key not in letter.omitted]
    form = {name: getattr(letter, name) for name in ("revision", "recipient", "subject", "body")}
    return client.post(letter.get_absolute_url(), form | {"requests": keys} | changes)


def download(client, letter):
    return client.post(reverse("download-letter", args=[letter.pk]))


def test_differences_raise_an_alert_and_a_draft_but_nothing_is_sent(check, smtp, mailoutbox):
    audit = check(lot_number="14")
    work()

    assert dict(audit.letters.values_list("kind", "status")) == {
        "alert": "raised",
        "amendment": "draft",
    }
    assert "1. Lot number from 14 to 41" in letter_of(audit).body
    assert mailoutbox == []


def test_the_alert_is_emailed_inside_the_firm(check, smtp, mailoutbox):
    Firm.objects.create(pk=1, alert_email="partners@firm.example")
    check(lot_number="14")

    assert [(each.to, each.subject[:9]) for each in mailoutbox] == [
        (["partners@firm.example"], "HIGH risk")
    ]


def test_without_smtp_an_approved_letter_downloads_and_is_never_shown_as_sent(client, check):
    letter = letter_of(check(lot_number="14"))
    approve(client, letter)
    eml = message_from_bytes(download(client, letter).content, policy=policy.default)

    assert (eml["To"], eml["X-Unsent"]) == (VENDOR, "1")
    assert "Hana Petrović" in eml.get_content()
    assert (fresh(letter).status, stage_of(letter.audit)) == ("downloaded", "vendor")
    assert "Particulars has not sent it" in page(client, letter)


def test_a_downloaded_letter_stays_on_record_but_is_not_given_out_once_overtaken(client, check):
    letter = letter_of(audit := check())
    approve(client, letter)
    download(client, letter)
    decide(client, audit, "correct", side="contract", field="lot_number", value="14")

    assert (fresh(letter).status, stage_of(audit)) == ("downloaded", "approval")
    assert "Do not send it." in told(download(client, letter))


def test_a_draft_cannot_be_downloaded(client, check):
    assert "Only an approved letter" in told(download(client, letter_of(check())))


def test_no_letter_is_approved_while_a_flag_is_open(client, check):
    letter = letter_of(check(**THREE_HIGH))

    assert told(approve(client, letter)) == "No letter can be approved while a question is open."
    assert fresh(letter).is_draft


def test_the_database_refuses_an_unapproved_letter(check):
    with pytest.raises(IntegrityError, match="nothing_leaves_unapproved"):
        Letter.objects.filter(pk=letter_of(check()).pk).update(status="queued")


def test_the_approved_text_is_what_is_sent_once(client, check, smtp, mailoutbox):
    letter = letter_of(check(lot_number="14"))
    wording = {"recipient": VENDOR, "subject": "Lot 41\r\nBcc: x@y.example", "body": "Lot 41."}
    edit(client, letter, approve="", **wording)
    edit(client, letter, approve="", **wording)
    work()
    work()

    assert [(each.recipients(), each.subject, each.body) for each in mailoutbox] == [
        ([VENDOR], "Lot 41 Bcc: x@y.example", "Lot 41.")
    ]
    assert fresh(letter).status == "sent"


def test_an_amendment_needs_an_address_and_keeps_the_wording_meanwhile(client, check):
    response = edit(client, letter_of(check(lot_number="14")), approve="", body="My own words")

    assert "needs a valid email address" in response.text
    assert response.context["form"]["body"].value() == "My own words"


def test_a_vendors_last_approved_address_is_offered_on_their_next_deal(client, check):
    approve(client, letter_of(check(lot_number="14")))

    assert letter_of(check(lot_number="15")).recipient == VENDOR
    assert letter_of(check(lot_number="15", vendor_name="Other Pty Ltd")).recipient == ""


def test_the_solicitors_letter_goes_only_to_the_eois_address(client, check):
    audit = check(solicitor_email="office@keane-law.example")
    accept_first(client, audit)
    letter = letter_of(audit)

    assert letter.recipient == "office@keane.example"
    assert "no other" in told(approve(client, letter, recipient="office@keane-law.example"))
    approve(client, letter)
    assert stage_of(audit) == "matches"


def test_a_later_correction_voids_an_unsent_approval(client, check, smtp, mailoutbox):
    letter = letter_of(audit := check())
    approve(client, letter)
    decide(client, audit, "correct", side="contract", field="lot_number", value="14")
    work()

    assert (fresh(letter).status, letter_of(audit).kind, mailoutbox) == ("void", "amendment", [])


def test_a_new_version_voids_an_unsent_approval(client, check):
    letter = letter_of(audit := check(lot_number="14"))
    approve(client, letter)
    second = next_version(client, audit, lot_number="15")

    assert fresh(letter).status == "void"
    assert (letter_of(second).status, letter_of(second).recipient) == ("draft", VENDOR)


def test_edits_survive_a_decision_that_changes_nothing_in_the_letter(client, check):
    audit = check(**THREE_HIGH)
    edit(client, letter_of(audit), body="My own words")
    decide(client, audit, "acknowledge", key=result_of(audit).review_reasons[0].key)

    assert letter_of(audit).body == "My own words"


def test_the_second_editor_is_told_and_keeps_their_words(client, colleague, check):
    letter = letter_of(check(lot_number="14"))
    edit(client, letter, body="Hers")
    response = edit(colleague, letter, body="His")

    assert "Someone edited this draft" in response.text
    assert (fresh(letter).body, response.context["unsaved"]) == ("Hers", "His")


def test_a_lower_price_starts_unticked_and_can_be_requested(client, check):
    letter = letter_of(audit := check(lot_number="14", total_price=470000))
    assert "$470,000" not in letter.body

    keys = [each.key for each in result_of(audit).mismatches]
    edit(client, letter, requests=keys, body=letter.body.replace("Hello", "Dear Sam"))
    assert "2. Total price from $470,000 to $480,000" in fresh(letter).body
    assert fresh(letter).body.startswith("Dear Sam")


def test_a_request_for_nothing_cannot_be_approved(client, check):
    assert "Tick at least one" in told(approve(client, letter_of(check(total_price=470000))))


def test_a_reworded_list_is_not_overwritten_by_a_tick(client, check):
    letter = letter_of(audit := check(lot_number="14", total_price=490000))
    response = edit(client, letter, body="Fix both.", requests=[result_of(audit).mismatches[0].key])

    assert "has been reworded" in told(response)
    assert fresh(letter).body == "Fix both."


class TestTwoApprovals:
    @pytest.fixture
    def letter(self, client, check):
        Firm.objects.create(pk=1, two_approvals=True)
        letter = letter_of(check(lot_number="14"))
        approve(client, letter)
        return fresh(letter)

    def test_one_person_is_not_enough(self, client, letter):
        assert "must be a colleague's" in told(approve(client, letter))
        assert fresh(letter).is_draft

    def test_a_colleague_completes_it(self, colleague, letter, colin):
        approve(colleague, letter)
        assert (fresh(letter).status, fresh(letter).approved_by) == ("approved", colin)

    def test_an_edit_starts_again(self, colleague, letter, colin):
        edit(colleague, letter, approve="", body="Other words")
        assert (fresh(letter).status, fresh(letter).endorsed_by) == ("draft", colin)


def test_the_solicitor_is_told_what_was_checked_for_each_purchaser_by_name(check):
    body = letter_of(check(plan_number="PS812345A")).body

    assert "- Hana Petrović: given names, family name, email, mobile\n" in body
    assert "Not checked:\n- Plan number\n- The contract's other terms" in body
