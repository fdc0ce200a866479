"""Editing and approving letters. Nothing leaves the firm except through here."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils import timezone

from audits.accounts.models import User
from audits.deals.history import record
from audits.letters import mail
from audits.letters.models import Letter
from audits.refusals import RefusedError
from audits.runs.models import Audit
from audits.workflow import broker
from audits.workflow.stages import lock, update_stage


@transaction.atomic
def save_draft(letter: Letter, *, recipient: str, subject: str, body: str, by: User) -> Letter:
    """`letter.revision` is the one that the person was looking at."""
    seen, letter = letter.revision, _locked(letter)
    if letter.status != Letter.Status.DRAFT:
        raise RefusedError(f"This {letter.noun} is no longer a draft, so nothing was changed.")
    if letter.revision != seen:
        raise RefusedError("Someone edited this draft after you opened it, so yours was not saved.")
    if letter.recipient_is_fixed and recipient != letter.recipient:
        raise RefusedError("This letter goes to the solicitor's address in the EOI, and no other.")

    edited = (recipient, " ".join(subject.split()), body.replace("\r\n", "\n"))
    if edited != (letter.recipient, letter.subject, letter.body):
        if edited[1:] != (letter.subject, letter.body):
            _record(letter, "letter.edited", f"Edited the {letter.noun}.", by)
        letter.recipient, letter.subject, letter.body = edited
        letter.revision += 1
        letter.save()
    return letter


@transaction.atomic
def approve(letter: Letter, *, recipient: str, subject: str, body: str, by: User) -> None:
    """Approve exactly this text, to exactly this address."""
    letter = save_draft(letter, recipient=recipient, subject=subject, body=body, by=by)
    if obstacle := obstacle_to_approval(letter.audit):
        raise RefusedError(obstacle)
    try:
        validate_email(letter.recipient)
    except ValidationError as error:
        raise RefusedError(f"The {letter.noun} needs a valid email address.") from error

    letter.approved_by, letter.approved_at = by, timezone.now()
    letter.status = Letter.Status.QUEUED if settings.SEND_BY_SMTP else Letter.Status.APPROVED
    letter.save()
    deal = letter.audit.deal
    if letter.kind == Letter.Kind.AMENDMENT:
        deal.vendor_email = letter.recipient
        deal.save(update_fields=["vendor_email"])
    _record(letter, "letter.approved", f"Approved the {letter.noun} ({letter.recipient}).", by)
    update_stage(deal)
    if letter.status == Letter.Status.QUEUED:
        broker.wake_for_letter(letter)


def obstacle_to_approval(audit: Audit) -> str | None:
    if not audit.is_current:
        return "A later audit has replaced this one."
    if audit.status != Audit.Status.DONE:
        return "The contract has not been checked yet."
    if audit.flags.filter(cleared_at=None).exists():
        return "No letter can be approved while a flag is open."
    return None


@transaction.atomic
def send_again(letter: Letter, *, by: User) -> None:
    letter = _locked(letter)
    if not letter.is_stuck:
        raise RefusedError(f"This {letter.noun} is not waiting to be sent again.")
    if not settings.SEND_BY_SMTP:
        raise RefusedError("No mail server is set up. Download the letter and send it yourself.")
    letter.status, letter.error = Letter.Status.QUEUED, ""
    letter.save()
    _record(letter, "letter.retried", f"Asked for the {letter.noun} to be sent again.", by)
    update_stage(letter.audit.deal)
    broker.wake_for_letter(letter)


@transaction.atomic
def download(letter: Letter, *, by: User) -> bytes:
    """The letter as a .eml file. Whoever takes a stuck letter takes over the sending of it."""
    letter = _locked(letter)
    if not letter.is_downloadable:
        raise RefusedError("Only an approved letter can be downloaded.")
    if letter.is_stuck and letter.kind != Letter.Kind.ALERT:
        letter.status, letter.error = Letter.Status.APPROVED, ""
        letter.save()
        update_stage(letter.audit.deal)
    _record(letter, "letter.downloaded", f"Downloaded the {letter.noun}.", by)
    return mail.as_eml(letter)


def _locked(letter: Letter) -> Letter:
    lock(letter.audit.deal_id)
    return Letter.objects.select_for_update().get(pk=letter.pk)


def _record(letter: Letter, kind: str, text: str, by: User) -> None:
    record(letter.audit.deal, kind, text, by=by, letter=letter.pk)
