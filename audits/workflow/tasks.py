from celery import shared_task

from audits.workflow import checking, outbox


@shared_task
def run_audit(*, audit_id: int) -> None:
    checking.run_audit(audit_id)


@shared_task
def send_letter(*, letter_id: int) -> None:
    outbox.send_letter(letter_id)


@shared_task
def sweep() -> None:
    checking.requeue_stale_audits()
    outbox.sweep_outbox()
