"""The people who are buying: one roll, from every place that names them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from rapidfuzz import fuzz

from comparisons.extraction.mentions import Detail, Mention
from comparisons.extraction.passages import Leaf
from comparisons.extraction.roles import Role
from comparisons.extraction.statements import HINT, LABELLED, WORDED
from comparisons.fields.names import fold, name_key

_ALIKE = 80


@dataclass(frozen=True)
class Naming:
    """One place where a person is named."""

    given: str
    family: str
    given_at: Mention
    family_at: Mention

    @property
    def full(self) -> str:
        return f"{self.given} {self.family}".strip()

    def is_short_for(self, other: "Naming") -> bool:
        return set(fold(self.full).split()) <= set(fold(other.full).split())


@dataclass(eq=False)
class Person:
    namings: list[Naming]
    """The first is the most formal."""
    doubt: str | None = None
    details: list[Mention] = field(default_factory=list)

    @property
    def anchor(self) -> Mention:
        return self.namings[0].given_at

    def answers_to(self, name: str) -> bool:
        words = set(fold(name).split())
        return any(words <= set(fold(naming.full).split()) for naming in self.namings)


def find_people(mentions: Sequence[Mention]) -> list[Person]:
    listings = _listings([each for each in mentions if each.role is Role.PURCHASER])
    if not listings:
        return []
    main = max(listings, key=_formality)
    people = [Person([naming]) for naming in main]
    for listing in listings:
        if listing is not main:
            _reconcile(people, listing, main)
    order = {mention: index for index, mention in enumerate(mentions)}
    if all(person.anchor.number for person in people):
        return sorted(people, key=lambda person: person.anchor.number or 0)
    return sorted(people, key=lambda person: order[person.anchor])


def _listings(mentions: list[Mention]) -> list[list[Naming]]:
    """The purchasers as each page lists them. Its sentences are a listing apart from its form."""
    groups: dict[tuple[Leaf, bool], list[Mention]] = {}
    for mention in mentions:
        if mention.trust > HINT:
            in_sentence = _is_in_sentence(mention)
            groups.setdefault((mention.passage.item.leaf, in_sentence), []).append(mention)
    listings = []
    for group in groups.values():
        namings = {name_key(naming.full): naming for naming in reversed(list(_namings(group)))}
        ordered = sorted(namings.values(), key=lambda naming: group.index(naming.given_at))
        listings += _by_trust(ordered)
    return listings


def _is_in_sentence(mention: Mention) -> bool:
    entry = mention.passage.entry
    is_answer = entry.label.parties and mention.passage.is_first
    return mention.passage.is_prose and not is_answer


def _by_trust(namings: list[Naming]) -> list[list[Naming]]:
    """What merely sits under a heading is a listing apart from what is labelled."""
    labelled = [each for each in namings if each.given_at.trust >= LABELLED]
    rest = [each for each in namings if each not in labelled]
    numbered = [each for each in rest if each.given_at.number]
    parts = (labelled + numbered, [each for each in rest if each not in numbered])
    return [part for part in parts if part]


def _namings(mentions: list[Mention]) -> Iterator[Naming]:
    given, middle, family = (
        [each for each in mentions if each.detail is detail]
        for detail in (Detail.GIVEN, Detail.MIDDLE, Detail.FAMILY)
    )
    if not given:
        given, middle = middle, []  # "Surname" and "Other names"
    if len(family) == 1 and len({each.passage for each in given}) == 1:
        family *= len(given) or 1
    for first, last in zip_longest(given, family):
        others = [each.text for each in middle if first and _nearest_before(each, given) is first]
        names = " ".join([first.text, *others]) if first else ""
        yield Naming(names, last.text if last else "", first or last, last or first)
    for mention in mentions:
        name = mention.name
        # Where purchasers have numbered or two-part entries, a "contact" is someone else's.
        is_contact = "contact" in mention.passage.entry.label.ideas or re.match(
            "speak|attn|attention", mention.passage.text
        )
        is_contact = is_contact and not mention.passage.entry.label.parties
        if mention.detail is Detail.NAME and name and name.is_person and not is_contact:
            yield Naming(name.given, name.family, mention, mention)


def _nearest_before(middle: Mention, given: list[Mention]) -> Mention:
    def distance(first: Mention) -> tuple[bool, float]:
        a, b = first.place.box, middle.place.box
        down = b[1] - a[1]
        return first.number != middle.number, abs(b[0] - a[0]) / 10 + (down if down > -3 else 999)

    return min(given, key=distance)


def _formality(listing: list[Naming]) -> tuple[bool, bool, float, int, int]:
    first = listing[0].given_at
    is_for_land = first.passage.item.leaf.paper.value != "building contract"
    words = sum(len(naming.full.split()) for naming in listing)
    return is_for_land, not _is_in_sentence(first), first.trust, len(listing), words


def _reconcile(people: list[Person], listing: list[Naming], main: list[Naming]) -> None:
    here, there = listing[0].given_at, main[0].given_at
    leaf, main_leaf = here.passage.item.leaf, there.passage.item.leaf
    is_formal = here.trust >= there.trust or leaf.paper is not main_leaf.paper
    is_formal = is_formal and (not _is_in_sentence(here) or _is_in_sentence(there))
    unmatched = list(people)
    strangers = []
    for naming in sorted(listing, key=lambda each: -max(_likeness(each, p) for p in people)):
        person = max(unmatched, key=lambda each: _likeness(naming, each), default=None)
        if person is None or _likeness(naming, person) < _ALIKE:
            strangers.append(naming)
            continue
        unmatched.remove(person)
        in_passing = not is_formal or here.passage.in_eoi
        if not (in_passing and naming.is_short_for(person.namings[0])):
            person.namings.append(naming)
    # A list may run over the page; anything else that names other people is a second story.
    is_next_page = (
        leaf.file == main_leaf.file and abs((leaf.number or 0) - (main_leaf.number or 0)) <= 1
    )
    runs_on = leaf is main_leaf or (is_next_page and len(strangers) == len(listing))
    is_same_form = leaf is main_leaf and not _is_in_sentence(here) and here.trust >= WORDED
    for naming in strangers:
        is_asked_for = "purchaser" in naming.given_at.passage.entry.label.parties
        is_expected = (naming.given_at.is_expected or is_asked_for) and leaf is main_leaf
        if is_expected or ((is_formal or is_same_form) and runs_on and not here.passage.overrides):
            people.append(Person([naming]))
        elif is_formal or is_same_form or here.passage.overrides:
            people.append(Person([naming], _only_in(naming, here, there)))
    if (
        is_formal
        and leaf is not main_leaf
        and not runs_on
        and not here.number
        and not here.passage.in_eoi
    ):
        for person in unmatched:
            person.doubt = _only_in(person.namings[0], there, here)


def _likeness(naming: Naming, person: Person) -> float:
    known = person.namings[0]
    if name_key(naming.full) == name_key(known.full):
        return 200
    given = fuzz.token_set_ratio(fold(naming.given), fold(known.given))
    whole = fuzz.token_set_ratio(fold(naming.full), fold(known.full))
    return max(whole if given >= 60 else 0, _ALIKE if given == 100 else 0)


def _only_in(naming: Naming, present: Mention, absent: Mention) -> str:
    first, second = (each.passage.item.leaf.title for each in (present, absent))
    return f"{naming.full} is named as a purchaser in {first}, but not in {second}."
