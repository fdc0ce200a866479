"""PDF files."""

import re
from contextlib import closing
from functools import partial

from PIL import Image, ImageDraw

from comparisons.documents.characters import plain
from comparisons.documents.limits import FileFaultError, damaged, no_such_page
from comparisons.documents.model import Document, Layout, Page
from comparisons.documents.pdf.annotations import lines_of, markup_of
from comparisons.documents.pdf.coverage import is_garbled, is_pictured
from comparisons.documents.pdf.layout import layout_of
from comparisons.documents.pdf.pdfium import Handle, frame_of, opened, picture_of, raw
from comparisons.documents.scans import FIRST_READING, SECOND_READING, Reading, overlay, read_scan

_PLACEHOLDER = re.compile(r"please wait|requires adobe (acrobat )?reader", re.IGNORECASE)


def check(data: bytes) -> None:
    count_pages(data)


def count_pages(data: bytes) -> int:
    # pdfium opens what is left of a cut file, and would show an earlier version or fewer pages.
    if b"%%EOF" not in data.rstrip(b"\0\r\n ")[-1024:]:
        raise damaged("a PDF")
    with opened(data) as pdf:
        kind = pdf.get_formtype()
        if kind == raw.FORMTYPE_XFA_FULL or (
            kind == raw.FORMTYPE_XFA_FOREGROUND and _PLACEHOLDER.search(_text_of(pdf[0])[:300])
        ):
            raise FileFaultError(
                "The file is an XFA form, which only Adobe Reader can show. "
                "Open it there, print it to PDF and send that copy."
            )
        return len(pdf)


def read(name: str, data: bytes) -> Document:
    pages, notes = [], []
    count = count_pages(data)
    with opened(data) as pdf:
        for index in range(count):
            with closing(pdf[index]) as handle:
                page, comments = _read_page(handle, data, index)
            pages.append(page)
            notes += [f"Page {index + 1} has a comment: “{comment}”" for comment in comments]
        attached = [pdf.get_attachment(i).get_name() for i in range(pdf.count_attachments())]
    unread = [f"{plain(file)} is attached inside the PDF and was not read." for file in attached]
    return Document(name, tuple(pages), notes=tuple(notes), unread=tuple(unread))


def render(data: bytes, number: int, scale: float) -> Image.Image:
    with opened(data) as pdf:
        if not 1 <= number <= len(pdf):
            raise no_such_page(number)
        page = pdf[number - 1]
        frame = frame_of(page, page.get_rotation())
        picture = picture_of(page, frame, scale)
        undrawn = markup_of(page, frame).undrawn
    scale = picture.width / frame.width
    for entry in undrawn:
        corner = ((entry.box[0] + 2) * scale, (entry.box[1] + 2) * scale)
        text = "\n".join(lines_of(entry))
        ImageDraw.Draw(picture).text(corner, text, "black", font_size=entry.size * scale)
    return picture


def _read_page(handle: Handle, data: bytes, index: int) -> tuple[Page, list[str]]:
    frame = frame_of(handle, handle.get_rotation())
    markup = markup_of(handle, frame)
    printed = _text_of(handle)
    garbled = is_garbled(printed)
    scanned = garbled or is_pictured(handle, frame, printed)
    if garbled:
        printed = ""
        lay_out = partial(_read_image, data, index, FIRST_READING)
    else:
        lay_out = partial(_lay_out_scan if scanned else _lay_out, data, index)
    text = plain(f"{printed}\n{markup.text()}").strip()
    second = partial(_read_image, data, index, SECOND_READING)
    return Page(index + 1, text, lay_out, scanned, second), markup.comments


def _text_of(page: Handle) -> str:
    rotation = page.get_rotation()
    if rotation:  # pdfium gives a turned page's lines in reverse
        page.set_rotation(0)
    with closing(page.get_textpage()) as layer:
        text: str = layer.get_text_range()
    if rotation:
        page.set_rotation(rotation)
    return text.replace("\ufffe", "-\n").replace("\x02", "-\n")


def _lay_out(data: bytes, index: int) -> Layout:
    with opened(data) as pdf:
        return layout_of(pdf[index])


def _lay_out_scan(data: bytes, index: int) -> Layout:
    return overlay(_read_image(data, index, FIRST_READING), _lay_out(data, index))


def _read_image(data: bytes, index: int, reading: Reading) -> Layout:
    # OCR takes seconds, so it runs after the lock is released.
    with opened(data) as pdf:
        longest = max(pdf.get_page_size(index))
    return read_scan(render(data, index + 1, reading.pixels / longest), reading)
