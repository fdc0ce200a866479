from datetime import datetime, timedelta

from django import template
from django.template.defaultfilters import timesince_filter
from django.utils import timezone

register = template.Library()


@register.filter
def age(moment: datetime) -> str:
    """Such as "3 hours", in its largest unit only."""
    if timezone.now() - moment < timedelta(minutes=1):
        return "Just now"
    return str(timesince_filter(moment)).partition(",")[0]
