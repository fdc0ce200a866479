"""PDF files."""

import threading
from functools import partial
from typing import Any

import pypdfium2

from comparisons.documents.characters import split_words
from comparisons.documents.limits import check_page_count, damaged, locked
from comparisons.documents.model import Document, Layout, Page, Word

LOCK = threading.RLock()


def _open(data: bytes) -> Any:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        raise (locked() if error.err_code == 4 else damaged("a PDF")) from error
    check_page_count(len(pdf))
    pdf.init_forms()
    return pdf


def count_pages(data: bytes) -> int:
    with LOCK, _open(data) as pdf:
        return len(pdf)


def render(data: bytes, number: int, scale: float) -> Any:
    with LOCK, _open(data) as pdf:
        return pdf[number - 1].render(scale=scale).to_pil().copy()


def read(name: str, data: bytes) -> Document:
    with LOCK, _open(data) as pdf:
        pages = [
            Page(index + 1, page.get_textpage().get_text_range(), partial(_lay_out, data, index))
            for index, page in enumerate(pdf)
        ]
    return Document(name, tuple(pages))


def _lay_out(data: bytes, index: int) -> Layout:
    with LOCK, _open(data) as pdf:
        width, height = pdf[index].get_size()
        layer = pdf[index].get_textpage()
        text = layer.get_text_range()
        words = []
        for word, start, end in split_words(text, text):
            left, bottom, _, top = layer.get_charbox(start, loose=True)
            right = layer.get_charbox(end - 1, loose=True)[2]
            words.append(Word(word, left, height - top, right, height - bottom))
    return Layout(width, height, tuple(words), to_shown=(1 / width, 0, 0, 1 / height, 0, 0))
