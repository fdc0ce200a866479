"""Internet messages (.eml)."""

import codecs
import email.policy
import mimetypes
import re
from email import errors
from email.message import EmailMessage
from email.parser import BytesFeedParser
from typing import Any

from comparisons.documents import text
from comparisons.documents.limits import MEGABYTE, damaged
from comparisons.documents.mail.message import SHOWN_HEADERS, Attachment, Message

_CUT_SHORT = (errors.CloseBoundaryNotFoundDefect, errors.StartBoundaryNotFoundDefect)


def parse(data: bytes) -> Message:
    try:
        source = _parsed(data.removeprefix(codecs.BOM_UTF8).lstrip())
        message = Message({name: str(source[name]) for name in SHOWN_HEADERS if name in source})
        cut = any(isinstance(fault, _CUT_SHORT) for part in source.walk() for fault in part.defects)
        if cut or not (message.headers or "Content-Type" in source):
            raise damaged("an email")
        _add(source, message)
    except (errors.MessageError, LookupError, ValueError, RecursionError) as error:
        raise damaged("an email") from error
    return message


def _parsed(data: bytes) -> EmailMessage:
    """In pieces, because the parser holds four bytes for each one that it is given at once."""
    parser = BytesFeedParser(EmailMessage, policy=email.policy.default)
    for start in range(0, len(data), MEGABYTE):
        parser.feed(data[start : start + MEGABYTE])
    return parser.close()


def _add(part: Any, message: Message) -> None:
    kind = part.get_content_type()
    if kind == "multipart/alternative":
        # The last form is the richest, and the one that a mail program shows.
        forms = [form for form in part.iter_parts() if form.get_content_type() != "text/calendar"]
        for form in [form for form in forms if form.get_payload()][-1:]:
            _add(form, message)
    elif part.get_content_maintype() == "multipart":
        for inner in part.iter_parts():
            _add(inner, message)
    elif kind == "message/rfc822":
        name = (part.get_filename() or "forwarded").removesuffix(".eml") + ".eml"
        message.attachments.append(Attachment(name, part.get_content().as_bytes()))
    elif kind in ("text/plain", "text/html") and not (part.get_filename() or part.is_attachment()):
        body = _body(part)
        (message.add_html if kind == "text/html" else message.add_text)(body)
    else:
        name = part.get_filename() or "attachment"
        if "." not in name:
            name += mimetypes.guess_extension(kind) or ""
        inline = "Content-ID" in part and not part.is_attachment()
        message.attachments.append(Attachment(name, part.get_payload(decode=True) or b"", inline))


def _body(part: Any) -> str:
    data = part.get_payload(decode=True)
    body: str = (
        part.get_content() if part.get_content_charset() or not data.strip() else text.decode(data)
    )
    if str(part.get_param("format")).lower() == "flowed":
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        body = re.sub(r"(?<!^--) \r?\n(?:> ?)*(?=\S)", joint, body, flags=re.MULTILINE)
    return body
