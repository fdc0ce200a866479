"""Where a contract mentions the conditions that most often hurt a buyer.

These are pointers to pages, found by their wording. They never block, and finding none proves
nothing.
"""

import re
from contextlib import suppress
from datetime import date

from audits.review.sources import Hit, Source, search
from comparisons.fields.dates import parse_date

_SAME_SENTENCE = r"[^.]{0,80}?"

TOPICS = {
    "Sunset clause": r"sunset\s+(?:date|clause|period|event)",
    "Price escalation": r"(?:price|cost)\s+escalation|rise\s+and\s+fall"
    rf"|\b(?:increase|vary|adjust)\s+the\s+(?:\w+\s+)?price|price{_SAME_SENTENCE}be\s+increased",
    "Early release of the deposit": r"releases?\s+(?:of\s+)?(?:the\s+)?deposit|deposit\s+release"
    rf"|deposit{_SAME_SENTENCE}(?:be|is)\s+released",
}
_RETURN_BY = re.compile(
    rf"\breturn(?:ed)?\b{_SAME_SENTENCE}\b(?:by|before|no later than)\s+"
    r"(\d{1,2}(?:st|nd|rd|th)?(?:\s+[a-z]{3,9},?\s+|/\d{1,2}/)\d{4})",
    re.IGNORECASE,
)


def signposts_in(sources: list[Source]) -> dict[str, list[Hit]]:
    found = {
        topic: list(search(sources, re.compile(wording, re.IGNORECASE)))
        for topic, wording in TOPICS.items()
    }
    return {topic: hits for topic, hits in found.items() if hits}


def suggested_return_date(sources: list[Source]) -> date | None:
    """From wording such as "sign and return by 17 March 2028". A person confirms it."""
    for hit in search(sources, _RETURN_BY):
        if match := _RETURN_BY.search(hit.phrase):
            with suppress(ValueError):
                return parse_date(match[1])
    return None
