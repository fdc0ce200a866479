"""What a page draws, in the order that it is painted."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from comparisons.documents import geometry
from comparisons.documents.geometry import Point
from comparisons.documents.model import Box, Matrix
from comparisons.documents.pdf.pdfium import Frame, Handle, numbers, raw

THICKEST_RULE = 3.0
WHITE = 250


@dataclass(frozen=True, slots=True)
class Item:
    handle: Handle
    kind: int
    order: int
    outer: Matrix
    """From the coordinates of the form that holds it to the frame."""

    def box(self) -> Box:
        bounds = numbers(raw.FPDFPageObj_GetBounds, 4, ctypes.c_float, self.handle) or [0.0] * 4
        return geometry.moved_box((bounds[0], bounds[1], bounds[2], bounds[3]), self.outer)


@dataclass
class Artwork:
    texts: list[Item] = field(default_factory=list)
    paints: list[tuple[int, Box]] = field(default_factory=list)
    """Fills and pictures, which may hide what came before them."""
    pictures: list[Box] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    panels: list[Box] = field(default_factory=list)
    dark_panels: list[Box] = field(default_factory=list)
    slashes: list[tuple[Point, Point]] = field(default_factory=list)
    scrawls: list[Box] = field(default_factory=list)
    has_shapes: bool = False


def items_of(page: Handle, frame: Frame) -> Iterator[Item]:
    count = raw.FPDFPage_CountObjects(page.raw)
    stack = [(raw.FPDFPage_GetObject(page.raw, i), frame.matrix) for i in reversed(range(count))]
    order = 0
    while stack:
        handle, outer = stack.pop()
        kind = raw.FPDFPageObj_GetType(handle)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            inner = geometry.chained(_matrix(handle), outer)
            indexes = reversed(range(raw.FPDFFormObj_CountObjects(handle)))
            stack += [(raw.FPDFFormObj_GetObject(handle, i), inner) for i in indexes]
        else:
            order += 1
            yield Item(handle, kind, order, outer)


def artwork_of(page: Handle, frame: Frame) -> Artwork:
    artwork = Artwork()
    for item in items_of(page, frame):
        if item.kind == raw.FPDF_PAGEOBJ_TEXT:
            artwork.texts.append(item)
            continue
        artwork.has_shapes = True
        if item.kind == raw.FPDF_PAGEOBJ_PATH:
            _add_path(artwork, item)
            continue
        box = item.box()
        if min(geometry.width(box), geometry.height(box)) <= THICKEST_RULE:
            artwork.rules.append(box)
        else:
            artwork.paints.append((item.order, box))
            if item.kind == raw.FPDF_PAGEOBJ_IMAGE:
                artwork.pictures.append(box)
    return artwork


def shade(handle: Handle, *, stroke: bool = False) -> float:
    """The grey that its colour makes on white paper, from 0 to 255."""
    getter = raw.FPDFPageObj_GetStrokeColor if stroke else raw.FPDFPageObj_GetFillColor
    red, green, blue, alpha = numbers(getter, 4, ctypes.c_uint, handle) or (0, 0, 0, 255)
    return 255 - (255 - (0.3 * red + 0.59 * green + 0.11 * blue)) * alpha / 255


def _matrix(handle: Handle) -> Matrix:
    m = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, m)
    return (m.a, m.b, m.c, m.d, m.e, m.f)


def _add_path(artwork: Artwork, item: Item) -> None:
    filled, stroked = numbers(raw.FPDFPath_GetDrawMode, 2, ctypes.c_int, item.handle) or (0, 0)
    fill = shade(item.handle) if filled else 255
    inked = stroked and shade(item.handle, stroke=True) < WHITE
    if filled or not inked or _pen_width(item) > THICKEST_RULE:
        artwork.paints.append((item.order, item.box()))
    for outline in _outlines(item):
        box = geometry.around(point for point, _ in outline)
        if min(geometry.width(box), geometry.height(box)) <= THICKEST_RULE:
            if inked or fill < WHITE:
                artwork.rules.append(box)
            continue
        lines = [(a, b) for (a, _), (b, curved) in pairwise(outline) if not curved and a != b]
        square = [(a, b) for a, b in lines if min(abs(a[0] - b[0]), abs(a[1] - b[1])) < 1]
        if inked:
            artwork.rules += [geometry.around(line) for line in square]
            if len(outline) > 12 and len(square) < len(outline) / 6 and not _closed(outline):
                artwork.scrawls.append(box)
            else:
                artwork.slashes += [line for line in lines if line not in square]
        if fill < WHITE and len(square) >= 3 and len(square) == len(lines):
            artwork.panels.append(box)
            if fill < 80:
                artwork.dark_panels.append(box)


def _pen_width(item: Item) -> float:
    a, b, *_ = geometry.chained(_matrix(item.handle), item.outer)
    (pen,) = numbers(raw.FPDFPageObj_GetStrokeWidth, 1, ctypes.c_float, item.handle) or [0.0]
    return pen * abs(complex(a, b))


def _closed(outline: list[tuple[Point, bool]]) -> bool:
    return abs(complex(*outline[0][0]) - complex(*outline[-1][0])) < 0.5


def _outlines(item: Item) -> list[list[tuple[Point, bool]]]:
    """Each run of the pen, as points and whether a curve led to them."""
    matrix = geometry.chained(_matrix(item.handle), item.outer)
    outlines: list[list[tuple[Point, bool]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(raw.FPDFPath_CountSegments(item.handle)):
        segment = raw.FPDFPath_GetPathSegment(item.handle, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO or not outlines:
            outlines.append([])
        point = geometry.moved((x.value, y.value), matrix)
        outlines[-1].append((point, kind == raw.FPDF_SEGMENT_BEZIERTO))
    return [outline for outline in outlines if len(outline) > 1]
