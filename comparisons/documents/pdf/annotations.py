"""Form fields and mark-up, none of which is in a page's text layer."""

import ctypes
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from comparisons.documents import geometry
from comparisons.documents.characters import plain, split_words
from comparisons.documents.model import TICKED, UNTICKED, Box, Origin, Word
from comparisons.documents.pdf.pdfium import Frame, Handle, numbers, raw, string
from comparisons.documents.pdf.strikes import Stroke, level_stroke

USUAL_SIZE = 10.0
CHARACTER_WIDTH = 0.5  # ems
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_TICK_FIELDS = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICE_FIELDS = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_SILENT_FIELDS = (raw.FPDF_FORMFIELD_PUSHBUTTON, raw.FPDF_FORMFIELD_SIGNATURE)
_SHAPES = (raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_CIRCLE, raw.FPDF_ANNOT_POLYGON)
_DRAWINGS = (raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_POLYLINE, raw.FPDF_ANNOT_CARET)


@dataclass(frozen=True)
class Entry:
    """Text typed into a box."""

    text: str
    box: Box
    size: float
    wraps: bool = True
    alignment: float = 0.0
    """The share of the spare width that lies to its left."""


@dataclass
class Markup:
    entries: list[Entry] = field(default_factory=list)
    undrawn: list[Entry] = field(default_factory=list)
    """Entries that pdfium leaves out of a page image."""
    ticks: list[Word] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    overlays: list[Box] = field(default_factory=list)
    borders: list[Box] = field(default_factory=list)
    ink: list[Box] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)

    def text(self) -> str:
        return "\n".join([e.text for e in self.entries] + [tick.text for tick in self.ticks])


def markup_of(page: Handle, frame: Frame) -> Markup:
    markup = Markup()
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        annotation = raw.FPDFPage_GetAnnot(page.raw, index)
        try:
            rect = raw.FS_RECTF()
            raw.FPDFAnnot_GetRect(annotation, rect)
            box = geometry.moved_box((rect.left, rect.top, rect.right, rect.bottom), frame.matrix)
            on_page = geometry.touches(box, (0, 0, frame.width, frame.height))
            if on_page and not raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
                _add(markup, annotation, box, page.formenv, frame)
        finally:
            raw.FPDFPage_CloseAnnot(annotation)
    return markup


def lines_of(entry: Entry) -> list[str]:
    if not entry.wraps:
        return [entry.text.replace("\n", " ")]
    # Narrow letters may fit where average ones would not, so wrap late rather than early.
    columns = max(int(geometry.width(entry.box) / (0.42 * entry.size)), 1)
    if geometry.height(entry.box) < 2 * entry.size:
        columns = len(entry.text)
    return [
        line
        for paragraph in entry.text.split("\n")
        for line in textwrap.wrap(
            paragraph, columns, break_long_words=False, break_on_hyphens=False
        )
    ]


def words_in(entry: Entry) -> Iterator[Word]:
    lines = lines_of(entry)
    left, top, right, bottom = entry.box
    pitch = min(1.15 * entry.size, (bottom - top) / len(lines))
    size = min(entry.size, pitch)
    spare = bottom - top - pitch * len(lines)
    top += (min(spare / 2, 4.0) if entry.wraps else spare / 2) + (pitch - size) / 2
    room = max(right - left - 4, 1.0)
    for row, line in enumerate(lines):
        step = min(CHARACTER_WIDTH * size, room / len(line))
        x, y = left + 2 + entry.alignment * (room - step * len(line)), top + row * pitch
        for text, start, end in split_words(line, entry.text):
            yield Word(text, x + start * step, y, x + end * step, y + size, origin=Origin.FILLED)


def _add(markup: Markup, annotation: Handle, box: Box, form: Handle, frame: Frame) -> None:
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if kind in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
        return
    if kind == raw.FPDF_ANNOT_WIDGET:
        markup.overlays.append(box)
        _add_field(markup, annotation, box, form)
        return
    contents = _value(annotation, b"Contents")
    if kind == raw.FPDF_ANNOT_FREETEXT:
        markup.overlays.append(box)
        if contents:
            markup.entries.append(Entry(contents, box, _font_size(annotation)))
            if not raw.FPDFAnnot_HasKey(annotation, b"AP"):
                markup.undrawn.append(markup.entries[-1])
        elif _draws_text(annotation):
            markup.ink.append(box)
        return
    if contents:
        markup.comments.append(contents)
    if kind == raw.FPDF_ANNOT_STRIKEOUT:
        markup.strokes += map(level_stroke, list(_quads(annotation, frame)) or [box])
    elif kind in (raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_INK):
        markup.overlays.append(box)
        _add_pen_strokes(markup, annotation, box, frame)
    elif kind in (*_SHAPES, *_DRAWINGS, raw.FPDF_ANNOT_REDACT):
        markup.overlays.append(box)
        # A ring may choose between printed options, and a stamp may say anything.
        if kind != raw.FPDF_ANNOT_SQUARE:
            markup.ink.append(box)


