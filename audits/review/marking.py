"""Splitting text into runs, so that a template can mark some of them without trusting any."""

import re
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from comparisons.fields import kinds
from comparisons.fields.addresses import STATES, Address

_ADDRESS_PART = re.compile(rf"\b(?:{'|'.join(STATES.values())})\b|[^\s,]+", re.IGNORECASE)
_NATIONAL_DIGITS = 9  # what follows +61 or 0

_Marks = tuple[list[bool], list[bool]]


class Run(NamedTuple):
    text: str
    marked: bool


def differences(
    first: str, second: str, kind: kinds.Kind | None = None
) -> tuple[list[Run], list[Run]]:
    """Both values, with what differs marked. Mere formatting would drown it, so that is not."""
    mark = _address if kind is kinds.ADDRESS else _phone if kind is kinds.PHONE else _words
    marks = mark(first, second)
    if not any(marks[0] + marks[1]):
        marks = _words(first, second)
    return _runs(first, marks[0]), _runs(second, marks[1])


def passages(text: str, pattern: re.Pattern[str] | None) -> list[Run]:
    marks = [False] * len(text)
    for match in pattern.finditer(text) if pattern else ():
        marks[match.start() : match.end()] = [True] * len(match[0])
    return _runs(text, marks)


def loosely(phrase: str) -> re.Pattern[str] | None:
    """Finds a phrase whatever its letter case, spacing and line breaks."""
    words = [re.escape(word) for word in phrase.split()]
    return re.compile(r"\s*".join(words), re.IGNORECASE) if words else None


def _address(first: str, second: str) -> _Marks:
    a, b = (list(_ADDRESS_PART.finditer(text)) for text in (first, second))
    # The prefix lets one part parse as a whole address, where "Cct" equals "Circuit".
    meanings = ([Address.of(f"x {part[0]}") for part in parts] for parts in (a, b))
    matcher = SequenceMatcher(None, next(meanings), next(meanings), autojunk=False)
    marks_a, marks_b = [False] * len(first), [False] * len(second)
    for tag, a0, a1, b0, b1 in matcher.get_opcodes():
        if tag != "equal":
            old, new = _span(a[a0:a1]), _span(b[b0:b1])
            marks_a[old], marks_b[new] = _words(first[old], second[new])
    return marks_a, marks_b


def _span(parts: list[re.Match[str]]) -> slice:
    return slice(parts[0].start(), parts[-1].end()) if parts else slice(0, 0)


def _phone(first: str, second: str) -> _Marks:
    a, b = ([each.start() for each in re.finditer(r"\d", text)] for text in (first, second))
    marks_a, marks_b = [False] * len(first), [False] * len(second)
    for i, j in zip(a[::-1][:_NATIONAL_DIGITS], b[::-1], strict=False):
        marks_a[i] = marks_b[j] = first[i] != second[j]
    return marks_a, marks_b


def _words(first: str, second: str) -> _Marks:
    """Single characters in a near miss, else whole words."""
    fold = str if first.lower() == second.lower() else str.lower
    a, b = (re.findall(r"\s+|\S+", text) for text in (first, second))
    marks_a: list[bool] = []
    marks_b: list[bool] = []
    words = SequenceMatcher(None, [fold(w) for w in a], [fold(w) for w in b], autojunk=False)
    for tag, a0, a1, b0, b1 in words.get_opcodes():
        old, new = "".join(a[a0:a1]), "".join(b[b0:b1])
        if tag == "equal":
            marks_a += [False] * len(old)
            marks_b += [False] * len(new)
        else:
            in_old, in_new = _characters([fold(c) for c in old], [fold(c) for c in new])
            marks_a += in_old
            marks_b += in_new
    return marks_a, marks_b


def _characters(old: list[str], new: list[str]) -> _Marks:
    if len(old) == len(new) and any(character.isdigit() for character in old):
        by_position = [a != b for a, b in zip(old, new, strict=True)]  # 95 and 59 share no place
        return by_position, by_position
    in_old, in_new = [True] * len(old), [True] * len(new)
    characters = SequenceMatcher(None, old, new, autojunk=False)
    if characters.ratio() >= 0.6:
        for a, b, size in characters.get_matching_blocks():
            # One letter in common in the middle of two words is chance.
            if size > 1 or a == b == 0 or a + size == len(old):
                in_old[a : a + size] = in_new[b : b + size] = [False] * size
    return in_old, in_new


def _runs(text: str, marks: list[bool]) -> list[Run]:
    pairs = groupby(zip(text, marks, strict=True), key=lambda pair: pair[1])
    return [Run("".join(character for character, _ in run), marked) for marked, run in pairs]
