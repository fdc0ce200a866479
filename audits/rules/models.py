from decimal import Decimal

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from comparisons.fields import Severity, title_of
from comparisons.fields.rules import DEFAULT_RULES

GUESS = Decimal("0.6")
"""The reader gives its guesses this confidence, or less."""


class Policy(models.Model):
    """The firm's thresholds. There is one row."""

    min_confidence = models.DecimalField(
        "confidence needed",
        max_digits=3,
        decimal_places=2,
        default=Decimal(str(DEFAULT_RULES.min_confidence)),
        validators=[
            MinValueValidator(
                GUESS + Decimal("0.01"),
                f"Choose more than {GUESS}, so that a guess always goes to a person.",
            ),
            MaxValueValidator(Decimal(1)),
        ],
        help_text="A HIGH or MEDIUM value read with less confidence goes to a person. "
        f"Above {GUESS}, which is a guess, and at most 1.",
    )
    high_limit = models.PositiveSmallIntegerField(
        "HIGH differences that need a person",
        default=DEFAULT_RULES.high_limit,
        validators=[MinValueValidator(1)],
        help_text="This many suggest that the contract was checked against the wrong EOI.",
    )
    ignore_email_case = models.BooleanField(
        "ignore letter case in email addresses", default=DEFAULT_RULES.ignore_email_case
    )

    class Meta:
        verbose_name = verbose_name_plural = "thresholds and matching"
        constraints = [
            models.CheckConstraint(condition=models.Q(pk=1), name="one_policy"),
            models.CheckConstraint(
                condition=models.Q(min_confidence__gt=GUESS), name="guesses_go_to_a_person"
            ),
        ]

    def __str__(self) -> str:
        return "Thresholds and matching"


class Firm(models.Model):
    """Who the letters come from, and how they are approved. There is one row."""

    name = models.CharField(max_length=200, blank=True)
    contact_details = models.TextField(blank=True, help_text="Printed under the name in letters.")
    alert_email = models.EmailField(
        blank=True, help_text="Inside the firm. Alerts go here without approval, if SMTP is set up."
    )
    two_approvals = models.BooleanField("a second person approves each letter", default=False)
    chase_days = models.PositiveSmallIntegerField(
        "business days to wait for a vendor",
        default=3,
        validators=[MinValueValidator(1), MaxValueValidator(250)],
    )

    class Meta:
        verbose_name = verbose_name_plural = "firm details"
        constraints = [models.CheckConstraint(condition=models.Q(pk=1), name="one_firm")]

    def __str__(self) -> str:
        return self.name or "Your firm"

    @classmethod
    def load(cls) -> "Firm":
        return cls.objects.first() or cls(pk=1)


class FieldRule(models.Model):
    """How the firm treats one field of the catalogue."""

    field = models.CharField(max_length=60, unique=True, editable=False)
    severity = models.CharField(max_length=6, choices=[(each.value,) * 2 for each in Severity])
    required = models.BooleanField(help_text="A deal cannot match while this is missing.")
    labels = models.TextField(
        "your own labels",
        blank=True,
        help_text="What your documents call this field, one label a line, such as “Homesite”.",
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        title = title_of(self.field)
        return title[0].upper() + title[1:]

    @property
    def label_list(self) -> tuple[str, ...]:
        labels = (" ".join(line.split()) for line in self.labels.splitlines())
        return tuple(label for label in labels if label)
