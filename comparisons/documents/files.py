"""The way in: picks a file's format by its suffix."""

from io import BytesIO
from pathlib import PurePath

from comparisons.documents import pdf, values, word
from comparisons.documents.limits import FileFaultError
from comparisons.documents.model import Document, UnreadableFileError

_READERS = {".pdf": pdf.read, ".docx": word.read, ".json": values.read}
ACCEPTED_SUFFIXES = tuple(_READERS)


def read_file(name: str, data: bytes) -> tuple[Document, ...]:
    reader = _READERS.get(PurePath(name).suffix.lower())
    if reader is None or not data:
        raise UnreadableFileError(name, "The file is empty or of a kind that is not read.")
    try:
        return (reader(name, data),)
    except FileFaultError as fault:
        raise UnreadableFileError(name, str(fault)) from fault


def check_file(name: str, data: bytes) -> None:
    read_file(name, data)


def count_pages(name: str, data: bytes) -> int | None:
    return pdf.count_pages(data) if name.lower().endswith(".pdf") else None


def render_page(
    name: str, data: bytes, number: int, scale: float = 2.0, attachment: str | None = None
) -> bytes:
    output = BytesIO()
    pdf.render(data, number, scale).save(output, "WEBP")
    return output.getvalue()
