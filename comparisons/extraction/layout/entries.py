"""Each value on a page, with the labels and headings that it sits under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from comparisons.extraction import patterns
from comparisons.extraction.labels import ITEM_NUMBER, Label
from comparisons.extraction.layout.blocks import TICKS
from comparisons.extraction.layout.cells import Cell
from comparisons.extraction.phrases import NOTHING, Phrase

_COMPARED = re.compile(
    r"\b(?:asked|asking|list(?:ed|ing)?|advertised|was|previous(?:ly)?|original(?:ly)?|before|old|existing)\b",
    re.I,
)
_SIGN_OFF = re.compile(
    r"(?:cheers|(?:kind|best|warm) regards|regards|(?:many )?thanks)(?:,|$)", re.I
)
_CLAUSE_NUMBER = re.compile(r"(?:[A-Za-z]{0,3}\.? ?\d\d?(?:\.\d+)?[, ]*)+|[-–—]|Ann\. \w")
_CLAUSE_COLUMN = re.compile(
    r"(?:see ?)?(?:terms?|clauses?|cl\.?|ref\.?|conditions?)?", re.IGNORECASE
)
_SECOND_COLUMN = 250
"""In points: a heading flush left that starts beyond this is a panel's, not the page's."""
_TABLE_GAP = 4.0
"""In line heights: the most space between one row of a table and the next."""


@dataclass(frozen=True)
class Scope:
    """A label further up that says whose, or what, the items below it are."""

    label: Label
    is_heading: bool


@dataclass(frozen=True, eq=False)
class Entry:
    value: Phrase
    """Empty for an item left blank, and for a heading."""
    labels: tuple[Label, ...]
    """Its own label, then any row or column header."""
    scopes: tuple[Scope, ...]
    """Nearest first."""
    place: Phrase
    """Where its label is, or failing that its value."""

    @property
    def label(self) -> Label:
        return self.labels[0] if self.labels else Label("")

    @property
    def ideas(self) -> frozenset[str]:
        return frozenset().union(*(label.ideas for label in self.labels))

    @property
    def heading(self) -> Label:
        return next((scope.label for scope in self.scopes if scope.is_heading), Label(""))

    @property
    def is_blank(self) -> bool:
        return bool(patterns.BLANK.fullmatch(self.value.text))

    @property
    def is_list(self) -> bool:
        """A column of figures, as in a stock list or a schedule of other lots."""
        lines = self.value.text.split("\n")
        return len(lines) > 2 and all(
            re.fullmatch(r"(?i:lot )?[$\d,. ]+[A-Z]?", line) for line in lines[1:]
        )

    @property
    def is_for_comparison(self) -> bool:
        """In a column of what was asked for, or of what stood before."""
        return any(_COMPARED.search(label.text) and not label.topics for label in self.labels[1:])

    @property
    def is_prose(self) -> bool:
        return patterns.is_prose(self.value.text)


def find_entries(cells: list[Cell], foot: float, carried: tuple[Scope, ...] = ()) -> list[Entry]:
    """`foot` is where the page's footer begins; `carried` is what the page before left open."""
    # Nothing above a letter's sign-off has any say over the sender's details.
    foot = min([foot, *(cell.box[1] for cell in cells if _SIGN_OFF.match(cell.text))])
    heads: dict[Cell, Cell] = {}
    values: dict[Cell, Phrase] = {}
    labels: dict[Cell, list[Cell]] = {}
    for cell in cells:
        if cell.label or _is_item_number(cell) or _is_cross_reference(cell):
            continue
        own = [] if _SIGN_OFF.match(cell.text) else list(_labels_of(cell))
        joined, separator = _continues(cell, own, heads, labels)
        heads[cell] = head = heads[joined] if joined else cell
        if joined:
            values[head] = Phrase.join([values[head], cell.phrase], separator)
        else:
            values[cell], labels[cell] = cell.phrase, own

    used = {label for own in labels.values() for label in own}
    setters = [cell for cell in cells if _sets_scope(cell)]
    entries = []
    for cell in cells:
        if cell in values:
            own, value = labels[cell], values[cell]
        elif cell.label and cell not in used:
            own, value = [cell], NOTHING
        else:
            continue
        scopes = (*_scopes_of(cell, own, setters), *carried)[:12] if cell.box[1] < foot else ()
        named = sorted(filter(None, (each.label for each in own)), key=_vagueness)
        entries.append(Entry(value, tuple(named), scopes, own[0].phrase if own else value))
    return entries


def _vagueness(label: Label) -> tuple[bool, bool, bool]:
    says_nothing = not (label.ideas - {"heading"} or label.field)
    return says_nothing, label.only_says_whose, bool(label.parties)


def _is_item_number(cell: Cell) -> bool:
    text = cell.phrase.text
    numbered = ITEM_NUMBER.fullmatch(text) or re.fullmatch(r"[A-Z]?\d\d?|[A-Z]", text)
    header = _header(cell)
    counts = not header or not header.label or not header.label.topics
    return bool(numbered and cell.right and not cell.left and counts)


