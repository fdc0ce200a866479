"""Whose details these are."""

import re
from enum import Enum, auto
from typing import NamedTuple

from comparisons.extraction.labels import Label
from comparisons.extraction.passages import Item
from comparisons.fields import Paper


class Role(Enum):
    PURCHASER = auto()
    SOLICITOR = auto()  # the purchaser's
    OFFICER = auto()  # a purchasing entity's director or contact
    VENDOR = auto()
    DEVELOPER = auto()  # usually the vendor, but not always
    OTHER = auto()


class _Layer(NamedTuple):
    """A label that bears on an entry: one of its own, or one above it."""

    label: Label
    is_heading: bool


MAIL_HEADER = re.compile(r"(?:from|to|cc|bcc|sent|reply-to)\W*", re.IGNORECASE)
_SPEAKER = re.compile(r"(?:and )?(?:i|we)\W*", re.IGNORECASE)
_ASKS_READER = re.compile(
    r"\byour? (?:\w+ ){0,2}(?:names?|e-?mail|mobile|phone)|(?:reach|contact) you", re.IGNORECASE
)
_ADVISERS = re.compile(r"(?:solicitor|lawyer|conveyancer|representative|agent)s\b", re.IGNORECASE)
_FOR_PARTY = re.compile(r"\W*for\b", re.IGNORECASE)
_SUBHEADING_IDEAS = frozenset({"contact", "name", "heading", "entity", "phone"})
_MOST_TOPICS_PASSED = 2
"""After more labels about other things than this, a party's label no longer applies."""


def side_in(ideas: frozenset[str], paper: Paper) -> Role | None:
    """The party that these ideas name, leaving aside anyone who acts for them."""
    is_buyer = "purchaser" in ideas or ("owner" in ideas and paper is Paper.BUILDING_CONTRACT)
    is_seller = "vendor" in ideas or ("owner" in ideas and not is_buyer and paper is not Paper.EOI)
    if is_buyer != is_seller:
        return Role.PURCHASER if is_buyer else Role.VENDOR
    if "developer" in ideas:
        return Role.DEVELOPER
    if "owner" in ideas and not is_buyer:
        return Role.VENDOR
    return Role.OTHER if is_buyer or "builder" in ideas else None


def role_in(ideas: frozenset[str], paper: Paper, side: Role | None = None) -> Role | None:
    """`side` is whom a solicitor acts for, where the ideas do not say."""
    if ideas & {"agent", "broker", "outsider"}:
        return Role.OTHER
    own_side = side_in(ideas, paper)
    if "solicitor" in ideas:
        return Role.SOLICITOR if (own_side or side) in (Role.PURCHASER, None) else Role.OTHER
    if "director" in ideas:
        return Role.OFFICER if (own_side or side) in (Role.PURCHASER, None) else Role.OTHER
    return own_side


def owner_of(item: Item) -> tuple[Role | None, Label | None]:
    """Whose an entry is, by its labels and then by those above it, and the label that says so."""
    entry, paper = item.entry, item.leaf.paper
    label = entry.label
    if label.text.lower() == "between" and paper is Paper.CONTRACT:
        return Role.DEVELOPER, label  # the seller comes first, unless the paper says not
    follows_vendor = entry.scopes and "vendor" in entry.scopes[0].label.ideas
    if label.text.lower() == "to" and follows_vendor:
        return Role.PURCHASER, label
    if MAIL_HEADER.fullmatch(label.text):
        return None, None
    if _addresses_purchaser(label, paper):
        return Role.PURCHASER, label
    return _nearest_owner(item)


def _addresses_purchaser(label: Label, paper: Paper) -> bool:
    if paper is Paper.EOI and _SPEAKER.fullmatch(label.text):
        return True
    return bool(_ASKS_READER.search(label.text)) and not label.parties and "firm" not in label.ideas


def _layers(item: Item) -> list[_Layer]:
    """Nearest first. A column's header yields to any party named in the rows between."""
    above = [_Layer(scope.label, scope.is_heading) for scope in item.entry.scopes]
    own = [label for label in item.entry.labels if all(label is not each.label for each in above)]
    return [_Layer(label, is_heading=False) for label in own] + above


def _nearest_owner(item: Item) -> tuple[Role | None, Label | None]:
    layers = _layers(item)
    topics_passed = 0
    for index, (label, is_heading) in enumerate(layers):
        if label.parties:
            if not item.entry.labels and not is_heading:
                break  # loose text is no part of the row above it
            outer = layers[index + 1 :]
            ideas = label.ideas | _acting(label, item.entry.labels, outer)
            return role_in(ideas, item.leaf.paper, _side_acted_for(label, item, outer)), label
        topics_passed += bool(label.topics)
        if topics_passed > _MOST_TOPICS_PASSED:
            break
        if is_heading and label.ideas - _SUBHEADING_IDEAS:
            return (Role.OTHER, label) if "finance" in label.topics else (None, None)
        if is_heading and label.unknown:
            break
    return None, None


def _acting(label: Label, own: tuple[Label, ...], outer: list[_Layer]) -> frozenset[str]:
    """Under "Solicitors", a row or column headed "Vendor" is the vendor's solicitor."""
    if not label.parties <= {"purchaser", "vendor"}:
        return frozenset()
    heading = next((each for each, is_heading in outer if is_heading and each.parties), None)
    crossing = [each for each in own if each is not label]
    for other in filter(None, [*crossing, heading]):
        names_adviser = other.parties and other.parties <= {"solicitor", "agent"}
        is_list = other in crossing or _FOR_PARTY.match(label.text)
        heads_several = label in own and _ADVISERS.search(other.text)
        if names_adviser and (is_list or heads_several):
            return other.parties
    return frozenset()


def _side_acted_for(label: Label, item: Item, outer: list[_Layer]) -> Role | None:
    paper = item.leaf.paper
    if re.search(r"\b(?:your|you|my)\b", label.text, re.IGNORECASE):
        return Role.PURCHASER
    if re.search(r"\b(?:our|us)\b", label.text, re.IGNORECASE) and paper is not Paper.EOI:
        return Role.VENDOR
    is_heading = any(each.label is label and each.is_heading for each in item.entry.scopes)
    if paper is Paper.EOI and is_heading:
        return None
    for other, other_is_heading in outer:
        side = side_in(other.ideas, paper)
        # An EOI seldom names the vendor's solicitor, and says so when it does.
        if side and (paper is not Paper.EOI or other_is_heading or other in item.entry.labels):
            return side
        if other_is_heading and paper is Paper.EOI:
            break
    return None if paper is Paper.EOI else Role.OTHER
