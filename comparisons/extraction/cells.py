"""Which blocks are labels and which are values, and what lies beside and above each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from comparisons.documents import Box, Origin
from comparisons.extraction import patterns
from comparisons.extraction.blocks import TICKS, Ruling
from comparisons.extraction.labels import ITEM_NUMBER, Glossary, Label, without_item_number
from comparisons.extraction.phrases import Phrase
from comparisons.extraction.vocabulary import PARTIES, terms_in
from comparisons.fields.money import SUM

_LOOK_BACK = 120
"""Cells searched for a neighbour: several rows of the widest table."""
_LABEL_END = re.compile(r"(?<!\d):(?!//)|:(?!\d|//)|\?(?=\s)|(?<=\w)[”\"]? means\b")
_HOLDS_VALUE = re.compile(rf"\d\d|\$ ?\d|@|[{''.join(TICKS)}]|\blot \d|\b\d ?(?:days|weeks)", re.I)
_RATE = re.compile(r"\(?\d{1,2}(?:\.\d+)? ?%\)?")
_ANSWER = re.compile(
    r"(?:yes|no|not|nil|none|cash|unconditional|joint(?:ly)?|tenants|sole|required|applies|does not"
    r"|plus|included|inclusive)\b(?!\.| (?:of|purchaser|applicant|buyer|or|tenants? or))",
    re.IGNORECASE,
)
_CONTACT_IDEAS = PARTIES | {"phone", "email", "contact", "name", "address", "residential", "given"}


@dataclass(eq=False)
class Cell:
    phrase: Phrase
    label: Label | None = None
    """None for a value."""
    left: "Cell | None" = None
    right: "Cell | None" = None
    above: "Cell | None" = None
    below: "Cell | None" = None
    inline: bool = False
    """Cut from the same block as the cell to its left."""
    is_blank_item: bool = False
    """A label with no value that is set like those that have one, so no heading."""

    @property
    def box(self) -> Box:
        return self.phrase.box

    @property
    def is_open(self) -> bool:
        """A label with no value beside it: a heading, a column's header, or a blank item."""
        if self.right and self.right.inline:
            return False
        return self.label is not None and (self.right is None or self.right.label is not None)

    def row(self) -> Iterator["Cell"]:
        cell: Cell | None = self
        while cell and cell.left:
            cell = cell.left
        while cell:
            yield cell
            cell = cell.right


