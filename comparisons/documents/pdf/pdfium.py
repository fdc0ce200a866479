"""The one door to pdfium, which returns wrong text if two threads use it at once."""

import ctypes
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

import pypdfium2
from PIL import Image

from comparisons.documents.limits import check_page_count, damaged, locked
from comparisons.documents.model import Matrix

raw: Any = pypdfium2.raw

Handle = Any
"""A pdfium document, page or pointer. Good only inside `opened`."""

LONGEST_SIDE = 4000  # pixels, so that a survey plan cannot exhaust memory
_LOCK = threading.RLock()


@contextmanager
def opened(data: bytes) -> Iterator[Handle]:
    with _LOCK:
        try:
            with closing(pypdfium2.PdfDocument(data)) as pdf:
                check_page_count(len(pdf))
                # Without this, form values are neither readable nor drawn.
                pdf.init_forms()
                if pdf.formenv:
                    raw.FPDF_SetFormFieldHighlightAlpha(pdf.formenv, 0)
                yield pdf
        except pypdfium2.PdfiumError as error:
            secured = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise (locked() if secured else damaged("a PDF")) from error


@dataclass(frozen=True)
class Frame:
    """The cropped page, turned clockwise by `rotation` degrees."""

    width: float
    height: float
    rotation: int
    matrix: Matrix
    """From the PDF's own coordinates to points from the top left."""


def frame_of(page: Handle, rotation: int) -> Frame:
    left, bottom, right, top = page.get_bbox()
    matrices: dict[int, Matrix] = {
        0: (1, 0, 0, -1, -left, top),
        90: (0, 1, 1, 0, -bottom, -left),
        180: (-1, 0, 0, 1, right, -bottom),
        270: (0, -1, -1, 0, top, right),
    }
    across, down = right - left, top - bottom
    if rotation % 180:
        across, down = down, across
    return Frame(across, down, rotation, matrices[rotation])


def to_shown(page: Handle, frame: Frame) -> Matrix:
    x, y = 1 / frame.width, 1 / frame.height
    matrices: dict[int, Matrix] = {
        0: (x, 0, 0, y, 0, 0),
        90: (0, x, -y, 0, 1, 0),
        180: (-x, 0, 0, -y, 1, 1),
        270: (0, -x, y, 0, 0, 1),
    }
    return matrices[(page.get_rotation() - frame.rotation) % 360]


def picture_of(page: Handle, frame: Frame, scale: float, *, grey: bool = False) -> Image.Image:
    scale = min(scale, LONGEST_SIDE / max(frame.width, frame.height))
    turn = (frame.rotation - page.get_rotation()) % 360
    with closing(page.render(scale=scale, rotation=turn)) as bitmap:
        picture: Image.Image = bitmap.to_pil().convert("L" if grey else "RGB")
    return picture


def string(getter: Callable[..., int], *arguments: object) -> str:
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size + 2)
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort)), size)
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")


def numbers(getter: Callable[..., int], count: int, kind: Any, *arguments: object) -> list[float]:
    """The out-parameters of a pdfium call, or none if it fails."""
    values = [kind() for _ in range(count)]
    return [value.value for value in values] if getter(*arguments, *values) else []


def address(pointer: Handle) -> int:
    return ctypes.c_void_p.from_buffer(pointer).value or 0
