"""The zip container that Word and Excel files share."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from comparisons.documents.limits import (
    MAX_UNZIPPED_BYTES,
    MEGABYTE,
    FileFaultError,
    damaged,
    locked,
)

_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
# XML parsers report bad markup as a SyntaxError.
_BREAKAGES = (
    *(BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RecursionError),
    *(SyntaxError, LookupError, ValueError, TypeError, AttributeError),
)


@contextmanager
def package(data: bytes, kind: str, most_markup: int) -> Iterator[ZipFile]:
    """Check sizes before anything is unzipped. Parsed, XML takes many times its own size."""
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise locked()
        raise FileFaultError("The file is in an old Office format. Save it again, or as a PDF.")
    try:
        with ZipFile(BytesIO(data)) as archive:
            parts = archive.infolist()
            if any(part.flag_bits & 1 for part in parts):
                raise locked()
            if sum(part.file_size for part in parts) > MAX_UNZIPPED_BYTES:
                raise FileFaultError(
                    f"The file unzips to past the limit of {MAX_UNZIPPED_BYTES // MEGABYTE} MB."
                )
            if sum(p.file_size for p in parts if p.filename.endswith(".xml")) > most_markup:
                raise FileFaultError(
                    f"The file's contents pass the limit of {most_markup // MEGABYTE} MB "
                    "unzipped. Save it as a PDF."
                )
            yield archive
    except _BREAKAGES as error:
        raise damaged(kind) from error
