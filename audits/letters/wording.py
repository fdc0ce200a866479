"""What a comparison gives us to say, and to whom."""

import hashlib
from dataclasses import dataclass

from django.conf import settings
from django.template.loader import render_to_string

from audits.letters.models import Letter
from audits.runs.models import Audit
from comparisons.fields import ComparisonResult, Status, show


@dataclass(frozen=True)
class Wording:
    kind: Letter.Kind
    subject: str
    body: str
    fixed_recipient: str = ""

    @property
    def basis(self) -> str:
        parts = (self.subject, self.body, self.fixed_recipient)
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def letter_for(audit: Audit, result: ComparisonResult) -> Wording | None:
    """The letter that goes outside the firm. None while there is no verdict either way."""
    if result.mismatches:
        # A purchaser who was added or dropped is two mismatches and one request.
        requests = list(dict.fromkeys(each.instruction for each in result.mismatches))
        return _render(Letter.Kind.AMENDMENT, "Amendments needed", audit, requests=requests)
    if not result.is_valid:
        return None
    # Never the contract's address: changing that is how payment fraud starts.
    address = result.eoi.get("solicitor_email")
    return _render(
        Letter.Kind.SOLICITOR,
        "Contract checked against the EOI",
        audit,
        fixed_recipient=str(address.value or "") if address else "",
        checked=[row.title for row in result.rows if row.status is Status.MATCH],
        not_checked=[row.title for row in result.rows if row.status is Status.NOT_CHECKED],
        accepted=[
            (each.title, show(each.field, each.eoi_value), show(each.field, each.contract_value))
            for each in result.accepted
        ],
    )


def alert_for(audit: Audit, result: ComparisonResult) -> Wording:
    topic = f"{result.risk_score} risk: contract differs from the EOI"
    return _render(Letter.Kind.ALERT, topic, audit, result=result)


def _render(
    kind: Letter.Kind, topic: str, audit: Audit, fixed_recipient: str = "", **context: object
) -> Wording:
    context |= {"deal": audit.deal, "version": audit.version, "firm": settings.FIRM_NAME}
    body = render_to_string(f"letters/{kind}.txt", context).strip()
    subject = " ".join(f"{topic}: {audit.deal}".split())[:250]
    return Wording(kind, subject, body, fixed_recipient)
