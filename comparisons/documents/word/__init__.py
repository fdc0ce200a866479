"""Word documents."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

import docx
from docx.oxml.parser import parse_xml

from comparisons.documents.characters import plain
from comparisons.documents.limits import MEGABYTE, FileFaultError, check_length
from comparisons.documents.model import Document, Page
from comparisons.documents.office import package
from comparisons.documents.typesetter import Block, text_of, typeset
from comparisons.documents.word.body import BodyReader
from comparisons.documents.word.markup import MC, Element, R, W
from comparisons.documents.word.numbering import Numbering
from comparisons.documents.word.styles import Styles

MOST_MARKUP = 30 * MEGABYTE
# In points. Anything smaller is a logo or a signature.
PASTED_WIDTH, PASTED_HEIGHT = 250, 30
_UNITS_PER_POINT = 12700
_CHANGES = [W + name for name in ("ins", "del", "moveFrom", "moveTo")]


def read(name: str, data: bytes) -> Document:
    with package(data, "a Word document", MOST_MARKUP):
        document = docx.Document(BytesIO(data))
        main, body = document.part, document.element.body
        check_length(sum(len(text.text or "") for text in body.iter(W + "t")))
        numbering = Numbering(next(_parts(main, "numbering"), None))
        reader = BodyReader(Styles(document.styles.element), numbering)
        headers, notes, footers = (
            list(_parts(main, *kinds))
            for kinds in (["header"], ["footnotes", "endnotes"], ["footer"])
        )
        blocks = [
            *_once_each(reader, headers),
            *reader.blocks(body),
            *_once_each(reader, notes + footers),
        ]
        remarks = []
        if any(
            next(p.iter(*_CHANGES), None) is not None for p in [body, *headers, *notes, *footers]
        ):
            remarks.append(
                "Tracked changes are pending. The text was read as if all were accepted."
            )
        remarks += [
            f"The document has a comment: “{plain(text_of(reader.blocks(comment))).strip()}”"
            for part in _parts(main, "comments")
            for comment in part.iter(W + "comment")
        ]
        pasted, unread = _pasted_pages(main, body)
        if next(body.iter(W + "altChunk", W + "object", W + "subDoc"), None) is not None:
            unread.append("A file or control embedded in the document was not read.")
    return Document(
        name, (typeset(blocks), *pasted), notes=tuple(remarks), unread=tuple(dict.fromkeys(unread))
    )


def _parts(main: Any, *kinds: str) -> Iterator[Element]:
    for link in main.rels.values():
        if link.reltype.rpartition("/")[2] in kinds and not link.is_external:
            yield parse_xml(link.target_part.blob)


def _once_each(reader: BodyReader, parts: list[Element]) -> list[Block]:
    """Every section has its own header and footer, and most repeat the last."""
    distinct = {text_of(blocks).strip(): blocks for blocks in map(reader.blocks, parts)}
    return [block for text, blocks in distinct.items() if text for block in blocks]


def _pasted_pages(main: Any, body: Element) -> tuple[list[Page], list[str]]:
    """A wide picture may be a scanned page or a pasted clause, so it is read as one."""
    pages, unread = [], []
    for drawing in body.iter(W + "drawing"):
        extent, picture = drawing.find("*/{*}extent"), drawing.find(".//{*}blip")
        removed = next(drawing.iterancestors(W + "del", MC + "Fallback"), None) is not None
        if extent is None or picture is None or removed:
            continue
        width, height = (int(extent.get(side, 0)) / _UNITS_PER_POINT for side in ("cx", "cy"))
        if width >= PASTED_WIDTH and height >= PASTED_HEIGHT:
            from comparisons.documents.images import pasted_page  # loads the image libraries

            try:
                pages.append(pasted_page(main.related_parts[picture.get(R + "embed")].blob))
            except (FileFaultError, KeyError):
                unread.append("A picture in the document could not be opened.")
    return pages, unread
