"""The HTML body of an email, as paragraphs and tables."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

import lxml.html  # type: ignore[import-untyped, unused-ignore]

from comparisons.documents.characters import symbols_of
from comparisons.documents.model import TICKED, UNTICKED, Origin
from comparisons.documents.numerals import numeral
from comparisons.documents.typesetter import Block, Cell, Paragraph, Run, Table

QUOTED = "> "
WIDEST_SPAN = 50
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_SPACED = {"p", "ul", "ol", "hr", *_HEADINGS}
_BLOCKS = {"div", "li", "dt", "dd", "pre", "tr", "td", "section", "center", "caption", *_SPACED}
_UNSEEN = {"head", "script", "style", "title", "template", "xml"}
_HIDDEN = re.compile(r"display:none|visibility:hidden|opacity:0(?![.\d])")
_LIST_STYLES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}


@dataclass(frozen=True)
class _Look:
    run: Run = field(default=Run(""))
    keeps_spaces: bool = False
    font: str = ""


@dataclass
class _Flow:
    blocks: list[Block] = field(default_factory=list)
    line: list[Run] = field(default_factory=list)

    def write(self, text: str | None, look: _Look) -> None:
        text = text or ""
        if not look.keeps_spaces:
            text = re.sub(r"[ \t\r\n]+", " ", text)
            if not self.line or self.line[-1].text.endswith(" "):
                text = text.lstrip(" ")
        if text:
            self.line.append(replace(look.run, text=text.translate(symbols_of(look.font) or {})))

    def end_line(self, *, even_if_empty: bool = False) -> None:
        if self.line or even_if_empty:
            self.blocks.append(Paragraph(self.line))
            self.line = []


def blocks_of(html: str) -> list[Block]:
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
    # The prefix gives a body of nothing but comments a root.
    root = lxml.html.document_fromstring(b"<html>" + html.encode(errors="replace"), parser)
    return _contents(root, _Look())


def _contents(element: Any, look: _Look) -> list[Block]:
    flow = _Flow()
    _add_children(element, flow, look)
    flow.end_line()
    while flow.blocks and flow.blocks[-1] == Paragraph([]):
        flow.blocks.pop()
    return flow.blocks


def _add_children(element: Any, flow: _Flow, look: _Look) -> None:
    flow.write(element.text, look)
    for child in element:
        if _is_shown(child):
            _add(child, flow, _look_of(child, look))
        flow.write(child.tail, look)


def _add(element: Any, flow: _Flow, look: _Look) -> None:
    if element.tag == "br":
        flow.end_line(even_if_empty=True)
    elif element.tag == "input":
        flow.write(_entered(element), _Look(Run("", origin=Origin.FILLED)))
    elif element.tag == "table":
        flow.end_line()
        flow.blocks += _table(element, look)
    elif element.tag == "blockquote":
        flow.end_line()
        flow.blocks += map(_quoted, _contents(element, look))
    elif element.tag in _BLOCKS:
        flow.end_line()
        if element.tag == "li":
            flow.write(_marker(element), look)
        _add_children(element, flow, look)
        flow.end_line()
        # Outlook makes every line a paragraph, with no space after it.
        if element.tag in _SPACED and "Mso" not in element.get("class", ""):
            flow.end_line(even_if_empty=True)
    else:
        _add_children(element, flow, look)


def _quoted(block: Block) -> Block:
    if isinstance(block, Table) or (block.runs and block.runs[0].text == QUOTED):
        return block
    return Paragraph([Run(QUOTED), *block.runs])


def _table(table: Any, look: _Look) -> list[Block]:
    rows: list[list[Cell]] = []
    hanging: dict[tuple[int, int], Cell] = {}  # cells merged down from the rows above
    for row in filter(_is_shown, table.xpath("tr | */tr")):
        cells: list[Cell] = []
        waiting = list(filter(_is_shown, row.xpath("td | th")))
        column = 0
        while waiting or (len(rows), column) in hanging:
            if (cell := hanging.get((len(rows), column))) is None:
                source = waiting.pop(0)
                content = _contents(source, _look_of(source, _look_of(row, look)))
                cell = Cell(content, _count(source, "colspan"))
                for below in range(1, _count(source, "rowspan")):
                    hanging[len(rows) + below, column] = Cell(span=cell.span, continued=True)
            cells.append(cell)
            column += cell.span
        rows.append(cells)
    caption = [block for title in table.xpath("caption") for block in _contents(title, look)]
    if all(len(row) <= 1 for row in rows):  # one column only frames the message
        return caption + [block for row in rows for cell in row for block in cell.blocks]
    return [*caption, Table(rows)]


def _count(element: Any, attribute: str) -> int:
    text = element.get(attribute, "").strip()
    return min(max(int(text[:4]), 1), WIDEST_SPAN) if text.isdecimal() else 1


def _marker(item: Any) -> str:
    parent = item.getparent()
    if parent.tag != "ol":
        return "• "
    count = _count(parent, "start") + sum(1 for _ in item.itersiblings("li", preceding=True))
    return numeral(count, _LIST_STYLES.get(parent.get("type"), "decimal")) + ". "


def _entered(control: Any) -> str:
    kind = control.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return TICKED if "checked" in control.attrib else UNTICKED
    return "" if kind == "hidden" else str(control.get("value", ""))


def _style(element: Any) -> str:
    return re.sub(r"\s", "", element.get("style", "").lower())


def _is_shown(element: Any) -> bool:
    if not isinstance(element.tag, str):  # a comment
        return False
    return not (
        element.tag in _UNSEEN or "hidden" in element.attrib or _HIDDEN.search(_style(element))
    )


def _look_of(element: Any, outer: _Look) -> _Look:
    style = _style(element)
    bold = outer.run.bold or element.tag in ("b", "strong", "th", *_HEADINGS)
    if weight := re.search(r"(?<![\w-])font-weight:(\w+)", style):
        bold = weight[1] in ("bold", "bolder", "600", "700", "800", "900")
    struck = outer.run.struck or element.tag in ("s", "strike", "del") or "line-through" in style
    family = re.search(r"(?<![\w-])font-family:([^;,]+)", style)
    return _Look(
        Run("", bold, struck),
        outer.keeps_spaces or element.tag == "pre" or "white-space:pre" in style,
        family[1] if family else element.get("face", outer.font),
    )