def find_cells(blocks: list[Phrase], ruling: Ruling, glossary: Glossary) -> list[Cell]:
    cells: list[Cell] = []
    for block in blocks:
        pieces = list(_split(block, glossary))
        for left, right in pairwise(pieces):
            left.right, right.left, right.inline = right, left, True
        cells += pieces
    for index, cell in enumerate(cells):
        near = cells[max(index - _LOOK_BACK, 0) : index + _LOOK_BACK // 4]
        cell.above = _above(cell, near)
        if cell.above and not cell.above.below:
            cell.above.below = cell
        if not cell.inline:
            cell.left = _left(cell, near, ruling)
            if cell.left and not cell.left.right:
                cell.left.right = cell
    _promote_captions(cells, glossary)
    _demote_answers(cells)
    _promote_by_style(cells, glossary)
    _mark_blank_items(cells)
    return cells


def _could_be_label(text: str) -> bool:
    bare = _RATE.sub("", without_item_number(re.sub(r"^\d\d? (?=[A-Za-z]{3})", "", text)))
    bare = re.sub(r"\([^)]*\)", "", bare) if not bare.startswith("(") and "$" not in bare else bare
    typed = _HOLDS_VALUE.search(bare) or _HOLDS_VALUE.search(text) and "days" in text.lower()
    return not (typed or patterns.ORGANISATION.search(bare) and "/" not in bare)


def _as_label(phrase: Phrase, glossary: Glossary) -> Label | None:
    text = phrase.text
    label = glossary.label(text)
    if label.field:
        return label
    if phrase.words[0].origin is Origin.FILLED or not _could_be_label(text):
        return None
    if text.endswith((":", "?")):
        return label if len(label.terms) <= 16 else None
    is_sentence = text.endswith(".") and (len(phrase.words) > 3 or "subject" in label.ideas)
    if _ANSWER.match(text) or patterns.is_prose(text) and not phrase.bold or is_sentence or patterns.BLANK.fullmatch(text) and text != "#":
        return None
    return label if label.is_familiar or text.lower() in ("#", "no.") else None


def _split(block: Phrase, glossary: Glossary) -> Iterator[Cell]:
    """Cuts "Name: A Email: B" into its labels and values."""
    if label := _as_label(block, glossary):
        is_one_piece = not label.unknown or _style_break(block) is None
        if is_one_piece and not _LABEL_END.search(block.text[:-1]):
            yield Cell(block, label)
            return
    done = 0
    ends = [match.end() for match in _LABEL_END.finditer(block.text)]
    if not ends and (styled := _style_break(block)):
        prefix = block.cut(0, styled)
        ends = [styled] if _as_label(prefix, glossary) and block.text[styled] != "(" else []
    for end in ends:
        start = _label_start(block.text, done, end, glossary)
        if start is None:
            continue
        if value := block.cut(done, start):
            yield Cell(value)
        phrase = block.cut(start, end)
        yield Cell(phrase, glossary.label(phrase.text))
        done = end
    if rest := block.cut(done):
        yield Cell(rest, None if done else label)


def _style_break(block: Phrase) -> int | None:
    """Where a label without a colon gives way to its value."""
    styles = [(word.bold, word.origin is Origin.FILLED) for word in block.words]
    changes = [index for index in range(1, len(styles)) if styles[index] != styles[index - 1]]
    if not changes or block.text[block.starts[changes[0]]].islower() and len(styles) > 6:
        return None
    return block.starts[changes[0]]


def _label_start(text: str, done: int, end: int, glossary: Glossary) -> int | None:
    stretch = text[done:end]
    if text.count("(", 0, end) > text.count(")", 0, end) + bool(re.match(r"\w\)", text)):
        return None
    whole = glossary.label(stretch)
    short = len(whole.terms) <= 6 and "," not in stretch
    if whole.field or (not done and _could_be_label(stretch) and (short or whole.is_familiar)):
        return done
    run = []
    for term in reversed(terms_in(stretch)):
        known = term.ideas or term.word in ("of", "for", "on", "to", "no", "number", "m", "e", "p")
        numbered = term.word in "1234" and len(run) < 3
        broken = run and re.search(r"[,;.()]", stretch[term.end : run[-1].start])
        if broken or not (known or numbered) or "@" in stretch[term.start - 1 : term.end + 1]:
            break
        run.append(term)
    # In "Name: Ann Price Email:", the surname is no part of the label.
    while len(run) > 1 and (
        not run[-1].ideas or (run[0].ideas & {"phone", "email"} and not run[-1].ideas & _CONTACT_IDEAS)
    ):
        run.pop()
    if not run or patterns.is_prose(stretch) or stretch.endswith("means"):
        return None
    return done + run[-1].start


def _left(cell: Cell, near: list[Cell], ruling: Ruling) -> Cell | None:
    left, top, _, bottom = cell.box
    slack = 0.35 * cell.phrase.line_height
    before = [other for other in near if other.box[2] <= left + 2 and other is not cell]
    level = [other for other in before if other.box[1] < bottom - slack and other.box[3] > top + slack]
    if not level and (band := ruling.band(cell.box)):
        # A label may be centred beside several lines, in a ruled row.
        level = [other for other in before if band[0] < other.box[1] and other.box[3] < band[1] + 2]
        if len(level) > 2 or band[1] - band[0] > 8 * cell.phrase.line_height:
            return None
        level = [other for other in level if ruling.band(other.box) == band]
    if not level:
        return None
    nearest = max(level, key=lambda other: other.box[2])
    column = [other for other in level if other.box[2] > nearest.box[0] and not other.inline]
    return nearest if nearest.inline else min(column, key=lambda other: abs(other.box[1] - top))


def _above(cell: Cell, near: list[Cell]) -> Cell | None:
    left, top, right, _ = cell.box
    height = cell.phrase.line_height
    over = [
        other
        for other in near
        if other.box[3] <= top + 0.4 * height
        and other.box[0] < right + 0.5 * height
        and other.box[2] > left - 0.5 * height
    ]
    if not over:
        return None
    lowest = max(other.box[3] for other in over)
    level = [other for other in over if other.box[3] > lowest - 0.5 * height]
    return min(level, key=lambda other: abs(other.box[0] - left))


def _promote_captions(cells: list[Cell], glossary: Glossary) -> None:
    """In a row of captions over their values, an unfamiliar caption is still one."""
    for cell in cells:
        if cell.label or cell.inline or not _is_caption(cell):
            continue
        beside = [each for each in (cell.left, cell.right) if each and each.label]
        if any(_is_caption(each) and _same_style(each, cell) for each in beside):
            cell.label = glossary.label(cell.phrase.text)


def _is_caption(cell: Cell) -> bool:
    below = cell.below
    if below is None or below.label or _gap(cell, below) > 1.5 or below.inline:
        return False
    is_brief = len(cell.phrase.words) <= 6 and _could_be_label(cell.phrase.text)
    return is_brief and not (below.left and below.left.label) and not _same_style(cell, below)


def _demote_answers(cells: list[Cell]) -> None:
    """A value may be made of a label's words: "Finance | Subject to finance", "Surname | Price"."""
    for cell in cells:
        left = cell.left
        if cell.label and left and not left.label and _finishes_sentence(cell):
            cell.label = None
        if not (cell.label and left and left.label) or cell.phrase.text.endswith((":", "?")):
            continue
        right = cell.right
        is_last = right is None or (right.label and right.phrase.bold == left.phrase.bold)
        is_answer = "subject" in cell.label.ideas and left.label.ideas & {"finance", "condition"}
        differs = cell.phrase.bold != left.phrase.bold or left.phrase.text.endswith(":")
        under_value = cell.above and not cell.above.label and cell.above.left
        in_list = under_value and left.above and left.above.label and not left.above.is_open
        is_plain = not cell.label.parties - {"solicitor", "director"} and not cell.phrase.bold
        if is_last and not _is_caption(cell) and (is_answer or (is_plain and (differs or in_list) and _is_alone(cell))):
            cell.label = None
    for cell in cells:
        over = cell.above
        is_named = over and over.label and over.is_open and over.label.ideas & {"family", "firm"}
        if cell.label and is_named and cell.label.ideas <= {"price", "street", "solicitor", "days"}:
            cell.label = None


def _finishes_sentence(cell: Cell) -> bool:
    """What follows a blank that was filled in: "within __ days"."""
    text = cell.phrase.text
    return text[0].islower() and not text.endswith(":") and (cell.right is None or text == "days")


def _is_alone(cell: Cell) -> bool:
    """Not one of a row of headers."""
    return sum(each.label is not None for each in cell.row()) == 2 or any(
        each.label is None for each in cell.row()
    )


def _promote_by_style(cells: list[Cell], glossary: Glossary) -> None:
    """An unfamiliar label is known by the company it keeps."""
    columns = [cell for cell in cells if cell.label and cell.right and not cell.is_open]
    headings = [cell for cell in cells if cell.is_open and not cell.left and cell.phrase.bold]
    for cell in cells:
        text = cell.phrase.text
        if not (cell.label or cell.left) and _describes_a_sum(cell):
            cell.label = glossary.label(re.split(r",| by | with ", text)[0])
        if cell.label or cell.inline or len(cell.phrase.words) > 10 or not _could_be_label(text):
            continue
        if ITEM_NUMBER.fullmatch(text) or not re.search(r"[^\W\d]{2}", text) or _ANSWER.match(text):
            continue
        if cell.left and cell.left.label and cell.left.label.ideas and not _in_header_row(cell):
            continue
        models = columns if cell.right else headings
        under_label = cell.above and cell.above.is_open and _gap(cell.above, cell) < 1
        alike = any(_alike(cell, model) for model in models)
        if (alike and not (under_label and not cell.right)) or (_in_header_row(cell) and not under_label):
            cell.label = glossary.label(text)


def _describes_a_sum(cell: Cell) -> bool:
    """A line of a quotation or an account."""
    text = cell.phrase.text
    is_wording = re.search("[A-Za-z]{3}", text) and "$" not in text and not patterns.LOT.search(text)
    return bool(is_wording and cell.right and SUM.fullmatch(cell.right.phrase.text))


def _mark_blank_items(cells: list[Cell]) -> None:
    answered = [cell for cell in cells if cell.label and not cell.is_open]
    for cell in cells:
        if cell.is_open and cell.label and cell.label.ideas - PARTIES - {"heading"}:
            is_numbered = bool(ITEM_NUMBER.match(cell.phrase.text))
            models = (each for each in answered if bool(ITEM_NUMBER.match(each.phrase.text)) is is_numbered)
            cell.is_blank_item = any(_alike(cell, model) for model in models)


def _in_header_row(cell: Cell) -> bool:
    others = [each for each in cell.row() if each is not cell]
    labels = [each for each in others if each.label and not (each.right and each.right.inline)]
    same_style = all(each.phrase.bold == cell.phrase.bold for each in labels)
    adjoining = any(each.is_open and each.right for each in labels)
    return len(labels) >= 2 and 3 * len(labels) >= 2 * len(others) and same_style and (
        adjoining and (cell.phrase.bold or len(labels) >= 3)
    )


def _gap(upper: Cell, lower: Cell) -> float:
    return (lower.box[1] - upper.box[3]) / lower.phrase.line_height


def _alike(cell: Cell, model: Cell) -> bool:
    a, b = cell.phrase, model.phrase
    aligned = abs(a.box[0] - b.box[0]) < 3 or abs(a.box[2] - b.box[2]) < 1
    if cell.right and model.right and abs(cell.right.box[0] - model.right.box[0]) > 3:
        aligned = aligned and abs(cell.right.box[2] - model.right.box[2]) < 3
    return aligned and _same_style(cell, model)


def _same_style(cell: Cell, model: Cell) -> bool:
    a, b = cell.phrase, model.phrase
    scanned = a.words[0].origin is Origin.SCANNED
    same_size = abs(a.line_height - b.line_height) < (0.3 if scanned else 0.05) * b.line_height
    return same_size and a.bold == b.bold
