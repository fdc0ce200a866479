"""The street address of the land."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from comparisons.extraction import patterns
from comparisons.extraction.passages import Item, Passage
from comparisons.extraction.phrases import Phrase
from comparisons.extraction.statements import PLACED, Statement, state
from comparisons.extraction.vocabulary import PARTIES
from comparisons.fields.addresses import Address

_LOCALITY = ("suburb", "state", "postcode")
_OTHER_SUBJECTS = frozenset({"heading", "contract", "price", "estate", "title", "date"})
_UNMASKED = re.compile(rf"[^{patterns.MASK}\s,–—-][^{patterns.MASK}]{{6,}}")
_STREET_NUMBER = re.compile(r"(?:street|house) (?:no|number)\W*", re.IGNORECASE)

# How many boxes before and after the street may hold the rest of its address.
_BOXES_BEFORE = 2
_BOXES_AFTER = 6


def state_address(passage: Passage, span: tuple[int, int], trust: float) -> Statement:
    start, end = span
    first, _, rest = passage.text[start:end].partition("\n")
    # A line break after the street stands for a comma. Anywhere else, the line only wrapped.
    joint = ", " if patterns.STREET.fullmatch(first) else " "
    printed = joint.join([first, rest.replace("\n", " ")]).strip(" ,.")
    return state("property_address", printed, trust, passage, span)


def read_unusual_address(passage: Passage, blotted: str, trust: float) -> Iterator[Statement]:
    """A street with no suburb, or of a kind that we do not know, under a label that is plain."""
    label = passage.entry.label
    if passage.is_prose or label.ideas & _OTHER_SUBJECTS:
        return
    says_address = label.field == "property_address" or label.ideas & {"address", "street"}
    if street := patterns.STREET.search(blotted):
        if says_address or label.ideas & {"property", "site"}:
            end = len(blotted.rstrip(patterns.MASK))
            yield state_address(passage, (street.start(), end), trust)
    elif rest := _UNMASKED.search(blotted):
        has_words = re.search(r"[a-z] ", rest[0], re.IGNORECASE)
        if has_words and (says_address or Address.of(rest[0]).postcode):
            yield state_address(passage, rest.span(), min(trust, PLACED))


def with_other_boxes(statement: Statement, items: Sequence[Item], index: int) -> Statement:
    """Forms ask for the street, suburb, state and postcode in boxes of their own."""
    address = str(statement.value)
    if Address.of(address).postcode:
        return statement
    for item in items[max(index - _BOXES_BEFORE, 0) : index]:
        if _STREET_NUMBER.fullmatch(item.entry.label.text) and not item.entry.is_blank:
            address = f"{item.entry.value.text} {address}"
    locality = _locality(items[index + 1 : index + 1 + _BOXES_AFTER])
    if not locality:
        return replace(statement, value=address)
    tail = " ".join(part.text for part in locality)
    place = Phrase.join([statement.place, *locality], " ")
    return replace(
        statement, value=f"{address}, {tail}", place=place, quote=f"{statement.quote} {tail}"
    )


def _locality(following: Sequence[Item]) -> list[Phrase]:
    """The suburb, state and postcode, as far as they are given before the next address."""
    parts: dict[str, Phrase] = {}
    for item in following:
        ideas, value = item.entry.label.ideas, item.entry.value
        if ideas & (PARTIES | {"address", "street"}):
            break
        part = next((each for each in _LOCALITY if each in ideas), None)
        if part and not item.entry.is_blank:
            parts.setdefault(part, value.cut(0, len(value.text.partition("\n")[0])))
    return [parts[part] for part in _LOCALITY if part in parts]
