"""How much is accepted, so that no file can stall a worker or exhaust its memory."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 100 * MEGABYTE
MAX_UNZIPPED_BYTES = 250 * MEGABYTE
MAX_PAGES = 1500
MAX_FILES = 20
MAX_CHARACTERS = 4000 * MAX_PAGES  # the page limit, for formats without pages
MAX_PIXELS = 80_000_000
MAX_CELLS = 200_000


class FileFaultError(Exception):
    """Why a file cannot be used. A format raises it without knowing the file's name."""


def damaged(kind: str) -> FileFaultError:
    return FileFaultError(
        f"The file is damaged, cut short or not really {kind}. Save or download it again."
    )


def empty() -> FileFaultError:
    return FileFaultError("The file is empty.")


def locked() -> FileFaultError:
    return FileFaultError("The file needs a password to open. Send a copy saved without one.")


def no_such_page(number: int) -> FileFaultError:
    return FileFaultError(f"The file has no page {number}.")


def check_page_count(count: int) -> None:
    if count > MAX_PAGES:
        raise FileFaultError(
            f"The file has {count:,} pages, and the limit is {MAX_PAGES:,}. Split it into parts."
        )


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise FileFaultError(
            f"The file holds more text than the limit of {MAX_PAGES:,} pages. Split it into parts."
        )


def check_cell_count(count: int) -> None:
    if count > MAX_CELLS:
        raise FileFaultError(
            f"The file has more than {MAX_CELLS:,} cells. Send only the part about this deal."
        )
