"""Sets formats without pages on a virtual one, so that readers only ever see geometry."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate, groupby

from comparisons.documents.characters import plain, split_words
from comparisons.documents.model import Box, Layout, Origin, Page, Word

CHARACTER_WIDTH = 5.0
LINE_HEIGHT = 10.0
LINE_PITCH = 12.0
CELL_MARGIN = 15.0  # on each side, so gutters are twice this
CELL_PADDING = 3.0
PAGE_MARGIN = 36.0
SMALLEST_PAGE = (595.0, 842.0)


@dataclass(frozen=True, slots=True)
class Run:
    """Text in one style. It may hold tabs and line breaks."""

    text: str
    bold: bool = False
    struck: bool = False
    origin: Origin = Origin.PRINTED
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Paragraph:
    runs: Sequence[Run] = ()
    indent: float = 0.0


@dataclass(frozen=True, slots=True)
class Cell:
    blocks: Sequence["Block"] = ()
    span: int = 1
    continued: bool = False
    """The lower part of a cell merged with the one above."""


@dataclass(frozen=True, slots=True)
class Table:
    rows: Sequence[Sequence[Cell]]
    ruled: bool = True


Block = Paragraph | Table


def typeset(blocks: Sequence[Block]) -> Page:
    text = plain(text_of(blocks))
    return Page(number=None, text=text, lay_out=partial(_lay_out, blocks, text))


def text_of(blocks: Iterable[Block]) -> str:
    return "\n".join(
        "".join(run.text for run in block.runs)
        if isinstance(block, Paragraph)
        else "\n".join("\t".join(text_of(cell.blocks) for cell in row) for row in block.rows)
        for block in blocks
    )


@dataclass
class _Galley:
    """Set type, measured from its own top left."""

    width: float = 0.0
    height: float = 0.0
    words: list[tuple[str, float, float, float, Run]] = field(default_factory=list)
    borders: list[Box] = field(default_factory=list)

    def place(self, other: "_Galley", x: float, y: float) -> None:
        self.words += [
            (text, left + x, right + x, top + y, run) for text, left, right, top, run in other.words
        ]
        self.borders += [(b[0] + x, b[1] + y, b[2] + x, b[3] + y) for b in other.borders]
        self.width = max(self.width, x + other.width)
        self.height = max(self.height, y + other.height)


def _lay_out(blocks: Sequence[Block], context: str) -> Layout:
    page = _Galley()
    page.place(_set_blocks(blocks, context), PAGE_MARGIN, PAGE_MARGIN)
    return Layout(
        width=max(page.width + PAGE_MARGIN, SMALLEST_PAGE[0]),
        height=max(page.height + PAGE_MARGIN, SMALLEST_PAGE[1]),
        words=tuple(
            Word(text, x0, y, x1, y + LINE_HEIGHT, run.bold, run.struck, run.origin, run.confidence)
            for text, x0, x1, y, run in page.words
        ),
        borders=tuple(dict.fromkeys(page.borders)),
    )


def _set_blocks(blocks: Sequence[Block], context: str) -> _Galley:
    galley = _Galley()
    for block in _align_tabs(_break_lines(blocks)):
        if isinstance(block, Paragraph):
            galley.place(_set_line(block.runs, context), block.indent, galley.height)
        else:
            galley.place(_set_table(block, context), 0.0, galley.height)
    return galley


def _break_lines(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Table):
            yield block
        else:
            runs = [replace(run, text=plain(run.text)) for run in block.runs]
            yield from (Paragraph(line, block.indent) for line in _split(runs, "\n"))


def _split(runs: Sequence[Run], separator: str) -> list[list[Run]]:
    parts: list[list[Run]] = [[]]
    for run in runs:
        if separator not in run.text:
            parts[-1].append(run)
            continue
        first, *rest = run.text.split(separator)
        parts[-1].append(replace(run, text=first))
        parts += [[replace(run, text=text)] for text in rest]
    return parts


def _align_tabs(blocks: Iterable[Block]) -> Iterator[Block]:
    """Neighbouring lines with tabs line up in columns, as their author's tab stops made them."""
    for tabbed, group in groupby(blocks, key=_has_tab):
        if not tabbed:
            yield from group
            continue
        rows = [_split(line.runs, "\t") for line in group if isinstance(line, Paragraph)]
        if len({len(row) for row in rows}) > 1:
            # Uneven rows: the author pressed Tab until it looked right, so repeats mean nothing.
            rows = [[row[0], *(part for part in row[1:] if _has_text(part))] for row in rows]
        yield Table([[Cell([Paragraph(part)]) for part in row] for row in rows], ruled=False)


def _has_tab(block: Block) -> bool:
    return isinstance(block, Paragraph) and any("\t" in run.text for run in block.runs)


def _has_text(runs: Sequence[Run]) -> bool:
    return any(run.text.strip() for run in runs)


def _set_line(runs: Sequence[Run], context: str) -> _Galley:
    galley = _Galley(height=LINE_PITCH)
    offset = 0
    # A word ends where a strike does: "is/is not" is often struck in part.
    for _, group in groupby(runs, key=lambda run: run.struck):
        alike = list(group)
        styles = [run for run in alike for _ in run.text]
        line = "".join(run.text for run in alike)
        for text, start, end in split_words(line, context):
            galley.width = (offset + end) * CHARACTER_WIDTH
            galley.words.append(
                (text, (offset + start) * CHARACTER_WIDTH, galley.width, 0.0, styles[start])
            )
        offset += len(line)
    return galley


def _set_table(table: Table, context: str) -> _Galley:
    rows = [
        [
            (start, cell, _set_blocks(cell.blocks, context))
            for start, cell in zip(accumulate((c.span for c in row), initial=0), row, strict=False)
        ]
        for row in table.rows
        if row
    ]
    edges = _column_edges(rows)
    margin, padding = (CELL_MARGIN, CELL_PADDING) if table.ruled else (0.0, 0.0)
    galley = _Galley()
    for row in rows:
        top = galley.height
        bottom = top + max(LINE_PITCH, *(content.height for _, _, content in row)) + 2 * padding
        for start, cell, content in row:
            left, right = edges[start], edges[start + cell.span]
            galley.place(content, left + margin, top + padding)
            if table.ruled:
                galley.borders += [(left, top, left, bottom), (right, top, right, bottom)]
                if not cell.continued:
                    galley.borders.append((left, top, right, top))
        galley.height = bottom
    if table.ruled and rows:
        galley.borders.append((0.0, galley.height, edges[-1], galley.height))
        galley.width = edges[-1]
        galley.height += CELL_PADDING
    return galley


def _column_edges(rows: Sequence[Sequence[tuple[int, Cell, _Galley]]]) -> list[float]:
    cells = [(start + cell.span, start, set_.width) for row in rows for start, cell, set_ in row]
    edges = [0.0]
    for end, start, width in sorted(cells):
        edges += [edges[-1]] * (end + 1 - len(edges))
        edges[end] = max(edges[end], edges[start] + width + 2 * CELL_MARGIN)
    return edges
