"""Dates and periods: finance, settlement, sunset and the day of the contract."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from comparisons.extraction import cues, patterns
from comparisons.extraction.cues import Ideas
from comparisons.extraction.passages import CHANGES, Item, Passage
from comparisons.extraction.readers.finance import answer_in, is_way_out, stance
from comparisons.extraction.statements import HINT, PLACED, WORDED, Statement, state
from comparisons.extraction.vocabulary import ideas_in
from comparisons.fields import Paper
from comparisons.fields.dates import DATE, parse_date
from comparisons.fields.periods import CONTRACT_DATE, REGISTRATION

_DATES = ("sunset_date", "finance_date", "settlement_date", "contract_date")
_PERIODS = ("finance_days", "settlement_days")
_VETOES = frozenset(
    {"timing", "deposit", "build", "signature", "personal", "eoi", "elsewhere", "fee", "balance"}
    | {"sunset", "aside", "title", "plan", "solicitor", "paid", "outsider"}
)
_TELLING = _VETOES - {"solicitor", "plan", "title"} | {"finance", "settlement", "approval"}
_SETTLES = re.compile(
    r"(?:^|[.:] |, )(?:\W|\d)*(?:the )?(?:(?:date|time) (?:for|of) )?(?:settlement|completion)\b"
    r"(?! (?:of (?:the )?(?:works|construction|building)|statement|notice|adjust|agent))"
    r"|\b(?:settlement|completion),? which is due"
    r"|\b(?:must|will|shall|to) (?:settle|complete(?: this| the)? (?:contract|purchase|sale)"
    r"|complete(?= (?:on|within|by))|be (?:settled|completed))",
    re.IGNORECASE,
)
_IS_DATED = re.compile(
    r"(?:contract|agreement|deed) is (?:made|dated)(?: on)?(?: the)? $|(?:^|\n|· )(?:dated|signed(?: on)?|made on) $|contract date(?::| is)? $",
    re.IGNORECASE,
)
_COUNTS_BACK = re.compile(r"['’]? ?(?:before|prior|notice|written notice|earlier|late)", re.I)
_EVENTS = (
    (REGISTRATION, r"regist|\btitles?\b|\btitled\b|notice|notif"),
    ("finance approval", r"finance|loan|approval|unconditional"),
    (CONTRACT_DATE, r"contract|sign|exchange|day of sale|agreement|accept|execution"),
)


def read_timing(items: Sequence[Item]) -> Iterator[Statement]:
    for index, item in enumerate(items):
        yield from _days_needed(item, items[max(index - 3, 0) : index])
        for passage in item.passages:
            found = [] if item.entry.is_for_comparison else list(_times_in(passage))
            for statement in _with_alternatives(found, passage):
                # What a building contract completes is the house.
                is_building = item.leaf.paper is Paper.BUILDING_CONTRACT
                if not is_building or statement.field.startswith("finance"):
                    yield statement


def _days_needed(item: Item, before: Sequence[Item]) -> Iterator[Statement]:
    """A box for a number of days, just after the question about finance."""
    label, passage = item.entry.label, item.passages[0]
    figure = re.match(r"\d{1,3}$", passage.text, re.MULTILINE)
    is_plain = re.search(r"\bdays\b", label.text, re.I) and label.ideas <= {
        "days",
        "period",
        "amount",
    }
    asked = (f"{each.entry.label.text} {each.entry.value.text}" for each in before)
    is_second = any(each.entry.label.text == label.text for each in before)
    if figure and is_plain and not is_second and any("finance" in ideas_in(text) for text in asked):
        yield state("finance_days", int(figure[0]), PLACED, passage, figure.span())


def _times_in(passage: Passage) -> Iterator[Statement]:
    text = passage.text
    matches = [*patterns.PERIOD.finditer(text), *DATE.finditer(text)]
    if not matches:
        yield from _bare_days(passage)
    done, last = 0, None
    for match in sorted(matches, key=re.Match.start):
        if match.start() < done:
            continue
        is_date = match.re is DATE
        lead = text[done : match.start()]
        term, trust = _role(passage, lead, match, is_first=not done)
        is_alternative = re.search(r"\b(?:or|and)\b", lead) and re.search(r"later|earlier", text)
        if (
            last
            and not term
            and (
                is_alternative
                or cues.replaces_previous(lead)
                or not lead.strip()
                or CHANGES.search(lead)
            )
        ):
            term, trust = last
        done, last = match.end(), (term, trust)
        field = f"{term}_{'date' if is_date else 'days'}"
        if field not in _DATES + _PERIODS or cues.is_displaced(passage, *match.span()):
            continue
        if passage.ticked is False and not re.match(r"no\b", text, re.IGNORECASE):
            continue
        if is_date:
            yield state(field, _date(match[0]), trust, passage, match.span())
        elif not _COUNTS_BACK.match(text, match.end()):
            is_change = re.search(r"(?:extended|shortened|forward) by $", lead)
            days = None if is_change else _days(match)
            statement = state(field, days, trust, passage, match.span())
            # "Registration + 14 days"
            trail = (
                f"after {lead}" if lead.rstrip().endswith(("+", "plus")) else text[match.end() :]
            )
            yield replace(statement, unit=_unit(match), event=_event(trail))


def _bare_days(passage: Passage) -> Iterator[Statement]:
    """ "Days for approval: 21"."""
    label = passage.entry.label
    if needed := re.search(r"\bdays(?: [a-z]+){0,3}:?\s?(\d{1,3})$", passage.text, re.IGNORECASE):
        about_finance = "finance" in ideas_in(f"{label.text} {passage.entry.value.text}")
        if about_finance and passage.ticked is not False:
            yield state("finance_days", int(needed[1]), WORDED, passage, needed.span(1))
    if not (passage.is_first and re.fullmatch(r"\d{1,3}", passage.text)):
        return
    term, trust = _by_label(passage)
    if f"{term}_days" in _PERIODS and (label.field or re.search("days|period", label.text, re.I)):
        statement = state(f"{term}_days", int(passage.text), trust, passage)
        unit = "business" if re.search("business|working", label.text, re.IGNORECASE) else None
        yield replace(statement, unit=unit, event=_event(label.text.partition("days")[2]))


def _role(
    passage: Passage, lead: str, match: re.Match[str], *, is_first: bool
) -> tuple[str | None, float]:
    """Which term the time is for: finance, settlement, sunset or contract."""
    at = match.start()
    cue = cues.cue_before(lead, _TELLING)
    labelled, trust = _by_label(passage)
    is_brief = len(lead.split()) <= 8 and not passage.is_conditional(at)
    near_label = passage.is_first or len(passage.item.passages[0].text) < 12
    if match.re is DATE and not passage.in_eoi and _IS_DATED.search(lead):
        return "contract", WORDED
    if (
        is_first
        and near_label
        and is_brief
        and (not cue.ideas & (_VETOES - {"aside"}) or "+" in lead)
    ):
        if labelled and _term(cue.ideas) in (None, labelled):
            return labelled, trust
        if passage.entry.label.ideas & _VETOES and not (passage.is_prose or cue):
            return None, 0.0
    if is_first and is_way_out(passage) and not re.search("notice|notif", lead[-30:]):
        return "finance", PLACED
    is_option = passage.ticked and answer_in(passage.text)
    follows_stance = any(
        (stance(each.text) or (False,))[0] for each in passage.item.passages if each is not passage
    )
    if (
        is_first
        and (
            is_option or (follows_stance and re.search(r"approv|broker|lender|bank", passage.text))
        )
        and not passage.is_conditional(at)
    ):
        return "finance", WORDED
    whole = stance(passage.text)
    if (
        is_first
        and whole
        and whole[0]
        and whole[1] > at
        and not (cue or passage.is_conditional(at))
    ):
        return "finance", PLACED
    if is_first and (said := stance(passage.text[:at])) and not passage.is_conditional(at):
        nearer = cues.cue_before(passage.text[said[1] : at], _TELLING)
        if said[0] and _term(nearer.ideas) in (None, "finance") and "timing" not in nearer.ideas:
            return "finance", WORDED
    after = cues.cue_after(passage.text[match.end() :], _TELLING)
    if after and _term(after.ideas) and passage.in_eoi | (not passage.is_prose):
        if not re.match(r" ?:", passage.text[match.end() + after.end :]):
            return _term(after.ideas), WORDED
    from_registration = (
        re.match(r"[^.;]{0,50}regist", passage.text[match.end() :]) and match.re is not DATE
    )
    is_plain = not (
        cue or passage.entry.ideas & (_VETOES | {"finance"}) or passage.is_conditional(at)
    )
    if from_registration and is_plain and passage.item.is_particular and len(lead.split()) < 6:
        return "settlement", PLACED  # little else is counted from there
    term, trust = _term(cue.ideas), cues.trust_in_cue(cue, passage, at)
    if passage.is_prose and not passage.in_eoi and not passage.is_conditional(at):
        subject = _SETTLES.search(lead)
        if subject and len(lead[subject.end() :].split()) <= 12 and term in (None, "settlement"):
            return "settlement", WORDED
        if term == "settlement" and not passage.overrides:
            return term, HINT
    return term, trust


def _by_label(passage: Passage) -> tuple[str | None, float]:
    entry = passage.entry
    label = entry.label
    if label.field:
        term = label.field.partition("_")[0]
        return (term, 0.98) if f"{term}_date" in _DATES else (None, 0.0)
    # What a period runs from is no part of what it is for.
    ideas = ideas_in(re.split(r"\b(?:after|from)\b", label.text)[0]) & label.ideas
    if "settlement" in ideas and re.search(r"possession|transfer|title", label.text, re.IGNORECASE):
        ideas -= {"timing", "title", "fee"}
    if (
        re.search(r"\b(?:made|signed|dated) on\W*$|^dated\W*$", label.text, re.I)
        and not passage.in_eoi
    ):
        return "contract", WORDED
    if ideas == {"due", "date"} and not passage.in_eoi and not entry.heading.topics:
        return "settlement", PLACED
    if "broker" in ideas and re.search(r"how long|days|time", label.text, re.IGNORECASE):
        return "finance", PLACED
    if term := _term(ideas):
        return term, cues.trust_in_label(label)
    if ideas <= {"date", "days", "due", "period", "heading"} and not label.unknown:
        outer = [
            *entry.labels[1:],
            *(each.label for each in entry.scopes[:1] if each.is_heading or label.text),
        ]
        says_when = ideas - {"date", "heading"} or not passage.in_eoi or not label.text
        if says_when and outer and len(outer[0].topics) == 1 and (term := _term(outer[0].ideas)):
            return term, PLACED
    return None, 0.0


def _term(ideas: Ideas) -> str | None:
    if {"finance", "settlement"} <= ideas:
        return None
    vetoes = _VETOES - {"timing", "plan", "title"} if "sunset" in ideas else _VETOES
    field = cues.best_field(ideas, _DATES + _PERIODS, vetoes)
    return field.partition("_")[0] if field else None


def _date(text: str) -> date | None:
    try:
        return parse_date(text)
    except ValueError:
        return None


def _days(match: re.Match[str]) -> int | None:
    """None where the words and the figure disagree."""
    spelled = match["words"] or match["after"] or match["alone"]
    counts = {int(match["figure"])} if match["figure"] else set()
    counts |= {patterns.number_in_words(spelled) or 0} if spelled else set()
    if len(counts) > 1:
        return None
    return counts.pop() * (7 if match["span"].lower().startswith("week") else 1)


def _unit(match: re.Match[str]) -> str | None:
    unit = (match["unit"] or "").lower()
    if unit.startswith(("bus", "working")):
        return "business"
    return "calendar" if unit == "calendar" or match["span"].lower().startswith("week") else None


def _event(trail: str) -> str | None:
    start = re.match(r"\W*(?:after|from|of|following|post)\b([^.;]*)", trail, re.IGNORECASE)
    words = re.split(r"\b(?:or|and|whichever|to obtain|to get|for)\b", start[1])[0] if start else ""
    return next((event for event, cue in _EVENTS if re.search(cue, words, re.IGNORECASE)), None)


def _with_alternatives(found: list[Statement], passage: Passage) -> list[Statement]:
    """ "The later of" two periods is one term, and no contradiction."""
    periods = [each for each in found if each.field == "settlement_days" and each.value]
    choice = re.search(r"later|earlier", passage.text)
    if len(periods) != 2 or not choice:
        return found
    main, other = sorted(periods, key=lambda each: each.event != REGISTRATION)
    starts = [each.event or CONTRACT_DATE for each in (main, other)]
    event = f"{starts[0]} or, if {choice[0]}, {other.value} days from {starts[1]}"
    return [replace(main, event=event), *(each for each in found if each not in periods)]
