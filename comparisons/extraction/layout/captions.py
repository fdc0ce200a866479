"""Settling which cells are labels, and which way they point, from how the page is set.

Words alone mislead: "Pell Street Law" is made of a label's words, and "Ask for" of none.
"""

import re
from collections import Counter

from comparisons.documents import Origin
from comparisons.extraction import patterns
from comparisons.extraction.labels import ITEM_NUMBER, Glossary, without_item_number
from comparisons.extraction.layout.cells import Cell
from comparisons.extraction.layout.splitting import ANSWER, could_be_label
from comparisons.extraction.names import find_names
from comparisons.extraction.vocabulary import PARTIES
from comparisons.fields.dates import DATE
from comparisons.fields.money import SUM

_Style = tuple[int, bool, bool]
_MOST_WORDS = 12
_KINDS = (
    ({"phone"}, patterns.PHONE),
    ({"email"}, patterns.EMAIL),
    ({"price", "deposit", "offer", "land", "build"}, SUM),
    ({"date", "settlement"}, DATE),
)
_TYPED = re.compile(r"@|\d{3}")


def settle_labels(cells: list[Cell], glossary: Glossary) -> None:
    _by_typeface(cells, glossary)
    _by_fellow_captions(cells, glossary)
    _find_captions_beneath(cells)
    _part_panels(cells)
    _demote_answers(cells)
    _by_column(cells, glossary)
    _mark_blank_items(cells)


def _style(cell: Cell) -> _Style:
    return round(4 * cell.phrase.line_height), cell.phrase.bold, cell.text.isupper()


def _is_candidate(cell: Cell) -> bool:
    text, words = cell.text, cell.phrase.words
    if cell.label or cell.inline or len(words) > _MOST_WORDS or words[0].origin is Origin.FILLED:
        return False
    is_wording = re.search(r"[^\W\d]{2}", text) and not ITEM_NUMBER.fullmatch(text)
    is_sentence = text.endswith(".") and (len(words) > 4 or text[0].islower())
    if not is_wording or is_sentence or ANSWER.match(text) or not could_be_label(text):
        return False
    return not any(
        name.is_person and not name.could_be_wording
        for name in find_names(without_item_number(text))
    )


def _by_typeface(cells: list[Cell], glossary: Glossary) -> None:
    """Where labels have a typeface of their own, whatever is set in it is one."""
    printed = [cell for cell in cells if cell.phrase.words[0].origin is not Origin.SCANNED]
    labels = Counter(_style(cell) for cell in printed if cell.label and not cell.label.unknown)
    values = Counter(
        _style(cell)[:2]
        for cell in printed
        if not cell.label and _TYPED.search(cell.text) and len(cell.phrase.words) <= _MOST_WORDS
        if not re.search(r"page|^\d+ ?(?:/|of) ?\d+$", cell.text, re.IGNORECASE)
    )
    of_labels = {
        style for style, count in labels.items() if count >= 2 and count > 4 * values[style[:2]]
    }
    for cell in printed:
        if _is_candidate(cell) and _style(cell) in of_labels and not _continues_column(cell):
            cell.label = glossary.label(cell.text)
        elif (
            cell.label and of_labels and values[_style(cell)[:2]] >= 2 and labels[_style(cell)] <= 1
        ):
            beside = cell.left and _style(cell.left) in of_labels and not cell.right
            under = cell.above and _style(cell.above) in of_labels and cell.label.unknown
            if (
                (beside or under)
                and not cell.text.endswith((":", "?"))
                and not cell.has_inline_value
            ):
                cell.label = None


def _by_fellow_captions(cells: list[Cell], glossary: Glossary) -> None:
    """In a row of captions over their values, an unfamiliar caption is still one."""
    for cell in cells:
        if _is_candidate(cell) and _is_over_value(cell):
            beside = [each for each in (cell.left, cell.right) if each and each.label]
            if any(_is_over_value(each) and each.is_set_like(cell) for each in beside):
                cell.label = glossary.label(cell.text)


def _is_over_value(cell: Cell) -> bool:
    below = cell.below
    if below is None or below.label or below.inline or cell.gap_to(below) > 1.5:
        return False
    return not (below.left and below.left.label) and not cell.is_set_like(below)


