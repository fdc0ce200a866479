"""Against a real SMTP server, on this machine's loopback."""

import socket
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from django.urls import reverse
from django.utils import timezone

from audits.letters.models import Letter
from audits.workflow import tasks
from tests.audits.deals import VENDOR, approve, fresh, letter_of, page, stage_of, told, work


class Mailbox:
    def __init__(self):
        self.received, self.mood = [], "willing"

    async def handle_DATA(self, server, session, envelope):
        if self.mood == "refusing":
            return "552 Mailbox full"
        self.received.append(envelope)
        if self.mood == "hanging up":
            server.transport.close()
        return "250 OK"


@pytest.fixture
def mailbox(settings, smtp):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    controller = Controller(Mailbox(), hostname="127.0.0.1", port=port)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    controller.start()
    yield controller.handler
    controller.stop()


@pytest.fixture
def letter(client, check, mailbox):
    letter = letter_of(check(lot_number="14"))
    approve(client, letter)
    return letter


def send_again(client, letter):
    return client.post(reverse("send-again", args=[letter.pk]))


def test_a_task_delivered_twice_sends_once(letter, mailbox):
    tasks.send_letter(letter_id=letter.pk)
    tasks.send_letter(letter_id=letter.pk)

    assert [(each.mail_from, each.rcpt_tos) for each in mailbox.received] == [
        ("desk@firm.example", [VENDOR])
    ]


def test_a_failure_is_shown_and_can_be_retried(client, letter, mailbox):
    mailbox.mood = "refusing"
    work()
    assert "Mailbox full" in page(client, reverse("outbox"))
    assert stage_of(letter.audit) == "failed"

    mailbox.mood = "willing"
    send_again(client, letter)
    work()
    assert (fresh(letter).status, stage_of(letter.audit)) == ("sent", "vendor")


def test_a_server_that_hangs_up_is_put_to_a_person(client, letter, mailbox):
    mailbox.mood = "hanging up"
    work()
    tasks.sweep()
    work()

    assert len(mailbox.received) == 1
    assert "Ask whether it arrived" in page(client, letter)


def test_a_worker_lost_midway_is_put_to_a_person(letter, mailbox):
    long_ago = timezone.now() - timedelta(hours=1)
    Letter.objects.filter(pk=letter.pk).update(status="sending", attempted_at=long_ago)
    tasks.sweep()
    work()

    assert (fresh(letter).status, mailbox.received) == ("interrupted", [])


def test_a_sent_letter_cannot_be_sent_again(client, letter):
    work()
    assert "not waiting to be sent again" in told(send_again(client, letter))