def _is_cross_reference(cell: Cell) -> bool:
    """A schedule's last column points to the clause that explains each item."""
    if cell.right or not cell.left or not _CLAUSE_NUMBER.fullmatch(cell.text):
        return False
    top = cell
    while top.above and _CLAUSE_NUMBER.fullmatch(top.above.text):
        top = top.above
    return bool(top.above and _CLAUSE_COLUMN.fullmatch(top.above.text))


def _labels_of(cell: Cell) -> Iterator[Cell]:
    if cell.caption:
        yield cell.caption
        return
    header = _header(cell)
    beside = cell.left
    if beside and beside.label and not _is_across_gutter(beside, cell, header):
        yield beside
        outer = beside.left
        if outer and outer.label and (beside.inline or outer.label.parties):
            yield outer
        is_unrelated = header and header.label and header.label.parties and beside.label.topics
        if header and _in_row_of_headers(header) and not (cell.inline or is_unrelated):
            yield header
    elif header:
        yield header
        while beside and not beside.label:
            beside = beside.left
        is_row_header = (
            beside
            and not beside.is_open
            and _in_row_of_headers(header)
            and not beside.has_inline_value
        )
        if beside and beside.label and header.label and is_row_header:
            is_adviser = header.label.parties - {"purchaser", "vendor"}
            if not (is_adviser and beside.label.topics):
                yield beside


def _is_across_gutter(label: Cell, cell: Cell, header: Cell | None) -> bool:
    """A heading in the left panel is no label for what happens to lie level in the right."""
    if cell.inline or not (header and header.label and header.label.parties and label.label):
        return False
    return bool(label.label.topics and header.left)


def _in_row_of_headers(header: Cell) -> bool:
    others = [cell for cell in header.row() if cell is not header and cell.label]
    return any(cell.is_open or not (cell.left or cell.has_inline_value) for cell in others)


def _header(cell: Cell) -> Cell | None:
    """The open label at the top of a column of values."""
    lower = cell
    while upper := lower.above:
        if not _in_next_row(upper, lower):
            return None
        if upper.label:
            is_large = upper.phrase.line_height > 1.3 * cell.phrase.line_height
            is_title = is_large and (lower is not cell or len(upper.phrase.words) > 5)
            is_later_paragraph = lower is not cell and patterns.is_prose(cell.text)
            return upper if upper.is_open and not (is_title or is_later_paragraph) else None
        if upper.inline or patterns.is_prose(upper.text) or _SIGN_OFF.match(upper.text):
            return None
        # The rows of one table all have a label at the left, or none has.
        if bool(next(upper.row()).label) != bool(next(lower.row()).label) and lower.left:
            return None
        stub = upper.left if upper.left and upper.left.label else None
        if stub and not (lower.left and lower.left.box[2] > stub.box[0]):
            return None  # this is more of the value above
        lower = upper
    return None


def _in_next_row(upper: Cell, lower: Cell) -> bool:
    """Whether two cells are in one table, with nothing but blank rows between."""
    if upper.gap_to(lower) < 1.2:
        return True
    first, top = next(lower.row()), lower.box[1]
    while first is not lower and first.above and first.above.box[1] > upper.box[3]:
        first = first.above
        is_half_filled = first.label and first.right and first.right.box[2] < lower.box[0]
        if not (first.is_blank_item or is_half_filled):
            return False
        top = first.box[1]
    return upper.box[3] >= top - _TABLE_GAP * lower.phrase.line_height


def _continues(
    cell: Cell, own: list[Cell], heads: dict[Cell, Cell], labels: dict[Cell, list[Cell]]
) -> tuple[Cell | None, str]:
    """The value that this one is more of, and what to put between them."""
    beside, upper = cell.left, cell.above
    stacked = None
    if (
        upper
        and upper in heads
        and _is_stacked(upper, cell, is_labelled=bool(own or _has_stub(heads[upper], cell)))
    ):
        theirs = labels[heads[upper]]
        is_same_row = own == theirs or (beside is None and own == theirs[:1])
        stub = next(cell.row())
        is_new_row = stub.label and any(each.lines_up_with(stub) for each in theirs)
        same_labels = is_same_row if own else not (is_new_row or (beside and beside.label))
        stacked = upper if same_labels else None
    if beside and beside in heads and not (own and _in_row_of_headers(own[0])):
        is_panel = stacked and not own and heads[stacked].box[0] > beside.box[2]
        runs_on = cell.phrase.text[0].islower() or re.search(
            r"(?:\b[a-z]+|\$)$", beside.phrase.text
        )
        in_columns = any(map(patterns.is_prose, (beside.text, cell.text))) and (
            len(cell.phrase.words) > 5 or not runs_on
        )
        is_near = cell.box[0] - beside.box[2] < 6 * cell.phrase.line_height
        theirs = labels[heads[beside]]
        if not (is_panel or in_columns) and (theirs == own or not own) and (theirs or is_near):
            is_sentence = runs_on and "@" not in cell.phrase.text + beside.phrase.text
            return beside, " " if len(beside.phrase.text) < 3 or is_sentence else "\n"
    return (stacked, "\n") if stacked else (None, "")


