"""Plain text."""

import charset_normalizer

from comparisons.documents.limits import check_length, damaged, empty
from comparisons.documents.model import Document
from comparisons.documents.typesetter import Block, Paragraph, Run, typeset

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what Notepad and Excel save in Australia


def read(name: str, data: bytes) -> Document:
    return Document(name, (typeset(blocks_of(decode(data))),))


def blocks_of(text: str) -> list[Block]:
    return [Paragraph([Run(text.strip("\r\n"))])]


def decode(data: bytes) -> str:
    check_length(len(data) // 4)  # no character takes more bytes than that
    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise damaged("text")
    text = str(match)
    check_length(len(text))
    if not text.strip():
        raise empty()
    return text
