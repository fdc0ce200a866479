"""Waking a worker. The job is already in the database, so a lost message only delays it."""

from celery import current_app
from django.db import transaction

from audits.deals.models import Deal, LooseFile
from audits.letters.models import Letter
from audits.runs.models import Audit


def wake_for_audit(audit: Audit) -> None:
    _send_after_commit("run_audit", audit_id=audit.pk)


def wake_for_letter(letter: Letter) -> None:
    _send_after_commit("send_letter", letter_id=letter.pk)


def wake_for_waiting_eoi(deal: Deal) -> None:
    _send_after_commit("read_waiting_eoi", deal_id=deal.pk)


def wake_for_loose_file(loose: LooseFile) -> None:
    _send_after_commit("read_loose_file", loose_id=loose.pk)


def wake_for_scans() -> None:
    _send_after_commit("read_scans")


def _send_after_commit(task: str, **ids: int) -> None:
    def send() -> None:
        # By name, because the tasks import the services that call this.
        current_app.send_task(f"audits.workflow.tasks.{task}", kwargs=ids, ignore_result=True)

    transaction.on_commit(send, robust=True)
