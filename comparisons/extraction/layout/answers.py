"""Values made of a label's words: "Finance | Subject to finance", "Surname | Street"."""

from comparisons.extraction.layout.appearance import holds_data, is_over_value
from comparisons.extraction.layout.cells import CLOSE, Cell

_ALSO_NAMES = {"price", "street", "solicitor", "days"}


def demote_answers(cells: list[Cell]) -> None:
    for cell in cells:
        if cell.label and not cell.is_prompt and _is_answer(cell):
            cell.label = None


def _is_answer(cell: Cell) -> bool:
    if _is_name(cell):
        return True
    if cell.left is None:
        return False
    return _answers(cell, cell.left) if cell.left.label else _finishes_sentence(cell)


def _is_name(cell: Cell) -> bool:
    over = cell.above
    asks_name = over and over.is_open and over.ideas & {"family", "firm"}
    return bool(asks_name) and cell.ideas <= _ALSO_NAMES


def _finishes_sentence(cell: Cell) -> bool:
    """What follows a blank that was filled in: "within __ days"."""
    return cell.text[0].islower() and (cell.right is None or cell.text == "days")


def _answers(cell: Cell, label: Cell) -> bool:
    right = cell.right
    is_last = right is None or (right.label and right.phrase.bold == label.phrase.bold)
    if not is_last or is_over_value(cell) or cell.is_underneath:
        return False
    if "subject" in cell.ideas and label.ideas & {"finance", "condition"}:
        return True
    if cell.phrase.bold or cell.parties - {"solicitor", "director"} or _is_header(cell, label):
        return False
    return label.phrase.bold or label.text.endswith(":") or _follows_answered_row(cell, label)


def _follows_answered_row(cell: Cell, label: Cell) -> bool:
    is_under_value = cell.above and cell.above.is_value and cell.above.left
    return bool(is_under_value and label.above and label.above.label and not label.above.is_open)


def _is_header(cell: Cell, label: Cell) -> bool:
    """Whether the two stand in a row of labels, or over a row of values."""
    row = list(cell.row())
    if len(row) > 2 and all(each.label for each in row):
        return True
    under = label.below
    if under is None or under.label or under.left or label.gap_to(under) >= CLOSE:
        return False
    return bool(under.right and under.right.above is cell and holds_data(under.right))
