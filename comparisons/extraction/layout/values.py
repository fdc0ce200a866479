"""Gathering values that run over several cells, such as the lines of an address."""

import re
from dataclasses import dataclass

from comparisons.extraction.layout.cells import Cell
from comparisons.extraction.layout.lines import TICKS
from comparisons.extraction.layout.tables import (
    in_row_of_headers,
    is_cross_reference,
    is_item_number,
    labels_of,
)
from comparisons.extraction.phrases import Phrase

_ENDS_MID_SENTENCE = re.compile(r"(?:\b[a-z]+|\$)$")
_LEADS_TO_OPTIONS = re.compile(f"[{''.join(TICKS)}]|finance")
_UNLABELLED_GAP = 6.0
"""In line heights: the most space between two cells of a value that has no label."""


@dataclass(eq=False)
class Value:
    head: Cell
    """The cell that it begins in."""
    labels: list[Cell]
    phrase: Phrase

    def extend(self, cell: Cell, separator: str) -> None:
        self.phrase = Phrase.join([self.phrase, cell.phrase], separator)


def find_values(cells: list[Cell]) -> dict[Cell, Value]:
    """Each value, by the cell that it begins in."""
    values: dict[Cell, Value] = {}
    for cell in cells:
        if cell.is_value and not (is_item_number(cell) or is_cross_reference(cell)):
            values[cell] = _take_in(cell, values)
    return {cell: value for cell, value in values.items() if value.head is cell}


def _take_in(cell: Cell, values: dict[Cell, Value]) -> Value:
    """Adds the cell to the value beside or above it, or begins another."""
    own = labels_of(cell)
    left, upper = cell.left, cell.above
    above = None
    if upper and upper in values and _continues_down(values[upper], upper, cell, own):
        above = values[upper]
    if left and left in values:
        is_in_next_panel = above and not own and above.head.box[0] > left.box[2]
        if not is_in_next_panel and _continues_across(values[left], left, cell, own):
            values[left].extend(cell, _separator(left, cell))
            return values[left]
    if above:
        above.extend(cell, "\n")
        return above
    return Value(cell, own, cell.phrase)


def _continues_down(value: Value, upper: Cell, cell: Cell, own: list[Cell]) -> bool:
    if not _is_stacked(upper, cell, is_labelled=bool(own) or _has_stub(value.head, cell)):
        return False
    if own:
        return own == value.labels or (cell.left is None and own == value.labels[:1])
    first = next(cell.row())
    is_new_row = first.label and any(label.lines_up_with(first) for label in value.labels)
    return not (is_new_row or cell.stub)


def _has_stub(head: Cell, cell: Cell) -> bool:
    """Whether the value began beside a label, and nothing has taken that label's place."""
    if head.stub is None or head.inline:
        return False
    return cell.left is None or cell.left.box[2] < head.stub.box[0]


def _is_stacked(upper: Cell, cell: Cell, *, is_labelled: bool) -> bool:
    is_close = cell.box[1] - upper.box[3] < (1.9 if is_labelled else 0.9) * cell.line_height
    if not (is_close and _is_aligned(upper, cell)) or upper.is_prose or cell.is_prose:
        return False
    opens_question = cell.text[0] in TICKS and not _LEADS_TO_OPTIONS.search(upper.text)
    return not opens_question


def _is_aligned(upper: Cell, cell: Cell) -> bool:
    left, _, right, _ = cell.box
    starts = [each.box[0] for each in (upper, upper.stub) if each]
    is_flush_left = any(abs(left - start) < 2 * cell.line_height for start in starts)
    is_centred = abs(left + right - upper.box[0] - upper.box[2]) < cell.line_height
    is_flush_right = abs(right - upper.box[2]) < 1
    return is_flush_left or is_centred or is_flush_right


def _continues_across(value: Value, left: Cell, cell: Cell, own: list[Cell]) -> bool:
    if own and (own != value.labels or in_row_of_headers(own[0])):
        return False
    if _are_columns_of_prose(left, cell):
        return False
    return bool(value.labels) or cell.box[0] - left.box[2] < _UNLABELLED_GAP * cell.line_height


def _are_columns_of_prose(left: Cell, cell: Cell) -> bool:
    finishes_sentence = len(cell.phrase.words) <= 5 and _runs_on(left, cell)
    return (left.is_prose or cell.is_prose) and not finishes_sentence


def _runs_on(left: Cell, cell: Cell) -> bool:
    return cell.text[0].islower() or bool(_ENDS_MID_SENTENCE.search(left.text))


def _separator(left: Cell, cell: Cell) -> str:
    is_sentence = _runs_on(left, cell) and "@" not in cell.text + left.text
    return " " if len(left.text) < 3 or is_sentence else "\n"