def _find_captions_beneath(cells: list[Cell]) -> None:
    """Some forms print each label in small type under its box."""
    beneath, over = [], 0
    for cell in cells:
        upper, lower = cell.above, cell.below
        if not cell.is_open:
            continue
        up = upper.gap_to(cell) if upper and not upper.label and _is_under(upper, cell) else 9
        down = cell.gap_to(lower) if lower and not lower.label and lower.lines_up_with(cell) else 9
        is_scan = cell.phrase.words[0].origin is Origin.SCANNED
        if (
            upper
            and up < min(down, 1.2)
            and (is_scan or cell.phrase.line_height < upper.phrase.line_height)
        ):
            beneath.append(cell)
        elif down < 1.2:
            over += 1
    # A sum with no other label shows that cards are captioned beneath, even if little else is.
    cards = [each for each in beneath if each.above and _is_unlabelled_sum(each.above)]
    for cell in beneath:
        if cell.above and any(cell.is_set_like(card) for card in cards):
            cell.above.caption, cell.is_underneath = cell, True
    # Where the spacing does not tell, the values do: a phone number is by "Mobile".
    fits_above = [cell for cell in cells if _fits(cell, cell.above) and not _fits(cell, cell.below)]
    fits_below = [cell for cell in cells if _fits(cell, cell.below) and not _fits(cell, cell.above)]
    if len(fits_above) >= 2 and len(fits_above) > 2 * len(fits_below):
        beneath = fits_above
    elif len(beneath) < 3 or len(beneath) < 1.5 * over or len(fits_below) > len(fits_above):
        return
    for cell in cells:
        if cell.is_open and any(cell.is_set_like(each) for each in beneath):
            upper = cell.above
            if upper and not upper.label and upper.gap_to(cell) < 1.5:
                upper.caption = cell
            cell.is_underneath = True


def _fits(cell: Cell, value: Cell | None) -> bool:
    if (
        not (cell.is_open and cell.label and value)
        or value.label
        or (value.left and value.left.label)
    ):
        return False
    is_near = max(cell.gap_to(value), value.gap_to(cell)) < 2
    kinds = (kind for ideas, kind in _KINDS if cell.label.ideas & ideas)
    return is_near and any(kind.fullmatch(value.text) for kind in kinds)


def _is_under(upper: Cell, cell: Cell) -> bool:
    off_centre = abs(upper.box[0] + upper.box[2] - cell.box[0] - cell.box[2]) / 2
    return upper.lines_up_with(cell) or off_centre < cell.phrase.line_height


def _is_unlabelled_sum(cell: Cell) -> bool:
    has_label = (cell.left and cell.left.label) or (
        cell.above and cell.above.is_open and cell.above.gap_to(cell) < 2
    )
    return bool(SUM.fullmatch(cell.text.strip("+= "))) and not has_label


def _part_panels(cells: list[Cell]) -> None:
    """What merely lies level with a cell, in the next panel, is not beside it."""
    for cell in cells:
        left = cell.left
        if left is None or cell.inline or not left.label or left.has_inline_value or cell.label:
            continue
        under = left.below
        points_down = (
            under and not under.label and under.lines_up_with(left) and left.gap_to(under) < 1.3
        )
        is_column = (
            patterns.is_prose(cell.text)
            and under
            and not under.is_set_like(left)
            and not patterns.is_prose(under.text)
        )
        is_table = under and under.right and under.right.above is cell and _is_item(under)
        if points_down and (is_column or _heads_stack(cell)) and not is_table:
            cell.left = None
            left.right = None if left.right is cell else left.right


def _is_item(cell: Cell) -> bool:
    return (
        len(cell.phrase.words) <= 4
        and not _TYPED.search(cell.text)
        and bool(cell.above and cell.is_set_like(cell.above))
    )


def _heads_stack(cell: Cell) -> Cell | None:
    """The label at the top of the lines that this cell is flush with."""
    lower = cell
    while (upper := lower.above) and upper.gap_to(lower) < 1.5:
        first = upper.left if upper.inline and upper.left else upper
        if not first.lines_up_with(cell):
            return None
        if first.label:
            return first
        lower = upper
    return None


def _demote_answers(cells: list[Cell]) -> None:
    """A value may be made of a label's words: "Finance | Subject to finance", "Surname | Price"."""
    for cell in cells:
        label, left = cell.label, cell.left
        if label is None or cell.text.endswith((":", "?")):
            continue
        over = cell.above
        if over and over.label and over.is_open and over.label.ideas & {"family", "firm"}:
            if label.ideas <= {"price", "street", "solicitor", "days"}:
                cell.label = None
        if left and (_answers(cell, left) if left.label else _finishes_sentence(cell)):
            cell.label = None


