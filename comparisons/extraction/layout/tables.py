"""Reading cells as a table: which labels a value has, and which cells only number the rows."""

import re

from comparisons.extraction.labels import ITEM_NUMBER
from comparisons.extraction.layout.cells import Cell

_SIGN_OFF = re.compile(
    r"(?:cheers|(?:kind|best|warm) regards|regards|(?:many )?thanks)(?:,|$)", re.IGNORECASE
)
_BARE_NUMBER = re.compile(r"[A-Z]?\d\d?|[A-Z]")
_CLAUSE_NUMBER = re.compile(r"(?:[A-Za-z]{0,3}\.? ?\d\d?(?:\.\d+)?[, ]*)+|[-–—]|Ann\. \w")
_CLAUSE_COLUMN = re.compile(
    r"(?:see ?)?(?:terms?|clauses?|cl\.?|ref\.?|conditions?)?", re.IGNORECASE
)
_ROW_GAP = 1.2
"""In line heights: rows this close are in one table, whatever else they look like."""
_TABLE_GAP = 4.0
"""In line heights: the most space between one row of a table and the next."""


def is_sign_off(cell: Cell) -> bool:
    return bool(_SIGN_OFF.match(cell.text))


def is_item_number(cell: Cell) -> bool:
    if cell.left or not cell.right:
        return False
    if not (ITEM_NUMBER.fullmatch(cell.text) or _BARE_NUMBER.fullmatch(cell.text)):
        return False
    header = _header(cell)
    return not (header and header.topics)


def is_cross_reference(cell: Cell) -> bool:
    """A schedule's last column points to the clause that explains each item."""
    if cell.right or not cell.left or not _CLAUSE_NUMBER.fullmatch(cell.text):
        return False
    top = cell
    while top.above and _CLAUSE_NUMBER.fullmatch(top.above.text):
        top = top.above
    return bool(top.above and _CLAUSE_COLUMN.fullmatch(top.above.text))


def in_row_of_headers(header: Cell) -> bool:
    others = [cell for cell in header.row() if cell is not header and cell.label]
    return any(cell.is_open or not (cell.left or cell.has_inline_value) for cell in others)


def labels_of(cell: Cell) -> list[Cell]:
    """A value's own label, then any row or column header."""
    if is_sign_off(cell):
        return []
    if cell.caption:
        return [cell.caption]
    header, stub = _header(cell), cell.stub
    if stub and not _is_across_gutter(stub, cell, header):
        return _labels_beside(cell, stub, header)
    if header is None:
        return []
    row_header = _row_header(cell, header)
    return [header, row_header] if row_header else [header]


def _labels_beside(cell: Cell, stub: Cell, header: Cell | None) -> list[Cell]:
    labels = [stub]
    if (outer := stub.stub) and (stub.inline or outer.parties):
        labels.append(outer)
    if header and in_row_of_headers(header):
        is_unrelated = header.parties and stub.topics
        if not (cell.inline or is_unrelated):
            labels.append(header)
    return labels


def _row_header(cell: Cell, header: Cell) -> Cell | None:
    stub = cell.left
    while stub and stub.is_value:
        stub = stub.left
    if not stub or stub.is_open or stub.has_inline_value or not in_row_of_headers(header):
        return None
    is_adviser = header.parties - {"purchaser", "vendor"}
    return None if is_adviser and stub.topics else stub


def _is_across_gutter(label: Cell, cell: Cell, header: Cell | None) -> bool:
    """A heading in the left panel is no label for what happens to lie level in the right."""
    if cell.inline or header is None:
        return False
    return bool(header.parties and header.left and label.topics)


def _header(cell: Cell) -> Cell | None:
    """The open label at the top of a column of values."""
    lower = cell
    while (upper := lower.above) and _in_next_row(upper, lower):
        if upper.label:
            return upper if _heads(upper, cell, is_first_row=lower is cell) else None
        if not _in_one_column(upper, lower):
            return None
        lower = upper
    return None


def _heads(label: Cell, cell: Cell, *, is_first_row: bool) -> bool:
    """A title is no header, and a heading labels only the first paragraph under it."""
    if not label.is_open:
        return False
    is_large = label.line_height > 1.3 * cell.line_height
    if is_first_row:
        return not (is_large and len(label.phrase.words) > 5)
    return not (is_large or cell.is_prose)


def _in_one_column(upper: Cell, lower: Cell) -> bool:
    if upper.inline or upper.is_prose or is_sign_off(upper):
        return False
    # The rows of one table all have a label at the left, or none has.
    if lower.left and next(upper.row()).is_value != next(lower.row()).is_value:
        return False
    # With nothing under the upper's label, the lower is more of the same value.
    stub = upper.stub
    return stub is None or bool(lower.left and lower.left.box[2] > stub.box[0])


def _in_next_row(upper: Cell, lower: Cell) -> bool:
    """Whether two cells are in one table, with nothing but blank rows between."""
    if upper.gap_to(lower) < _ROW_GAP:
        return True
    first, top = next(lower.row()), lower.box[1]
    while first is not lower and first.above and first.above.box[1] > upper.box[3]:
        first = first.above
        is_half_filled = first.label and first.right and first.right.box[2] < lower.box[0]
        if not (first.is_blank_item or is_half_filled):
            return False
        top = first.box[1]
    return upper.box[3] >= top - _TABLE_GAP * lower.line_height
