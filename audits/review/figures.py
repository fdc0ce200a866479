"""The dashboard's figures, over the last few weeks."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import median

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import capfirst

from audits.runs.models import Audit, Decision, Mismatch
from comparisons.fields import title_of
from comparisons.fields.catalogue import field_for, split_name

WEEKS = 12
_MOST_BARS = 8


@dataclass(frozen=True)
class Bar:
    label: str
    size: float
    caption: str


@dataclass(frozen=True)
class Chart:
    title: str
    explanation: str
    bars: list[Bar]

    @property
    def longest(self) -> float:
        return max((bar.size for bar in self.bars), default=0) or 1


@dataclass(frozen=True)
class Dashboard:
    headlines: list[tuple[str, str]]
    charts: list[Chart]


def dashboard(now: datetime) -> Dashboard:
    audits = Audit.objects.filter(finished_at__gte=now - timedelta(weeks=WEEKS), status="done")
    waits = _waits_by_week(audits)
    every_wait = [wait for week in waits.values() for wait in week]
    corrections = Decision.objects.filter(
        audit__in=audits, kind=Decision.Kind.CORRECTION, undone_in=None, is_copy=False
    )
    checked, unasked = audits.count(), audits.filter(flags=None).count()
    overruled = corrections.filter(overruled=True).count()
    headlines = [
        ("Contracts checked", str(audits.values("version").distinct().count())),
        ("Needed no question", _share(unasked, checked)),
        ("Median time to clear", _span(median(every_wait)) if every_wait else "None yet"),
        ("Readings overruled when a person looked", _share(overruled, corrections.count())),
    ]
    weekly = [
        Bar(f"Week of {date_format(monday, 'j M')}", median(week), _span(median(week)))
        for monday, week in sorted(waits.items())
    ]
    charts = [
        Chart("Time to clear", "Median, from a contract's result to its approved letter.", weekly),
        Chart("Commonest differences", "Deals that have differed on each field.", _fields(audits)),
        Chart("Differences by vendor", "Deals with a difference in any version.", _vendors(audits)),
        Chart("Readings overruled", "Of those that a person looked at.", _overruled(corrections)),
    ]
    return Dashboard(headlines, charts)


def _waits_by_week(audits: QuerySet[Audit]) -> dict[date, list[float]]:
    cleared = audits.annotate(cleared_at=Min("letters__approved_at")).exclude(cleared_at=None)
    weeks = defaultdict(list)
    for finished_at, cleared_at in cleared.values_list("finished_at", "cleared_at"):
        day = timezone.localdate(cleared_at)
        weeks[day - timedelta(day.weekday())].append((cleared_at - finished_at).total_seconds())
    return weeks


def _fields(audits: QuerySet[Audit]) -> list[Bar]:
    deals = defaultdict(set)
    for field, deal in Mismatch.objects.filter(audit__in=audits).values_list(
        "field", "audit__deal"
    ):
        deals[_label(field)].add(deal)
    return _longest(Bar(label, len(each), str(len(each))) for label, each in deals.items())


def _vendors(audits: QuerySet[Audit]) -> list[Bar]:
    vendors = audits.order_by().values_list("deal__vendor")
    tallies = vendors.annotate(
        wrong=Count("deal", distinct=True, filter=Q(mismatches__isnull=False)),
        total=Count("deal", distinct=True),
    )
    return _longest(
        Bar(vendor or "Not stated", wrong, f"{wrong} of {total}")
        for vendor, wrong, total in tallies
    )


def _overruled(corrections: QuerySet[Decision]) -> list[Bar]:
    looks = defaultdict(list)
    for field, overruled in corrections.values_list("field", "overruled"):
        looks[_label(field)].append(overruled)
    return _longest(Bar(k, sum(each), f"{sum(each)} of {len(each)}") for k, each in looks.items())


def _label(field: str) -> str:
    title = title_of(split_name(field)[0])
    return f"Purchaser {title}" if field_for(field).per_purchaser else capfirst(title)


def _longest(bars: Iterable[Bar]) -> list[Bar]:
    drawn = (bar for bar in bars if bar.size)
    return sorted(drawn, key=lambda bar: (-bar.size, bar.label))[:_MOST_BARS]


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "None yet"


def _span(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return "under 2 minutes"
