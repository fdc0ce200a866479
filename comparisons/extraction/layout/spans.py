"""Cutting each line at its gutters and rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from comparisons.documents import Origin, Word
from comparisons.extraction.labels import ITEM_NUMBER
from comparisons.extraction.layout.lines import TICKS, height, middle, tidied
from comparisons.extraction.layout.ruling import Ruling
from comparisons.extraction.phrases import Phrase

_GUTTER = 1.0
"""In line heights: a wider gap than any between the words of a sentence."""
_MARKER_GAP = 3.0
"""In line heights: how far a tick box or an item's number may stand from its words."""
_JUSTIFIED_GAP = 1.6
"""In line heights: how far justifying a sentence may stretch a space."""


@dataclass(eq=False)
class Span:
    """Words that sit together on one line."""

    phrase: Phrase
    before: "Span | None" = None
    after: "Span | None" = None
    wraps_from: "Span | None" = None
    wraps_to: "Span | None" = None


def find_spans(lines: Sequence[list[Word]], ruling: Ruling) -> list[list[Span]]:
    """The spans of each line. A first, rough cut shows where the columns are."""
    rough = [_spans(line, ruling, ()) for line in lines]
    return [
        _spans(line, ruling, _column_starts(rough[max(index - 2, 0) : index + 3]))
        for index, line in enumerate(lines)
    ]


def _column_starts(rows: list[list[Span]]) -> list[float]:
    return [span.phrase.box[0] for row in rows for span in row[1:]]


def _spans(line: list[Word], ruling: Ruling, columns: Sequence[float]) -> list[Span]:
    words = tidied(line)
    if not words:
        return []
    pipes = [word.left for word in line if word.text == "|"]
    spacing = _Spacing(words, ruling, pipes, columns)
    groups = [words[:1]]
    for word in words[1:]:
        if spacing.parts(groups[-1], word):
            groups.append([])
        groups[-1].append(word)
    spans = [Span(Phrase.of(group)) for group in _rejoin_sentences(groups, ruling)]
    for left, right in pairwise(spans):
        left.after, right.before = right, left
    return spans


class _Spacing:
    """How one line is spaced, and so which of its gaps are more than a space."""

    def __init__(
        self, words: list[Word], ruling: Ruling, pipes: Sequence[float], columns: Sequence[float]
    ) -> None:
        self._ruling = ruling
        self._pipes = pipes
        self._columns = columns
        self._is_scan = words[0].origin is Origin.SCANNED
        inked = sum(word.right - word.left for word in words)
        self._letter = inked / sum(len(word.text) for word in words)
        spaces = (b.left - a.right for a, b in pairwise(words) if b.left > a.right)
        self._space = min(spaces, default=0.0)

    def parts(self, group: list[Word], word: Word) -> bool:
        """Whether the word stands apart from the group before it."""
        previous = group[-1]
        if _is_lone_dollar_sign(group) and word.text[0].isdigit():
            return False
        gap = self._gap(previous, word)
        if previous.text in TICKS:
            return gap > _MARKER_GAP
        if self._is_divided(previous, word) or self._is_restyled(previous, word):
            return True
        if len(group) == 1 and ITEM_NUMBER.fullmatch(previous.text):
            return gap > _MARKER_GAP
        return gap > _GUTTER or self._starts_column(previous, word)

    def _gap(self, previous: Word, word: Word) -> float:
        # Typewriter faces have wide spaces, and OCR draws its boxes tight.
        line_height = max(height(previous), height(word), 1.9 * self._letter)
        return (word.left - previous.right) / line_height

    def _is_divided(self, previous: Word, word: Word) -> bool:
        is_piped = any(previous.right <= x <= word.left for x in self._pipes)
        return is_piped or _is_ruled(previous, word, self._ruling)

    def _is_restyled(self, previous: Word, word: Word) -> bool:
        small, large = sorted((height(previous), height(word)))
        return not self._is_scan and small < 0.88 * large and self._gap(previous, word) > 0.45

    def _starts_column(self, previous: Word, word: Word) -> bool:
        """A long line can run up to the next column, which the rows around it give away."""
        if self._is_scan or word.left - previous.right <= 1.3 * self._space:
            return False
        return sum(abs(word.left - x) < 0.3 for x in self._columns) >= 2


def _is_lone_dollar_sign(group: list[Word]) -> bool:
    return group[-1].text == "$" and (len(group) == 1 or group[-2].text.endswith(":"))


def _is_ruled(previous: Word, word: Word, ruling: Ruling) -> bool:
    return ruling.down_between(previous.right - 1, word.left + 1, middle(word)) is not None


def _rejoin_sentences(groups: list[list[Word]], ruling: Ruling) -> list[list[Word]]:
    """A sentence with blanks filled in, or justified, has gaps but is still one sentence."""
    joined = groups[:1]
    for previous, group in pairwise(groups):
        end, start = previous[-1], group[0]
        gap = (start.left - end.right) / (height(start) or 1)
        is_last_tick = group is groups[-1] and len(group) == 1 and start.text in TICKS
        is_running = len(groups) > 3 and end.text.islower() and start.text.islower()
        belongs = (is_last_tick and gap < _MARKER_GAP) or (is_running and gap < _JUSTIFIED_GAP)
        if belongs and not _is_ruled(end, start, ruling):
            joined[-1] = joined[-1] + group
        else:
            joined.append(group)
    return joined
