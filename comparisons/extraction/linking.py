"""Telling whose a detail is from what it says, where no label does.

An email carries its owner's name and their firm's; a law firm's name says what it is. And the
other document has already named the parties, which shows who is who, though never how they are
spelled here.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from comparisons.extraction import patterns
from comparisons.extraction.mentions import Detail, Mention
from comparisons.extraction.roles import MAIL_HEADER, Role
from comparisons.extraction.statements import HINT, PLACED
from comparisons.fields import Particulars
from comparisons.fields.names import fold, name_key, without_accents
from comparisons.fields.purchasers import purchasers_in

_LAW_FIRM = re.compile(r"\b(?:legal|law|lawyers?|solicitors?|conveyanc\w+|settlements)\b", re.I)
_COMMON_WORDS = {"the", "and", "property", "group", "legal", "law", "pty", "ltd", "real", "estate"}
_NAME_PARTS = (Detail.GIVEN, Detail.MIDDLE, Detail.FAMILY)
_STANDS_BY = re.compile(
    r"guarant|witness|nominee|director|vendor|seller|occup|tenant|contact", re.IGNORECASE
)
_SAME_PARTY = 85
_SAME_FIRM = 75


@dataclass(frozen=True)
class Cast:
    """The parties, as the other document names them."""

    people: tuple[str, ...] = ()
    entity: str = ""
    vendor: str = ""
    firm: str = ""
    solicitor: str = ""

    @classmethod
    def of(cls, particulars: Particulars) -> "Cast":
        named = ("purchaser_entity", "vendor_name", "solicitor_firm", "solicitor_name")
        people = tuple(each.name for each in purchasers_in(particulars) if each.name)
        return cls(people, *(particulars.value(name) or "" for name in named))


def link(mentions: Sequence[Mention], cast: Cast) -> list[Mention]:
    emails = [each.text for each in mentions if each.detail is Detail.EMAIL]
    linked = _Links([_as_firm(each, emails) for each in mentions])
    linked.firms_are_not_parties()
    linked.recast(Role.PURCHASER, [*cast.people, cast.entity])
    linked.recast(Role.SOLICITOR, [cast.firm])
    linked.find_solicitor(cast)
    linked.find_purchasers(cast)
    linked.claim(Role.VENDOR, lambda each: _is_like(each, cast.vendor), only_if_absent=True)
    return [
        replace(each, is_expected=any(_is_like(each, name) for name in cast.people))
        for each in linked.mentions
    ]


def _as_firm(mention: Mention, emails: list[str]) -> Mention:
    """Two words may be a person or a firm: Law is a surname, and a firm may be two surnames."""
    name = mention.name
    if mention.detail is not Detail.NAME or name is None or not name.is_person:
        return mention
    is_domain = any(f"@{name_key(name.text)}." in email.lower() for email in emails)
    is_practice = name.family.lower() == "law" and mention.role in (Role.SOLICITOR, Role.OTHER)
    return (
        replace(mention, name=replace(name, given="", family=""))
        if is_domain or is_practice
        else mention
    )


def owns(name: str, email: str) -> int:
    """How much of the name is in the email: the given name counts for more than the family's."""
    local = re.sub(r"[^a-z]", "", email.partition("@")[0].lower())
    words = re.findall(r"[a-z]+", without_accents(fold(name)).replace("'", ""))
    if len(words) < 2:
        return 0
    has_given = len(words[0]) > 2 and words[0] in local
    has_family = len(words[-1]) > 2 and words[-1] in local
    has_initial = has_family and local.replace(words[-1], "")[:1] == words[0][0]
    return 2 * (has_given or has_initial) + has_family


def _works_at(email: str, firm: str) -> bool:
    domain = email.partition("@")[2].lower().partition(".")[0].replace("-", "")
    words = [word for word in re.findall(r"[a-z]+", fold(firm)) if word not in _COMMON_WORDS]
    return bool(words) and len(words[0]) > 2 and words[0] in domain


def _is_like(mention: Mention, name: str) -> bool:
    if mention.detail is not Detail.NAME or not name or " " not in mention.text:
        return False
    if _is_person(mention) and not patterns.ORGANISATION.search(name):
        return fuzz.token_set_ratio(fold(mention.text), fold(name)) >= _SAME_PARTY
    return fuzz.ratio(fold(mention.text), fold(name)) >= _SAME_FIRM


def _is_law_firm(mention: Mention) -> bool:
    name = mention.name
    is_firm = mention.detail is Detail.NAME and name and name.is_organisation
    return bool(is_firm and _LAW_FIRM.search(mention.text) and " " in mention.text)


def _is_person(mention: Mention) -> bool:
    return mention.detail is Detail.NAME and bool(mention.name and mention.name.is_person)


