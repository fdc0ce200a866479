"""How two or more purchasers will hold the land."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from comparisons.extraction.mentions import SHARE, Detail
from comparisons.extraction.names import find_names
from comparisons.extraction.passages import Item, Passage, Zone
from comparisons.extraction.phrases import Phrase
from comparisons.extraction.readers.people import Person
from comparisons.extraction.statements import (
    HINT,
    LABELLED,
    UNSURE,
    WORDED,
    Force,
    Statement,
    state,
)
from comparisons.fields.shares import IN_COMMON, JOINT, write_shares

FIELD = "tenancy_split"

_JOINT = re.compile(
    r"\bjoint (?:tenan\w+|proprietors|owners\b)|\b(?:hold|own|buy)\w* (?:\w+ ){0,3}jointly\b(?! and sev)",
    re.I,
)
_IN_COMMON = re.compile(r"\bin common\b|\bTIC\b", re.IGNORECASE)
_EQUAL = re.compile(r"\bequal(?:ly| shares)\b|\bhalf each\b", re.IGNORECASE)
_SPLIT = re.compile(r"(?<![\d/$.])\d\d?(?:\.\d+)?%?(?: ?[/:-] ?\d\d?(?:\.\d+)?%?)+(?![\d/])")
_IN_WORDS = {"one": 1, "two": 2, "three": 3, "half": 2, "third": 3, "quarter": 4}


def read_tenancy(items: Sequence[Item], people: list[Person]) -> Iterator[Statement]:
    stated = [
        statement
        for item in items
        if item.zone is not Zone.GENERAL
        for statement in _worded(item, max(len(people), 2))
    ]
    if len(people) < 2:
        # Either the words are idle, or a purchaser has been missed.
        yield from (replace(each, force=Force.PASSING, confidence=HINT) for each in stated)
        return
    stated += _from_shares(people)
    has_shares = any(each.value not in (JOINT, IN_COMMON, None) for each in stated)
    yield from (each for each in stated if not (has_shares and each.value == IN_COMMON))


def _from_shares(people: list[Person]) -> Iterator[Statement]:
    held = [[each for each in person.details if each.detail is Detail.SHARE] for person in people]
    # Each round of shares is one statement, so that a later condition can differ from the first.
    for mentions in zip(*held, strict=False):
        shares = [_percentage(each.text) for each in mentions]
        statement = mentions[0].states(FIELD, write_shares(shares))
        same_page = [m for m in mentions if m.passage.item.leaf is statement.item.leaf]
        place = Phrase.join([each.place for each in same_page], " ")
        quotes = dict.fromkeys(each.states(FIELD).quote for each in mentions)
        doubt = None if abs(sum(shares) - 100) <= 1 else "The shares do not add up to the whole."
        yield replace(statement, place=place, quote="; ".join(quotes), doubt=doubt)


def _percentage(text: str) -> Fraction:
    if words := re.fullmatch(r"([a-z]+)[ -]([a-z]+?)s?", text.lower()):
        return Fraction(100 * _IN_WORDS[words[1]], _IN_WORDS[words[2]])
    figures = [Fraction(each) for each in re.findall(r"\d+(?:\.\d+)?", text)]
    return 100 * figures[0] / figures[1] if len(figures) > 1 else figures[0]


def _worded(item: Item, count: int) -> Iterator[Statement]:
    entry = item.entry
    is_asked = "share" in entry.ideas or entry.label.field == FIELD
    offered = [each for each in item.passages if _JOINT.search(each.text)]
    if offered and offered[0].ticked is False and not any(each.ticked for each in item.passages):
        # On the NSW form, the option in capitals applies if none is ticked.
        if offered[0].text[:5].isupper() and any(not each.text.isupper() for each in item.passages):
            yield state(FIELD, JOINT, WORDED, offered[0], force=Force.IMPLIED)
    for passage in item.passages:
        if passage.ticked is not False:
            yield from _in_passage(passage, count, is_asked=is_asked)


def _in_passage(passage: Passage, count: int, *, is_asked: bool) -> Iterator[Statement]:
    text = passage.text
    is_answer = is_asked or passage.ticked or not passage.is_prose
    joint = _JOINT.search(text) or (
        re.match(r"(?:as )?joint(?:ly\b|\b.{0,12}$)", text, re.I | re.M) if is_answer else None
    )
    common = _IN_COMMON.search(text)
    is_asked = is_asked or bool(_IN_COMMON.search(passage.entry.label.text))
    found = joint or common
    if found and (passage.is_conditional(found.start()) or re.search(r"\bunless\b", text)):
        return
    trust = LABELLED if is_asked or passage.ticked else WORDED
    split = _SPLIT.search(text) if is_asked or common or "split" in text.lower() else None
    shares = [Fraction(each) for each in re.findall(r"[\d.]+", split[0] if split else "")]
    if (
        not split
        and (is_asked or common)
        and not any(each.is_person for each in find_names(text) if not each.could_be_wording)
    ):
        shares = [_percentage(each[0]) for each in SHARE.finditer(text)]
    if joint and common and not re.search(r"\b(?:not|instead|rather)\b", text):
        yield replace(state(FIELD, None, UNSURE, passage), doubt="Both ways of holding are shown.")
    elif joint and not (common and common.start() < joint.start()):
        yield state(FIELD, JOINT, trust, passage, joint.span())
    elif len(shares) == count and abs(sum(shares) - 100) <= 1:
        yield state(FIELD, write_shares(shares), trust, passage, split.span() if split else None)
    elif (common or is_asked) and _EQUAL.search(text):
        yield state(FIELD, write_shares([Fraction(100, count)] * count), trust, passage)
    elif common:
        yield state(FIELD, IN_COMMON, trust, passage, common.span())
