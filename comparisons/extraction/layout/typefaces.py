"""Where labels have a typeface of their own, whatever is set in it is one."""

import re
from collections import Counter
from typing import NamedTuple

from comparisons.extraction.labels import Glossary
from comparisons.extraction.layout.appearance import (
    MOST_LABEL_WORDS,
    continues_column,
    holds_data,
    is_candidate,
)
from comparisons.extraction.layout.cells import Cell

_PAGE_NUMBER = re.compile(r"page|^\d+ ?(?:/|of) ?\d+$", re.IGNORECASE)


class _Style(NamedTuple):
    quarter_points: int
    is_bold: bool
    is_capitals: bool

    @property
    def face(self) -> tuple[int, bool]:
        """Without the case, which for a value is up to whoever typed it."""
        return self.quarter_points, self.is_bold


def label_by_typeface(cells: list[Cell], glossary: Glossary) -> None:
    printed = [cell for cell in cells if not cell.is_scanned]
    labels = Counter(_style(cell) for cell in printed if cell.label and not cell.label.unknown)
    values = Counter(_style(cell).face for cell in printed if _is_surely_value(cell))
    label_styles = {
        style for style, count in labels.items() if count >= 2 and count > 4 * values[style.face]
    }
    for cell in printed:
        style = _style(cell)
        if style in label_styles and is_candidate(cell) and not continues_column(cell):
            cell.label = glossary.label(cell.text)
        elif values[style.face] >= 2 and labels[style] <= 1 and _is_answer(cell, label_styles):
            cell.label = None


def _style(cell: Cell) -> _Style:
    return _Style(round(4 * cell.line_height), cell.phrase.bold, cell.text.isupper())


def _is_surely_value(cell: Cell) -> bool:
    if cell.label or len(cell.phrase.words) > MOST_LABEL_WORDS:
        return False
    return holds_data(cell) and not _PAGE_NUMBER.search(cell.text)


def _is_answer(cell: Cell, label_styles: set[_Style]) -> bool:
    """Whether a supposed label stands where the value of a real one would."""
    if cell.label is None or cell.is_prompt or cell.has_inline_value:
        return False
    is_beside = cell.left and _style(cell.left) in label_styles and not cell.right
    is_under = cell.above and _style(cell.above) in label_styles and cell.label.unknown
    return bool(is_beside or is_under)
