"""Whose details these are."""

import re
from enum import Enum, auto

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


MAIL_HEADER = re.compile(r"(?:from|to|cc|bcc|sent|reply-to)\W*", re.IGNORECASE)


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
    if entry.label.text.lower() == "between" and paper is Paper.CONTRACT:
        return Role.DEVELOPER, entry.label  # the seller comes first, unless the paper says not
    follows_vendor = entry.scopes and "vendor" in entry.scopes[0].label.ideas
    if entry.label.text.lower() == "to" and follows_vendor:
        return Role.PURCHASER, entry.label
    if MAIL_HEADER.fullmatch(entry.label.text):
        return None, None
    # A column's header yields to any party named in the rows between.
    above = [(scope.label, scope.is_heading) for scope in entry.scopes]
    layers = [
        (label, False) for label in entry.labels if all(label is not each for each, _ in above)
    ]
    layers += above
    if paper is Paper.EOI and re.fullmatch(r"(?:and )?(?:i|we)\W*", entry.label.text, re.I):
        return Role.PURCHASER, entry.label
    asks_you = re.search(
        r"\byour? (?:\w+ ){0,2}(?:names?|e-?mail|mobile|phone)|(?:reach|contact) you",
        entry.label.text,
        re.I,
    )
    if asks_you and not entry.label.parties and "firm" not in entry.label.ideas:
        return Role.PURCHASER, entry.label
    topics_passed = 0
    for index, (label, is_heading) in enumerate(layers):
        if not label.parties:
            topics_passed += bool(label.topics)
            if topics_passed > 2:
                return None, None
            if is_heading and label.ideas - {"contact", "name", "heading", "entity", "phone"}:
                return (Role.OTHER, label) if "finance" in label.topics else (None, None)
            if is_heading and label.unknown:
                return None, None
            continue
        if not entry.labels and not is_heading:
            return None, None  # loose text is no part of the row above it
        outer = layers[index + 1 :]
        ideas = label.ideas | _acting(label, entry.labels, outer)
        return role_in(ideas, paper, _side_acted_for(label, item, outer)), label
    return None, None


def _acting(
    label: Label, own: tuple[Label, ...], outer: list[tuple[Label, bool]]
) -> frozenset[str]:
    """Under "Solicitors", a row or column headed "Vendor" is the vendor's solicitor."""
    if not label.parties <= {"purchaser", "vendor"}:
        return frozenset()
    heading = next((each for each, is_heading in outer if is_heading and each.parties), None)
    crossing = [each for each in own if each is not label]
    for other in filter(None, [*crossing, heading]):
        is_list = other in crossing or re.match(r"\W*for\b", label.text, re.IGNORECASE)
        is_plural = re.search(
            r"(?:solicitor|lawyer|conveyancer|representative|agent)s\b", other.text, re.I
        )
        if (
            other.parties
            and other.parties <= {"solicitor", "agent"}
            and (is_list or (is_plural and label in own))
        ):
            return other.parties
    return frozenset()


def _side_acted_for(label: Label, item: Item, outer: list[tuple[Label, bool]]) -> Role | None:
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
