from audits.accounts.models import User
from audits.deals.models import Deal, Event


def record(deal: Deal, kind: str, text: str, *, by: User | None = None, **ids: int) -> Event:
    """Add a line to a deal's history. Call it in the transaction that makes the change."""
    return Event.objects.create(
        deal=deal,
        kind=kind,
        text=text,
        data=ids,
        actor=by,
        actor_name=str(by) if by else "Particulars",
    )
