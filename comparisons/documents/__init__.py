"""Bytes in, pages of words with boxes out, whatever the format."""

from comparisons.documents.files import (
    check_file,
    count_pages,
    read_file,
    render_page,
)
from comparisons.documents.formats import ACCEPTED_SUFFIXES
from comparisons.documents.limits import MAX_FILE_BYTES, MAX_FILES, MAX_PAGES, MAX_UNZIPPED_BYTES
from comparisons.documents.model import (
    TICKED,
    UNTICKED,
    Box,
    Document,
    Layout,
    Matrix,
    Origin,
    Page,
    UnreadableFileError,
    Word,
)

__all__ = [
    "ACCEPTED_SUFFIXES",
    "MAX_FILES",
    "MAX_FILE_BYTES",
    "MAX_PAGES",
    "MAX_UNZIPPED_BYTES",
    "TICKED",
    "UNTICKED",
    "Box",
    "Document",
    "Layout",
    "Matrix",
    "Origin",
    "Page",
    "UnreadableFileError",
    "Word",
    "check_file",
    "count_pages",
    "read_file",
    "render_page",
]
