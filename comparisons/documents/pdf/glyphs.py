"""The characters of a page's text layer, with their places and styles."""

import ctypes
import math
import re
from collections import Counter
from contextlib import closing
from dataclasses import dataclass

from comparisons.documents import geometry
from comparisons.documents.characters import UNKNOWN, plain, symbols_of
from comparisons.documents.model import Box
from comparisons.documents.pdf.artwork import shade
from comparisons.documents.pdf.pdfium import Frame, Handle, address, raw

ASCENT, DESCENT = 0.8, 0.2
_BOLD_NAME = re.compile(r"bold|black|heavy|demi|[-,]bd|cmbx", re.IGNORECASE)
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_LINE_END_HYPHENS = (0x02, 0xAD, 0xFFFE)


@dataclass(frozen=True, slots=True)
class Style:
    size: float
    bold: bool
    angle: float
    """Degrees away from running left to right."""
    watermark: bool
    symbols: dict[int, str] | None


@dataclass(slots=True)
class Glyph:
    text: str
    box: Box
    baseline: float
    style: Style
    owner: int
    """The address of the text object that drew it."""
    struck: bool = False
    doubled: bool = False
    before_patch: bool = False
    """The glyph drawn next was painted over, so another may have been put in its place."""


def is_painted(text_object: Handle) -> bool:
    return raw.FPDFTextObj_GetTextRenderMode(text_object) not in _UNPAINTED


def upright_rotation(page: Handle) -> int:
    """The turn that makes most of the text run left to right, whatever the page asks for."""
    with closing(page.get_textpage()) as layer:
        count = layer.count_chars()
        turns: Counter[int] = Counter()
        matrix = raw.FS_MATRIX()
        for index in range(0, count, count // 100 + 1):
            if not raw.FPDFText_IsGenerated(layer.raw, index):
                raw.FPDFText_GetMatrix(layer.raw, index, matrix)
                angle = math.degrees(math.atan2(matrix.b, matrix.a))
                if abs(angle - round(angle / 90) * 90) < 5:
                    turns[round(angle / 90) * 90 % 360] += 1
    return turns.most_common(1)[0][0] if turns else int(page.get_rotation())


def glyphs_of(page: Handle, frame: Frame) -> list[Glyph]:
    glyphs = []
    styles: dict[int, Style] = {}
    rect, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    a, b, c, d, e, f = frame.matrix
    with closing(page.get_textpage()) as text_page:
        layer = text_page.raw
        for index in range(text_page.count_chars()):
            code = raw.FPDFText_GetUnicode(layer, index)
            if code in (10, 13, 32) and raw.FPDFText_IsGenerated(layer, index):
                continue
            handle = raw.FPDFText_GetTextObject(layer, index)
            owner = address(handle)
            if not owner:
                continue
            if owner not in styles:
                styles[owner] = _style(layer, index, handle, frame)
            style = styles[owner]
            raw.FPDFText_GetLooseCharBox(layer, index, rect)
            raw.FPDFText_GetCharOrigin(layer, index, x, y)
            x0, x1 = a * rect.left + c * rect.top + e, a * rect.right + c * rect.bottom + e
            baseline = b * x.value + d * y.value + f
            # Fonts disagree about their own height, so every line gets the same proportions.
            top, bottom = baseline - ASCENT * style.size, baseline + DESCENT * style.size
            box = (min(x0, x1), top, max(x0, x1), bottom)
            if style.angle > 10:
                box = geometry.moved_box(
                    (rect.left, rect.top, rect.right, rect.bottom), frame.matrix
                )
            glyphs.append(Glyph(_character(code, style), box, baseline, style, owner))
    return glyphs


def _character(code: int, style: Style) -> str:
    if style.symbols and code in style.symbols:
        return style.symbols[code]
    if 32 <= code < 127:
        return chr(code)
    if code in _LINE_END_HYPHENS:
        return "-"
    if code in (9, 10, 13):
        return " "
    if code < 32 or 0xE000 <= code < 0xF900 or code > 0x10FFFF:
        return UNKNOWN
    return plain(chr(code))


def _style(layer: Handle, index: int, handle: Handle, frame: Frame) -> Style:
    m = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(layer, index, m)
    a, b, c, d, _, _ = geometry.chained((m.a, m.b, m.c, m.d, 0, 0), frame.matrix)
    size = abs(raw.FPDFText_GetFontSize(layer, index) * (a * d - b * c)) / (math.hypot(a, b) or 1)
    buffer, flags = ctypes.create_string_buffer(256), ctypes.c_int()
    raw.FPDFText_GetFontInfo(layer, index, buffer, len(buffer), flags)
    font = buffer.value.decode("latin-1")
    if size < 2:  # a Type 3 font keeps its size in its own matrix
        rect = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(layer, index, rect)
        size = max(size, abs(rect.top - rect.bottom), 0.1)
    outlined = raw.FPDFTextObj_GetTextRenderMode(handle) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    forced_bold = flags.value & 1 << 18
    angle = abs(math.degrees(math.atan2(b, a)))
    slanted = 10 < angle % 90 < 80
    tone = shade(handle)
    return Style(
        size=size,
        bold=bool(_BOLD_NAME.search(font) or outlined or forced_bold),
        angle=angle,
        watermark=(slanted and (size >= 24 or tone > 150)) or (size >= 36 and 150 < tone < 254),
        symbols=symbols_of(font),
    )
