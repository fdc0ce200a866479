"""Splitting text into runs, so that a template can mark some of them without trusting any."""

import re
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple


class Run(NamedTuple):
    text: str
    marked: bool


def differences(first: str, second: str) -> tuple[list[Run], list[Run]]:
    """Both values, with what differs marked: single characters in a near miss, else whole words."""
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
    return _runs(first, marks_a), _runs(second, marks_b)


def passages(text: str, pattern: re.Pattern[str] | None) -> list[Run]:
    marks = [False] * len(text)
    for match in pattern.finditer(text) if pattern else ():
        marks[match.start() : match.end()] = [True] * len(match[0])
    return _runs(text, marks)


def loosely(phrase: str) -> re.Pattern[str] | None:
    """Finds a phrase whatever its letter case, spacing and line breaks."""
    words = [re.escape(word) for word in phrase.split()]
    return re.compile(r"\s*".join(words), re.IGNORECASE) if words else None


def _characters(old: list[str], new: list[str]) -> tuple[list[bool], list[bool]]:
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
