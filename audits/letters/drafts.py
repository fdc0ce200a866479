"""Keeping an audit's letters in step with its comparison. Call these with the deal locked."""

from django.conf import settings
from django.db.models import QuerySet

from audits.deals.history import record
from audits.deals.models import Deal
from audits.letters.models import Letter
from audits.letters.wording import Wording, alert_for, letter_for
from audits.rules.models import Firm
from audits.runs.models import Audit
from comparisons.fields import ComparisonResult

_BEYOND_RECALL = (Letter.Status.DOWNLOADED, Letter.Status.SENDING, Letter.Status.SENT)


def outward_letters(audit: Audit) -> QuerySet[Letter]:
    return audit.letters.exclude(kind=Letter.Kind.ALERT).exclude(status=Letter.Status.VOID)


def redraft(audit: Audit, result: ComparisonResult) -> None:
    """Void any unsent approval, and draft what the comparison now calls for.

    A person's edits survive for as long as there is nothing new to say.
    """
    wording = letter_for(audit, result)
    previous = outward_letters(audit).last()
    if previous and not (wording and previous.basis == wording.basis):
        previous = None
    if previous and previous.status in (Letter.Status.DRAFT, *_BEYOND_RECALL):
        return
    void_unsent(audit.deal, because="the audit changed")
    if wording:
        letter = _unsaved(audit, wording)
        if previous:
            letter.subject, letter.body = previous.subject, previous.body
            letter.omitted = previous.omitted
        letter.save()


def raise_alert(audit: Audit, result: ComparisonResult) -> Letter | None:
    """Tell the firm, once for each audit, that a contract differs."""
    if not result.mismatches or audit.letters.filter(kind=Letter.Kind.ALERT).exists():
        return None
    alert = _unsaved(audit, alert_for(audit, result))
    alert.recipient = Firm.load().alert_email if settings.SEND_BY_SMTP else ""
    alert.status = Letter.Status.QUEUED if alert.recipient else Letter.Status.RAISED
    alert.save()
    text = f"Raised an internal alert: {result.risk_score} risk in {audit.version}."
    record(audit.deal, "alert.raised", text, letter=alert.pk)
    return alert


def void_unsent(deal: Deal, *, because: str) -> None:
    unsent = (
        Letter.objects.filter(audit__deal=deal)
        .exclude(kind=Letter.Kind.ALERT)
        .exclude(status__in=(*_BEYOND_RECALL, Letter.Status.VOID))
    )
    for letter in unsent.filter(approved_by__isnull=False):
        text = f"The approval of the {letter.noun} no longer stands, because {because}."
        record(deal, "letter.voided", text, letter=letter.pk)
    unsent.update(status=Letter.Status.VOID)


def _unsaved(audit: Audit, wording: Wording) -> Letter:
    to_vendor = wording.kind == Letter.Kind.AMENDMENT
    return Letter(
        audit=audit,
        kind=wording.kind,
        recipient=_vendor_address(audit.deal) if to_vendor else wording.fixed_recipient[:254],
        recipient_is_fixed=bool(wording.fixed_recipient),
        subject=wording.subject,
        body=wording.body,
        omitted=list(wording.omitted),
        basis=wording.basis,
    )


def _vendor_address(deal: Deal) -> str:
    """The deal's own, or else the last that a person approved for the same vendor."""
    if deal.vendor_email or not deal.vendor:
        return deal.vendor_email
    same_vendor = Letter.objects.filter(
        kind=Letter.Kind.AMENDMENT, audit__deal__vendor__iexact=deal.vendor
    )
    last = same_vendor.exclude(approved_at=None).order_by("approved_at").last()
    return last.recipient if last else ""
