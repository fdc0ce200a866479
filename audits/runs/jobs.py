"""An audit's life as a job. Each step is one conditional update, so it is safe to try twice."""

import hashlib
import uuid
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from audits.accounts.models import User
from audits.deals.models import ContractVersion, Side
from audits.runs.models import Audit
from comparisons.fields import Rules

MAX_ATTEMPTS = 3


def create(version: ContractVersion, rules: Rules, *, by: User | None) -> Audit:
    """Queue the version's files as they stand, in place of the deal's current audit."""
    originals = list(version.originals_in_use())
    hashes = sorted(original.sha256 for original in originals if original.side == Side.EOI)
    version.deal.audits.filter(is_current=True).update(is_current=False)
    audit = Audit.objects.create(
        deal=version.deal,
        version=version,
        eoi_digest=hashlib.sha256("".join(hashes).encode()).hexdigest(),
        rules=rules.to_dict(),
        submitted_by=by,
        stale_at=_lease_end(),
    )
    audit.originals.set(originals)
    return audit


def claim(audit_id: int) -> Audit | None:
    """Take a queued audit. None if another worker got there first."""
    token = uuid.uuid4()
    Audit.objects.filter(pk=audit_id, status=Audit.Status.QUEUED).update(
        status=Audit.Status.RUNNING, claim=token, attempts=F("attempts") + 1, stale_at=_lease_end()
    )
    return Audit.objects.filter(pk=audit_id, claim=token).first()


def renew(audit: Audit) -> bool:
    """Keep the sweep away for another lease. False if the audit has since moved on."""
    return _move(audit, stale_at=_lease_end())


def requeue(audit: Audit) -> bool:
    return _move(audit, status=Audit.Status.QUEUED, claim=None, stale_at=_lease_end())


def restart(audit: Audit) -> bool:
    """Give a failed audit a fresh set of attempts."""
    afresh = {"attempts": 0, "error": "", "finished_at": None}
    return _move(audit, status=Audit.Status.QUEUED, stale_at=_lease_end(), **afresh)


def fail(audit: Audit, cause: str) -> bool:
    return _move(
        audit, status=Audit.Status.FAILED, claim=None, error=cause, finished_at=timezone.now()
    )


def stale() -> QuerySet[Audit]:
    """Audits whose worker has gone silent, or whose message to a worker was lost."""
    unfinished = (Audit.Status.QUEUED, Audit.Status.RUNNING)
    return Audit.objects.filter(status__in=unfinished, stale_at__lte=timezone.now())


def _move(audit: Audit, **changes: object) -> bool:
    unchanged = Audit.objects.filter(pk=audit.pk, status=audit.status, claim=audit.claim)
    if not unchanged.update(**changes):
        return False
    for name, value in changes.items():
        setattr(audit, name, value)
    return True


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)