def _answers(cell: Cell, left: Cell) -> bool:
    assert cell.label and left.label
    right = cell.right
    is_last = right is None or (right.label and right.phrase.bold == left.phrase.bold)
    if not is_last or _is_over_value(cell) or cell.is_underneath:
        return False
    if "subject" in cell.label.ideas and left.label.ideas & {"finance", "condition"}:
        return True
    differs = cell.phrase.bold != left.phrase.bold or left.text.endswith(":")
    under_value = cell.above and not cell.above.label and cell.above.left
    in_list = under_value and left.above and left.above.label and not left.above.is_open
    is_plain = not cell.label.parties - {"solicitor", "director"} and not cell.phrase.bold
    row = list(cell.row())
    is_header = len(row) > 2 and all(each.label for each in row)
    under = left.below
    is_header = is_header or (
        under
        and not under.label
        and not under.left
        and left.gap_to(under) < 1.5
        and under.right
        and under.right.above is cell
        and _TYPED.search(under.right.text)
    )
    return bool(is_plain and (differs or in_list) and not is_header)


def _finishes_sentence(cell: Cell) -> bool:
    """What follows a blank that was filled in: "within __ days"."""
    return cell.text[0].islower() and (cell.right is None or cell.text == "days")


def _by_column(cells: list[Cell], glossary: Glossary) -> None:
    """An unfamiliar label is known by the column or the row of headers that it stands in."""
    stubs = [cell for cell in cells if cell.label and cell.right and not cell.is_open]
    headings = [cell for cell in cells if cell.is_open and not cell.left and cell.phrase.bold]
    for cell in cells:
        if not (cell.label or cell.left) and _describes_a_sum(cell):
            cell.label = glossary.label(re.split(r",| by | with ", cell.text)[0])
        if not _is_candidate(cell) or cell.caption:
            continue
        over = cell.above
        is_under_label = over and over.is_open and over.gap_to(cell) < 1
        in_headers = _among_headers(cell) and not is_under_label
        if cell.left and cell.left.label and cell.left.label.ideas and not in_headers:
            continue
        if is_under_label and over and (not cell.right or not cell.is_set_like(over) or over.right):
            continue
        if _continues_column(cell):
            continue
        if in_headers or any(_alike(cell, model) for model in (stubs if cell.right else headings)):
            cell.label = glossary.label(cell.text)


def _continues_column(cell: Cell) -> bool:
    """Whether this is a later row of a table whose first column holds values."""
    upper = cell.above
    if (
        upper
        and not upper.label
        and upper.above
        and upper.above.label
        and upper.above.label.ideas & {"family", "given"}
    ):
        return (upper.gap_to(cell) < 3 and not upper.left) or bool(
            upper.left and not upper.left.label
        )
    is_row = upper and not upper.label and upper.right and not upper.right.label and not upper.left
    return bool(
        upper
        and is_row
        and upper.gap_to(cell) < 1.5
        and upper.lines_up_with(cell)
        and upper.is_set_like(cell)
        and not _TYPED.search(upper.text)
    )


def _describes_a_sum(cell: Cell) -> bool:
    """A line of a quotation or an account."""
    is_wording = re.search("[A-Za-z]{3}", cell.text) and not re.search(r"[$☒☐]", cell.text)
    is_wording = is_wording and not (
        patterns.LOT.search(cell.text)
        or patterns.ADDRESS.search(cell.text)
        or cell.text.endswith(("Ltd", "Limited"))
    )
    is_answer = patterns.PERIOD.search(cell.text) or (
        cell.above and cell.above.is_open and not cell.above.right
    )
    is_answer = is_answer and not (
        cell.above and cell.above.phrase.bold and not patterns.PERIOD.search(cell.text)
    )
    return bool(is_wording and not is_answer and cell.right and SUM.fullmatch(cell.right.text))


def _among_headers(cell: Cell) -> bool:
    others = [each for each in cell.row() if each is not cell]
    labels = [each for each in others if each.label and not each.has_inline_value]
    if len(labels) < 2 or 3 * len(labels) < 2 * len(others):
        return False
    adjoin = any(each.is_open and each.right for each in labels)
    is_alike = all(each.is_set_like(cell) for each in labels)
    return is_alike and (cell.phrase.bold or (adjoin and len(labels) >= 3))


def _alike(cell: Cell, model: Cell) -> bool:
    aligned = abs(cell.box[0] - model.box[0]) < 3 or abs(cell.box[2] - model.box[2]) < 1
    if cell.right and model.right and abs(cell.right.box[0] - model.right.box[0]) > 3:
        aligned = aligned and abs(cell.right.box[2] - model.right.box[2]) < 3
    return aligned and cell.is_set_like(model)


def _mark_blank_items(cells: list[Cell]) -> None:
    answered = [cell for cell in cells if cell.label and not cell.is_open]
    for cell in cells:
        if cell.is_open and cell.label and cell.label.ideas - PARTIES - {"heading"}:
            numbered = bool(ITEM_NUMBER.match(cell.text))
            models = (each for each in answered if bool(ITEM_NUMBER.match(each.text)) is numbered)
            cell.is_blank_item = any(_alike(cell, model) for model in models)
