"""Emails and what is attached to them."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath, PureWindowsPath

from comparisons.documents.characters import plain
from comparisons.documents.formats import IMAGE_SUFFIXES, MAIL_SUFFIXES, suffix_of
from comparisons.documents.limits import MAX_FILES, FileFaultError
from comparisons.documents.mail import eml, outlook
from comparisons.documents.mail.message import Attachment, Message

DEEPEST_FORWARD = 5
# In pixels. A picture in the message that is smaller either way is a logo or a banner.
PASTED_WIDTH, PASTED_HEIGHT = 500, 250
_NEVER_TERMS = (".p7s", ".asc", ".vcf", ".ics")


def unpack(name: str, data: bytes) -> list[tuple[str, Message | Attachment]]:
    """The message, then each attachment and forwarded message, under names that all differ."""
    parts: dict[str, Message | Attachment] = {}
    for wanted, part in _walk(name, data, 0):
        if len(parts) > MAX_FILES:
            raise FileFaultError(f"The email has more than the limit of {MAX_FILES} attachments.")
        path, copies, given = PurePosixPath(wanted), 1, wanted
        while given in parts:
            copies += 1
            given = f"{path.stem} ({copies}){path.suffix}"
        parts[given] = part
    return list(parts.items())


def _walk(name: str, data: bytes, depth: int) -> Iterator[tuple[str, Message | Attachment]]:
    if depth > DEEPEST_FORWARD:
        raise FileFaultError("The email is inside too many others. Send it by itself.")
    message = (outlook if suffix_of(name) == ".msg" else eml).parse(data)
    yield name, message
    for attachment in message.attachments:
        bare = PureWindowsPath(plain(attachment.name)).name.strip()
        attachment = replace(attachment, name=bare or "attachment")
        if suffix_of(attachment.name) in MAIL_SUFFIXES:
            try:
                yield from _walk(attachment.name, attachment.data, depth + 1)
            except FileFaultError as fault:
                message.unread.append(not_read(attachment.name, fault))
        elif not _is_decoration(attachment):
            yield attachment.name, attachment


def not_read(name: str, fault: FileFaultError) -> str:
    return f"The attachment {name} was not read. {fault}"


def _is_decoration(attachment: Attachment) -> bool:
    suffix = suffix_of(attachment.name)
    if not attachment.inline or suffix not in (*IMAGE_SUFFIXES, ".gif"):
        return suffix in _NEVER_TERMS
    from comparisons.documents.images import size_of  # loads the image libraries

    try:
        width, height = size_of(attachment.data)
    except FileFaultError:
        return False
    return width < PASTED_WIDTH or height < PASTED_HEIGHT