def _add_field(markup: Markup, annotation: Handle, box: Box, form: Handle) -> None:
    # Merging PDFs often loses the form and keeps its fields, which then speak for themselves.
    kind = raw.FPDFAnnot_GetFormFieldType(form, annotation) if form else -1
    state = _value(annotation, b"AS")
    if kind in _TICK_FIELDS or (kind < 0 and state):
        ticked = state != "Off" if state else raw.FPDFAnnot_IsChecked(form, annotation)
        markup.ticks.append(Word(TICKED if ticked else UNTICKED, *box, origin=Origin.FILLED))
        return
    if kind in _SILENT_FIELDS:
        return
    markup.borders += geometry.edges(box)
    text = _field_value(annotation, form, kind)
    if text:
        flags = raw.FPDFAnnot_GetFormFieldFlags(form, annotation) if kind >= 0 else 0
        wraps = bool(flags & raw.FPDF_FORMFLAG_TEXT_MULTILINE) or "\n" in text
        justified = numbers(raw.FPDFAnnot_GetNumberValue, 1, ctypes.c_float, annotation, b"Q")
        markup.entries.append(Entry(text, box, _font_size(annotation), wraps, sum(justified) / 2))
    elif _draws_text(annotation):
        markup.ink.append(box)


def _field_value(annotation: Handle, form: Handle, kind: int) -> str:
    if kind < 0:
        return _value(annotation, b"V")
    if kind in _CHOICE_FIELDS:
        # The value is the option's code, and the label is what shows.
        labels = [
            string(raw.FPDFAnnot_GetOptionLabel, form, annotation, index)
            for index in range(raw.FPDFAnnot_GetOptionCount(form, annotation))
            if raw.FPDFAnnot_IsOptionSelected(form, annotation, index)
        ]
        if labels:
            return plain(", ".join(labels)).strip()
    return plain(string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)).strip()


def _add_pen_strokes(markup: Markup, annotation: Handle, box: Box, frame: Frame) -> None:
    start, end = raw.FS_POINTF(), raw.FS_POINTF()
    if raw.FPDFAnnot_GetLine(annotation, start, end):
        a, b = (geometry.moved((point.x, point.y), frame.matrix) for point in (start, end))
        markup.strokes.append((a, b))
        return
    markup.ink.append(box)
    for index in range(raw.FPDFAnnot_GetInkListCount(annotation)):
        count = raw.FPDFAnnot_GetInkListPath(annotation, index, None, 0)
        points = (raw.FS_POINTF * count)()
        if raw.FPDFAnnot_GetInkListPath(annotation, index, points, count):
            path = geometry.around(geometry.moved((p.x, p.y), frame.matrix) for p in points)
            if geometry.width(path) > 4 * geometry.height(path):
                markup.strokes.append(level_stroke(path))


def _quads(annotation: Handle, frame: Frame) -> Iterator[Box]:
    q = raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, q)
        corners = [(q.x1, q.y1), (q.x2, q.y2), (q.x3, q.y3), (q.x4, q.y4)]
        yield geometry.around(geometry.moved(corner, frame.matrix) for corner in corners)


def _draws_text(annotation: Handle) -> bool:
    return any(
        raw.FPDFPageObj_GetType(raw.FPDFAnnot_GetObject(annotation, i)) == raw.FPDF_PAGEOBJ_TEXT
        for i in range(raw.FPDFAnnot_GetObjectCount(annotation))
    )


def _font_size(annotation: Handle) -> float:
    match = re.search(r"(\d+(?:\.\d+)?)\s+Tf", _value(annotation, b"DA"))
    return (float(match[1]) if match else 0.0) or USUAL_SIZE


def _value(annotation: Handle, key: bytes) -> str:
    return plain(string(raw.FPDFAnnot_GetStringValue, annotation, key)).strip()
