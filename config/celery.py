"""The Celery app, and the upkeep of its embedded broker."""

import os
from typing import Any

from celery import Celery
from kombu.transport.sqlalchemy import Transport
from sqlalchemy import text

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("particulars")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()

# As a transport option this would reach SQLAlchemy, which rejects it.
Transport.polling_interval = 0.1


@app.task
def prune_broker() -> None:
    """Delete delivered messages, which the embedded broker keeps for ever.

    Connecting also creates the broker's tables, if they are missing.
    """
    with app.connection_for_write() as connection:
        if isinstance(connection.transport, Transport):
            channel: Any = connection.default_channel
            channel.queue_declare(app.conf.task_default_queue)
            channel.session.execute(text("DELETE FROM kombu_message WHERE NOT visible"))
            channel.session.commit()
