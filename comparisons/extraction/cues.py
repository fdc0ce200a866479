"""What the words on either side of a value say that it is."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from comparisons.extraction.labels import Label
from comparisons.extraction.passages import CHANGES, Passage
from comparisons.extraction.statements import HINT, LABELLED, PLACED, UNSURE, WORDED
from comparisons.extraction.vocabulary import Term, ideas_in, terms_in
from comparisons.fields.catalogue import CATALOGUE

Ideas = frozenset[str]

_LINKS = {"of", "the", "for", "and", "a", "an", "their", "our", "your", "in", "to", "on"}
_CLAUSE_END = re.compile(r"[;\n·|]|\band (?=the |a |we |they )|\bbut\b")
_DISPLACED = re.compile(
    r"(?:instead of|in place of|in lieu of|rather than|(?:, |and )not(?= ?$)|\(was|previously|formerly|down from"
    r"|up from|replac(?:e|es|ing)|delet(?:e|es|ing)|references? to)(?: the)?(?: [a-z]+){0,3}? ?[“\"']?$",
    re.IGNORECASE,
)
_COMPANY = re.compile(r"(?:[A-Z][\w.]* |\d+ ){1,6}Pty\.? (?:Ltd|Limited)")
_FROM = re.compile(r"\bfrom [“\"']?$", re.IGNORECASE)
_IS_REPLACED = r"[”\"']?(?: \w+){0,6} (?:is|are|be) (?:now |hereby )?(?:replaced|changed|amended|varied|increased|reduced|corrected|extended|deleted and replaced) (?:by|with|to)(?: read)?"
_GOES_ON = re.compile(r"[\W]*(?:to|with|and (?:insert|substitut|replac)\w*(?: it)?(?: with)?)\W*")


@dataclass(frozen=True)
class Cue:
    ideas: Ideas = frozenset()
    distance: int = 0
    """Unknown words between the cue and the value."""
    end: int = 0

    def __bool__(self) -> bool:
        return bool(self.ideas)


def cue_before(text: str, telling: Ideas) -> Cue:
    """The last noun phrase of the text that holds one of the telling ideas."""
    clause = _CLAUSE_END.split(text.rstrip())[-1]
    clause = re.sub(r"\([^()]*\)|\binc\w*\.?(?: of)? gst", " ", clause, flags=re.IGNORECASE)
    clause = _COMPANY.sub(" ", clause)
    return _first_phrase(clause, reversed(terms_in(clause)), telling)


def cue_after(text: str, telling: Ideas) -> Cue:
    """A noun phrase that follows at once: "$2,000 holding deposit", "$300,000 for the land"."""
    later = re.match(r",? [A-Za-z ,]{0,35}?\bas (?:an?|the|their|our) ([A-Za-z -]+)", text)
    opening = later or re.match(
        r" ?\(?(?:(?:being|is|was|has been) )?(?:(?:for|as|in|to|on|towards?) )?(?:(?:the|an?) )?([A-Za-z -]+)",
        text,
    )
    if not opening:
        return Cue()
    terms = terms_in(opening[1])
    if not (terms and terms[0].ideas & telling):
        return Cue()
    adjoining = []
    for term in terms:
        joins_package = term.word == "and" and adjoining[-1].ideas & {"land", "build"}
        if not (term.ideas or joins_package or term.word in ("of", "the")):
            break
        adjoining.append(term)
    cue = _first_phrase(opening[1], adjoining, telling)
    return Cue(cue.ideas, 0, opening.start(1) + cue.end)


def _first_phrase(text: str, terms: Iterable[Term], telling: Ideas) -> Cue:
    found: list[Term] = []
    distance = 0
    for term in terms:
        if found:
            between = text[min(term.end, found[-1].end) : max(term.start, found[-1].start)]
            if re.search(r"[,:(]", between) or not (term.ideas or term.word in _LINKS):
                break
        if term.ideas and (found or term.ideas & telling):
            found.append(term)
        elif not found:
            distance += term.is_unknown and text[term.start].islower()
    ideas = frozenset().union(*(term.ideas for term in found))
    return Cue(ideas, distance, max((term.end for term in found), default=0))


def is_displaced(passage: Passage, start: int, end: int) -> bool:
    """Whether the value here is the one being replaced: "increased from $A", "instead of $A"."""
    lead = passage.text[max(start - 60, 0) : start]
    is_struck = re.match(
        rf"{_IS_REPLACED}|[”\"']?(?: \w+){{0,6}} (?:is|are) (?:deleted|struck out|withdrawn)",
        passage.text[end:],
    )
    if is_struck and not re.match(r" (?:and|but)", passage.text[end:]):
        return True
    return bool(_DISPLACED.search(lead) or (_FROM.search(lead) and CHANGES.search(passage.text)))


def replaces_previous(lead: str) -> bool:
    return bool(_GOES_ON.fullmatch(lead) or re.fullmatch(rf"{_IS_REPLACED}\W*", lead))


def trust_in_label(label: Label) -> float:
    if label.field or not label.unknown:
        return LABELLED
    return WORDED if label.unknown == 1 else PLACED if label.unknown <= 3 else UNSURE


def trust_in_cue(cue: Cue, passage: Passage, at: int) -> float:
    """An EOI is all about the deal. A contract's sentences are mostly about something else."""
    if passage.is_conditional(at):
        return HINT
    reach = 4 if passage.in_eoi or passage.overrides else 1
    return WORDED if not cue.distance else PLACED if cue.distance <= reach else HINT


@cache
def _labels_of(name: str) -> tuple[Ideas, ...]:
    return tuple(filter(None, map(ideas_in, CATALOGUE[name].labels)))


def best_field(ideas: Ideas, names: Iterable[str], vetoes: Ideas) -> str | None:
    """The field whose label explains most. A vetoing idea left unexplained rules a label out."""

    def fits() -> Iterator[tuple[int, str]]:
        for name in names:
            for label in _labels_of(name):
                if label <= ideas and not (ideas - label) & vetoes:
                    yield len(label), name

    return max(fits(), key=lambda fit: fit[0], default=(0, None))[1]
