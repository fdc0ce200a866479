from django.apps import AppConfig
from django.conf import settings
from django.core import checks


def check_mail(**kwargs: object) -> list[checks.CheckMessage]:
    if settings.SEND_BY_SMTP and not settings.DEFAULT_FROM_EMAIL:
        hint = "Set PARTICULARS_FROM_EMAIL to the address that letters come from."
        return [checks.Error("SMTP has no sender.", hint=hint, id="particulars.E001")]
    return []


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Usually done in the package's __init__, where it would slow `particulars compare`.
        from config.celery import app

        app.set_default()
        checks.register(check_mail)