def _is_loose(mention: Mention) -> bool:
    return mention.passage.item.is_particular and (mention.role is None or mention.trust <= HINT)


class _Links:
    def __init__(self, mentions: list[Mention]) -> None:
        self.mentions = mentions

    def sure(self, role: Role, test: Callable[[Mention], bool]) -> list[Mention]:
        return [
            each for each in self.mentions if each.role is role and each.trust > HINT and test(each)
        ]

    def give(self, role: Role, test: Callable[[Mention], object]) -> None:
        self.mentions = [
            replace(each, role=role, trust=max(each.trust, PLACED)) if test(each) else each
            for each in self.mentions
        ]

    def claim(
        self, role: Role, test: Callable[[Mention], object], *, only_if_absent: bool = False
    ) -> None:
        """Gives a role to what has none, unless the same words have another role elsewhere."""
        if only_if_absent and self.sure(role, lambda each: each.detail is Detail.NAME):
            return
        taken = {
            each.text
            for each in self.mentions
            if not _is_loose(each) and each.role not in (role, None)
        }
        self.give(role, lambda each: _is_loose(each) and each.text not in taken and test(each))

    def firms_are_not_parties(self) -> None:
        """ "For the purchaser: Ngo Legal" names whoever acts for them."""
        for party, adviser in ((Role.PURCHASER, Role.SOLICITOR), (Role.VENDOR, Role.OTHER)):
            for firm in self.sure(party, _is_law_firm):
                if not re.search(r"\b(?:atf|trust)", firm.text, re.IGNORECASE):
                    after = [each for each in self._following(firm) if each.role is party]
                    self.give(adviser, after.__contains__)

    def recast(self, role: Role, names: list[str]) -> None:
        """With nobody in a role, a label that we took for another party's was misunderstood."""
        if self.sure(role, lambda each: each.detail in (Detail.NAME, *_NAME_PARTS)):
            return
        for first in self.mentions:
            is_named = any(_is_like(first, name) for name in names)
            if (
                is_named
                and first.role
                and first.passage.item.is_particular
                and not _STANDS_BY.search(first.passage.entry.label.text)
            ):
                after = [each for each in self._following(first) if each.role is first.role]
                self.give(role, after.__contains__)
                return

    def _following(self, first: Mention) -> list[Mention]:
        """A name, and what is beside or below it in its entry."""
        item, start = first.passage.item, first.place.box[1]
        return [
            each
            for each in self.mentions
            if each.passage.item is item and each.place.box[1] >= start - 2
        ]

    def find_solicitor(self, cast: Cast) -> None:
        if not self.sure(Role.SOLICITOR, _is_organisation):
            self.claim(Role.SOLICITOR, lambda each: _is_like(each, cast.firm))
        if not self.sure(Role.SOLICITOR, _is_organisation):
            # An EOI seldom names the vendor's solicitor, and says so when it does.
            firms = {
                each.text
                for each in self.mentions
                if _is_loose(each) and _is_law_firm(each) and each.passage.in_eoi
            }
            self.claim(Role.SOLICITOR, lambda each: len(firms) == 1 and each.text in firms)
        firms = {each.text for each in self.sure(Role.SOLICITOR, _is_organisation)} or {cast.firm}

        def is_theirs(each: Mention) -> bool:
            return each.detail is Detail.EMAIL and any(_works_at(each.text, firm) for firm in firms)

        self.claim(Role.SOLICITOR, is_theirs)
        if not self.sure(Role.SOLICITOR, lambda each: each.detail is Detail.EMAIL):
            self.give(Role.SOLICITOR, is_theirs)
        emails = [
            each.text
            for each in self.sure(Role.SOLICITOR, lambda each: each.detail is Detail.EMAIL)
        ]
        if not self.sure(Role.SOLICITOR, _is_person):
            self.claim(
                Role.SOLICITOR,
                lambda each: (
                    _is_person(each)
                    and (
                        _is_like(each, cast.solicitor)
                        or any(owns(each.text, email) > 1 for email in emails)
                    )
                ),
            )
        if not self.sure(Role.SOLICITOR, _is_person):
            self.give(
                Role.SOLICITOR,
                lambda each: (
                    _is_person(each) and any(owns(each.text, email) > 1 for email in emails)
                ),
            )
        self._spread(Role.SOLICITOR)

    def find_purchasers(self, cast: Cast) -> None:
        has_entity = self.sure(Role.PURCHASER, _is_organisation)
        if not has_entity and not self.sure(Role.PURCHASER, _is_person):
            self.claim(
                Role.PURCHASER, lambda each: _is_organisation(each) and _is_like(each, cast.entity)
            )
        if self.sure(Role.PURCHASER, _is_organisation):
            return
        firms = [
            each.text
            for each in self.mentions
            if each.detail is Detail.NAME and each.role is not Role.PURCHASER
        ]
        firms.append(cast.firm)
        private = [
            each.text
            for each in self.mentions
            if each.detail is Detail.EMAIL and (_is_loose(each) or each.role is Role.PURCHASER)
            if not any(_works_at(each.text, firm) for firm in firms)
            if not re.search(r"@.*(?:law|legal|convey|solicit|settle|realty|propert)", each.text)
        ]
        self.claim(Role.PURCHASER, lambda each: each.passage.in_eoi and each.detail in _NAME_PARTS)
        known = [each.text for each in self.sure(Role.PURCHASER, _is_person)]

        senders = [
            each.text
            for each in self.mentions
            if MAIL_HEADER.fullmatch(each.passage.entry.label.text)
        ]

        def is_buying(each: Mention) -> bool:
            if not _is_person(each) or any(_is_like(each, name) for name in known):
                return False
            has_email = each.passage.in_eoi and any(owns(each.text, email) > 1 for email in private)
            has_email = has_email and not any(_is_like(each, name) for name in senders)
            return has_email or any(_is_like(each, name) for name in cast.people)

        self.claim(Role.PURCHASER, is_buying)
        # Placed under the wrong heading, but named by the other document and by their own email.
        self.give(
            Role.PURCHASER,
            lambda each: (
                each.trust <= PLACED
                and is_buying(each)
                and any(_is_like(each, name) for name in cast.people)
                and any(owns(each.text, email) > 1 for email in private)
            ),
        )
        found = [each for each in self.sure(Role.PURCHASER, _is_person) if each.text not in known]
        self.claim(
            Role.PURCHASER,
            lambda each: _is_person(each) and any(_listed_with(each, other) for other in found),
        )
        names = [each.text for each in self.sure(Role.PURCHASER, _is_person)]
        self.claim(
            Role.PURCHASER,
            lambda each: each.text in private and any(owns(name, each.text) for name in names),
        )
        emails = (each.text for each in self.mentions if each.detail is Detail.EMAIL)
        personal = {each for each in emails if not any(_works_at(each, firm) for firm in firms)}
        self.give(
            Role.PURCHASER,
            lambda each: each.text in personal and any(owns(name, each.text) > 2 for name in names),
        )
        called = {fold(name).split()[0] for name in names}
        self.give(
            Role.PURCHASER,
            lambda each: (
                each.detail is not Detail.NAME and each.name and fold(each.name.text) in called
            ),
        )
        self._spread(Role.PURCHASER)

    def _spread(self, role: Role) -> None:
        """A phone number goes with the email or name that it is printed next to."""
        placed = set(self.sure(role, lambda each: each.detail is not Detail.PHONE))
        beside = set()
        for before, each, after in zip(
            [None, *self.mentions], self.mentions, [*self.mentions[1:], None], strict=False
        ):
            is_free = each.detail is Detail.PHONE or (
                each.detail is Detail.EMAIL and role is Role.SOLICITOR
            )
            if is_free and _is_loose(each) and each.role is not Role.OTHER:
                neighbours = [other for other in (before, after) if other and _adjoins(each, other)]
                if each.detail is Detail.EMAIL and each.passage.entry.labels:
                    continue
                in_entry = [
                    other for other in neighbours if other.passage.item is each.passage.item
                ]
                if any(
                    other in placed
                    for other in (in_entry or neighbours)[: 1 if not in_entry else 2]
                ):
                    beside.add(each)
                    placed.add(each)
        self.give(role, beside.__contains__)


def _is_organisation(mention: Mention) -> bool:
    return mention.detail is Detail.NAME and bool(mention.name and mention.name.is_organisation)


def _listed_with(first: Mention, second: Mention) -> bool:
    """Two names in one list, or under the same label."""
    if first.passage is not second.passage:
        label = first.passage.entry.label.text
        return (
            bool(label)
            and label == second.passage.entry.label.text
            and not first.passage.entry.scopes[:1] != second.passage.entry.scopes[:1]
        )
    start, end = sorted((first.span, second.span))
    between = first.passage.text[start[1] : end[0]]
    return bool(re.fullmatch(r"[\s,;&]*(?:and )?(?:(?:Mrs?|Ms|Dr)\.? )?", between, re.IGNORECASE))


def _adjoins(first: Mention, second: Mention) -> bool:
    if first.passage.item is second.passage.item:
        return not first.passage.is_prose or first.passage is second.passage
    a, b = first.place, second.place
    gap = max(a.box[1] - b.box[3], b.box[1] - a.box[3])
    return first.passage.item.leaf is second.passage.item.leaf and gap < 2.5 * a.line_height
