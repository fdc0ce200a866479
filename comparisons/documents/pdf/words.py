"""Joins glyphs into words by where they are, not by the order that they were drawn in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from comparisons.documents import geometry
from comparisons.documents.characters import plain, split_words
from comparisons.documents.model import Word
from comparisons.documents.pdf.glyphs import Glyph

# In ems.
SPACE = 0.14
WIDEST_TRACKING = 0.4
DOUBLE_STRIKE = 0.12


def words_of(glyphs: Sequence[Glyph]) -> list[Word]:
    runs = _joined(_runs(_without_repeats(glyphs)))
    context = "".join(glyph.text for glyph in glyphs)
    return [word for run in runs for word in _split(run, context)]


def _without_repeats(glyphs: Sequence[Glyph]) -> Iterator[Glyph]:
    """Bold is sometimes faked by printing twice. Position tells that from the 11 of 1100."""
    placed: dict[tuple[str, int], list[Glyph]] = defaultdict(list)
    for glyph in glyphs:
        if not glyph.text:
            continue
        column, reach = round(glyph.box[0] / 2), DOUBLE_STRIKE * glyph.style.size
        twins = (
            other
            for near in (column, column - 1, column + 1)
            for other in placed.get((glyph.text, near), ())
            if abs(other.baseline - glyph.baseline) < reach
            and abs(other.box[0] - glyph.box[0]) < reach
            # The letters of a ligature share one box.
            and (other.owner != glyph.owner or glyph.text != "f")
        )
        if twin := next(twins, None):
            twin.doubled = twin.doubled or glyph.text != " "
        else:
            placed[glyph.text, column].append(glyph)
            yield glyph


def _runs(glyphs: Iterator[Glyph]) -> list[list[Glyph]]:
    runs: list[list[Glyph]] = []
    for glyph in glyphs:
        if runs and not runs[-1][-1].before_patch and _follows(runs[-1][-1], glyph, 1.0):
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
    return runs


def _follows(before: Glyph, after: Glyph, reach: float) -> bool:
    size = max(before.style.size, after.style.size)
    overlap = 1.2 if before.owner == after.owner else 0.35
    return (
        abs(before.baseline - after.baseline) < 0.45 * size
        and after.box[2] >= before.box[0]
        and -overlap * size < after.box[0] - before.box[2] < reach * size
    )


def _joined(runs: list[list[Glyph]]) -> list[list[Glyph]]:
    """An editor draws the changed part of a word last."""
    rows: dict[int, list[list[Glyph]]] = defaultdict(list)
    for run in sorted(runs, key=lambda run: run[0].box[0]):
        row = round(run[0].baseline)
        earlier = (other for near in (row, row - 1, row + 1) for other in rows.get(near, ()))
        if start := next((other for other in earlier if _follows(other[-1], run[0], SPACE)), None):
            start += run
        else:
            rows[row].append(run)
    return [run for row in sorted(rows) for run in rows[row]]


def _split(run: Sequence[Glyph], context: str) -> Iterator[Word]:
    gaps = [(b.box[0] - a.box[2]) / max(a.style.size, b.style.size) for a, b in pairwise(run)]
    tracking = sorted(gaps)[len(gaps) // 4] if len(gaps) >= 3 else 0.0
    widest = SPACE + (tracking if 0 < tracking < WIDEST_TRACKING else 0.0)
    letters: list[tuple[str, Glyph]] = []
    for gap, glyph in zip([0.0, *gaps], run, strict=True):
        if gap > widest:
            letters.append((" ", glyph))
        letters += [(letter, glyph) for letter in glyph.text]
    # A word ends where a strike does: "is/is not" is often struck in part.
    for struck, group in groupby(letters, key=lambda pair: pair[1].struck):
        alike = list(group)
        for text, start, end in split_words("".join(letter for letter, _ in alike), context):
            glyphs = [glyph for _, glyph in alike[start:end]]
            middle = glyphs[(len(glyphs) - 1) // 2]
            box = geometry.union(glyph.box for glyph in glyphs)
            yield Word(plain(text), *box, bold=middle.style.bold or middle.doubled, struck=struck)
