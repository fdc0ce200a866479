from django.conf import settings
from django.db import models


class Token(models.Model):
    """An API client's secret. Only its hash is kept, so it can be shown once and never again."""

    client = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="tokens")
    sha256 = models.CharField(max_length=64, unique=True, editable=False)
    hint = models.CharField("starts with", max_length=12, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.hint}… for {self.client}"