def _has_stub(head: Cell, cell: Cell) -> bool:
    """Whether the value began beside a label, and nothing has taken that label's place."""
    return bool(
        head.left
        and head.left.label
        and not head.inline
        and (cell.left is None or cell.left.box[2] < head.left.box[0])
    )


def _is_stacked(upper: Cell, cell: Cell, *, is_labelled: bool) -> bool:
    height = cell.phrase.line_height
    is_close = cell.box[1] - upper.box[3] < (1.9 if is_labelled else 0.9) * height
    starts = [upper.box[0], *([upper.left.box[0]] if upper.left and upper.left.label else [])]
    is_centred = abs(cell.box[0] + cell.box[2] - upper.box[0] - upper.box[2]) < height
    is_flush_right = abs(cell.box[2] - upper.box[2]) < 1
    aligned = (
        is_centred
        or is_flush_right
        or any(abs(cell.box[0] - start) < 2 * height for start in starts)
    )
    has_prose = patterns.is_prose(upper.phrase.text) or patterns.is_prose(cell.phrase.text)
    opens_question = cell.text[0] in TICKS and not re.search(
        f"[{''.join(TICKS)}]|finance", upper.text
    )
    return is_close and aligned and not (has_prose or opens_question)


def _is_heading(cell: Cell) -> bool:
    return cell.is_open and not cell.is_blank_item and not cell.phrase.text.endswith("?")


def _sets_scope(cell: Cell) -> bool:
    if not cell.label:
        return False
    if cell.label.parties or cell.label.topics or "signature" in cell.label.ideas:
        is_sentence = patterns.is_prose(cell.text) and not cell.text.endswith("?")
        return cell.label.unknown <= 2 and not is_sentence
    is_alone = not (cell.left or cell.right)
    stands_out = cell.phrase.bold or cell.phrase.text.isupper()
    return is_alone and stands_out and cell.label.ideas <= {"heading", "condition", "period"}


def _scopes_of(cell: Cell, own: list[Cell], setters: list[Cell]) -> Iterator[Scope]:
    headers = [each for each in own if each.box[3] < cell.box[1] and each is not cell.left]
    anchor = own[0] if own and own[0] is cell.left and not headers else cell
    if (
        anchor.left
        and not anchor.left.label
        and not anchor.left.left
        and not _is_item_number(anchor.left)
    ):
        anchor = cell  # a label in the middle serves the columns on both sides
    x, y = anchor.box[0] + 2, (cell.caption or cell).phrase.words[0].bottom
    reached = [
        setter
        for setter in setters
        if (setter in headers and len(own) > 1)
        or (setter not in own and setter.phrase.words[0].top < y - 2 and _covers(setter, x, cell))
    ]
    # A party's panel keeps its heading while the panel beside it starts another.
    if panel := _panel_of(anchor):
        reached = [
            each
            for each in reached
            if each.box[1] <= panel.box[1] or not _is_heading(each) or each.box[2] > panel.box[0]
        ]
    for setter in reversed(reached[-12:]):
        assert setter.label
        yield Scope(setter.label, _is_heading(setter))


def _panel_of(cell: Cell) -> Cell | None:
    """The party's heading, away from the margin, that this cell is stacked closely under."""
    lower = cell
    while (upper := lower.above) and upper.gap_to(lower) < 1.5:
        if upper.is_open and len(list(upper.row())) > 3:
            return None  # a table's header
        if upper.label and upper.label.parties and _is_heading(upper):
            return upper if upper.left and upper.lines_up_with(cell) else None
        lower = upper
    return None


def _covers(setter: Cell, x: float, cell: Cell) -> bool:
    """A scope runs across the page, or as far as the next one in its row."""
    row = list(setter.row())
    rivals = [each for each in row if each.label and (each.label.parties or each.label.topics)]
    if _is_heading(setter):
        rivals = [each for each in rivals if each.is_open]
    else:
        rivals = [each for each in rivals if each.label and each.label.parties and not each.inline]
    if cell in row or cell.caption in row:
        return setter.box[0] < x
    later = [each for each in rivals if each.box[0] > setter.box[2]]
    earlier = [each for each in rivals if each.box[2] < setter.box[0]]
    if later and x >= _divide(setter, later[0]):
        return False
    if earlier:
        return x >= _divide(earlier[-1], setter)
    starts_row = setter.left is None or _is_item_number(setter.left)
    if (
        starts_row
        and setter.below
        and setter.below.lines_up_with(setter)
        and setter.box[0] > _SECOND_COLUMN
    ):
        starts_row = False
    return starts_row or x >= setter.box[0] - 2 * setter.phrase.line_height


def _divide(left: Cell, right: Cell) -> float:
    """Where one panel ends and the next begins, whether headings are centred or flush left."""
    first = next(left.row())
    flush = right.box[0] - 2 * right.phrase.line_height
    is_centred = first is left and left.box[0] > 110 and not left.left
    return (left.box[2] + right.box[0]) / 2 if is_centred and left.is_open else flush
