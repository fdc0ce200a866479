import uuid
from typing import Any, NoReturn

from django.conf import settings
from django.db import models
from django.urls import reverse


class Stage(models.TextChoices):
    """Whose move it is."""

    NEEDS_REVIEW = "review", "Needs review"
    AWAITING_APPROVAL = "approval", "Awaiting approval"
    WAITING_ON_VENDOR = "vendor", "Waiting on vendor"
    MATCHES = "matches", "Matches the EOI"
    CHECKING = "checking", "Checking"
    FAILED = "failed", "Failed"


class Side(models.TextChoices):
    EOI = "eoi", "EOI"
    CONTRACT = "contract", "Contract"


class Deal(models.Model):
    """One sale: an EOI and every version of its contract."""

    reference = models.CharField("matter number", max_length=60, blank=True)
    buyers = models.TextField(blank=True, help_text="From the EOI.")
    address = models.TextField(blank=True, help_text="From the EOI, with the lot.")
    vendor_email = models.EmailField(blank=True, help_text="Confirmed by a person; never read.")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.CHECKING, db_index=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.address or self.reference or f"Deal {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("deal", args=[self.pk])


class ContractVersion(models.Model):
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="versions")
    number = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["deal_id", "number"]
        constraints = [models.UniqueConstraint(fields=["deal", "number"], name="version_number")]

    def __str__(self) -> str:
        return f"V{self.number}"

    def originals_in_use(self) -> models.QuerySet["Original"]:
        """The deal's EOI and this version's contract."""
        ours = models.Q(version=self) | models.Q(version=None)
        return self.deal.originals.filter(ours, withdrawn_at=None)


def original_path(original: "Original", filename: str) -> str:
    """Never the sender's file name, which may hold anything."""
    return f"deals/{original.deal_id}/{uuid.uuid4().hex}"


class Original(models.Model):
    """A file as it arrived. One that was refused keeps its name and the cause, but no content."""

    deal = models.ForeignKey(Deal, models.PROTECT, related_name="originals")
    version = models.ForeignKey(
        ContractVersion, models.PROTECT, null=True, related_name="originals"
    )
    """None for the EOI, which every version shares."""
    name = models.CharField(max_length=200)
    content = models.FileField(upload_to=original_path, blank=True)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64, blank=True, db_index=True)
    refusal = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(refusal="") | ~models.Q(sha256=""),
                name="original_is_hashed_or_refused",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def side(self) -> Side:
        return Side.CONTRACT if self.version_id else Side.EOI

    def read(self) -> bytes:
        with self.content.open("rb") as stored:
            return bytes(stored.read())


class AppendOnlyError(TypeError):
    def __init__(self) -> None:
        super().__init__("History cannot be changed.")


class EventQuerySet(models.QuerySet["Event"]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError

    def delete(self) -> NoReturn:
        raise AppendOnlyError


class Event(models.Model):
    """One line of a deal's history."""

    deal = models.ForeignKey(Deal, models.PROTECT, related_name="history")
    kind = models.CharField(max_length=40, help_text="For programs, such as letter.approved.")
    text = models.TextField()
    data = models.JSONField(default=dict, help_text="Ids of the rows concerned.")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    actor_name = models.CharField(max_length=320, help_text="As it was at the time.")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.actor_name}: {self.text}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise AppendOnlyError
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError
