"""Paragraphs and tables as they would stand with every tracked change accepted."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from comparisons.documents.characters import symbols_of
from comparisons.documents.model import TICKED, UNTICKED, Origin
from comparisons.documents.typesetter import Block, Cell, Paragraph, Run, Table
from comparisons.documents.word.markup import MC, W14, Element, W, child, is_on, number, value
from comparisons.documents.word.numbering import Numbering
from comparisons.documents.word.styles import Properties, Styles

INDENT = 18.0
WIDEST_TABLE = 63  # Word's own limit
# A Fallback repeats its Choice for older versions of Word.
_SKIPPED = {MC + "Fallback", *(W + n for n in ("del", "moveFrom", "pPr", "rPr", "sdtPr"))}
_CHARACTERS = {
    **{W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n"},
    W + "noBreakHyphen": "-",
}


@dataclass
class _Line:
    style: str | None
    on_white: bool
    runs: list[Run] = field(default_factory=list)
    text_boxes: list[Block] = field(default_factory=list)


class BodyReader:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles = styles
        self._numbering = numbering
        # One flag for each open field: is this its code, rather than its result?
        self._in_code: list[bool] = []

    def blocks(self, parent: Element, *, on_white: bool = True) -> list[Block]:
        blocks: list[Block] = []
        carried: list[Run] = []
        for element in _within(parent, "p", "tbl"):
            if element.tag == W + "tbl":
                blocks += [Paragraph(carried)] if carried else []
                blocks.append(self._table(element))
                carried = []
                continue
            properties = self._styles.of_paragraph(element)
            line = _Line(value(element, "pPr", "pStyle"), on_white and "shd" not in properties)
            self._read(element, line, Origin.PRINTED)
            carried += line.runs
            # Deleting a paragraph's mark joins it to the next.
            mark = child(element, "pPr", "rPr")
            if child(mark, "del") is None and child(mark, "moveFrom") is None:
                blocks.append(self._paragraph(carried, properties))
                carried = []
            blocks += line.text_boxes
        return [*blocks, Paragraph(carried)] if carried else blocks

    def _paragraph(self, runs: list[Run], properties: Properties) -> Paragraph:
        listed = properties.get("numPr")
        depth = number(listed, "ilvl")
        if label := self._numbering.next_label(value(listed, "numId") or "", depth):
            struck = bool(runs) and all(run.struck for run in runs)
            runs = [Run(f"{label} ", bool(runs) and runs[0].bold, struck), *runs]
        return Paragraph(runs, depth * INDENT)

    def _table(self, table: Element) -> Table:
        rows = []
        for row in _within(table, "tr"):
            if child(row, "trPr", "del") is None:
                skipped = min(number(row, "trPr", "gridBefore"), WIDEST_TABLE)
                cells = [c for c in _within(row, "tc") if child(c, "tcPr", "cellDel") is None]
                rows.append([Cell()] * skipped + [self._cell(cell) for cell in cells])
        return Table(rows)

    def _cell(self, cell: Element) -> Cell:
        span = min(max(number(cell, "tcPr", "gridSpan"), 1), WIDEST_TABLE)
        merge = child(cell, "tcPr", "vMerge")
        if merge is not None and value(merge) != "restart":
            return Cell(span=span, continued=True)
        return Cell(self.blocks(cell, on_white=False), span)

    def _read(self, parent: Element, line: _Line, origin: Origin) -> None:
        for element in parent:
            if element.tag == W + "r":
                self._read_run(element, line, origin)
            elif element.tag == W + "sdt":
                checked = element.find(f"{W}sdtPr/{W14}checkbox/{W14}checked")
                if checked is not None:
                    line.runs.append(_tick(checked.get(W14 + "val") in ("1", "true")))
                elif not _is_prompt(element):
                    self._read(element, line, Origin.FILLED)
            elif element.tag not in _SKIPPED:
                self._read(element, line, origin)

    def _read_run(self, run: Element, line: _Line, origin: Origin) -> None:
        properties = self._styles.of_run(run, line.style)
        struck = is_on(properties.get("strike")) or is_on(properties.get("dstrike"))
        style = Run("", is_on(properties.get("b")), struck, origin)
        symbols = symbols_of(value(properties.get("rFonts"), attribute="ascii") or "")
        hidden = is_on(properties.get("vanish")) or (line.on_white and _is_white(properties))
        for element in run:
            if element.tag == W + "fldChar":
                line.runs += self._field_mark(element)
            elif hidden or any(self._in_code) or element.tag in _SKIPPED:
                continue
            elif text := _text(element):
                line.runs.append(replace(style, text=text.translate(symbols) if symbols else text))
            else:
                for text_box in _within(element, "txbxContent"):
                    line.text_boxes.append(Table([[Cell(self.blocks(text_box, on_white=False))]]))

    def _field_mark(self, mark: Element) -> list[Run]:
        kind = mark.get(W + "fldCharType")
        if kind != "begin":
            self._in_code[-1:] = [False] if kind == "separate" else []
            return []
        self._in_code.append(True)
        if (box := child(mark, "ffData", "checkBox")) is not None:
            state = child(box, "checked")
            return [_tick(is_on(child(box, "default") if state is None else state))]
        if (menu := child(mark, "ffData", "ddList")) is not None:
            chosen = number(menu, "result", default=number(menu, "default"))
            entries = menu.findall(W + "listEntry")[chosen : chosen + 1]
            return [Run(value(entry) or "", origin=Origin.FILLED) for entry in entries]
        return []


def _within(parent: Element, *names: str) -> Iterator[Element]:
    """The nearest elements with these names, through content controls and other wrappers."""
    tags = [W + name for name in names]
    for element in parent:
        if element.tag in tags:
            yield element
        elif element.tag not in _SKIPPED:
            if element.tag == W + "sdt" and _is_prompt(element):
                for text in element.iter(W + "t"):
                    text.text = ""  # the cell or paragraph keeps its place
            yield from _within(element, *names)


def _is_prompt(control: Element) -> bool:
    """An empty content control shows words like "Click here to enter text"."""
    return is_on(child(control, "sdtPr", "showingPlcHdr"))


def _is_white(properties: Properties) -> bool:
    colour = value(properties.get("color")) or ""
    return colour.upper() == "FFFFFF" and not properties.keys() & {"shd", "highlight"}


def _text(element: Element) -> str:
    if element.tag == W + "t":
        return str(element.text or "").replace("\n", " ")
    if element.tag == W + "sym":
        symbol = chr(int(element.get(W + "char", "20"), 16))
        return symbol.translate(symbols_of(element.get(W + "font", "")) or {})
    return _CHARACTERS.get(element.tag, "")


def _tick(ticked: bool) -> Run:
    return Run(TICKED if ticked else UNTICKED, origin=Origin.FILLED)
