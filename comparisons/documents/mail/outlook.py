"""Outlook messages (.msg)."""

import struct

import oxmsg

from comparisons.documents.limits import damaged
from comparisons.documents.mail.message import Attachment, Message

_CONTENT_ID = 0x3712


def parse(data: bytes) -> Message:
    try:
        return _message(oxmsg.Message.load(data))
    # oxmsg asserts what a damaged file may lack.
    except (
        AssertionError,
        OSError,
        LookupError,
        ValueError,
        struct.error,
        RecursionError,
    ) as error:
        raise damaged("an Outlook message") from error


def _message(source: oxmsg.Message) -> Message:
    sent = source.sent_date
    message = Message(
        {
            "From": source.sender or "",
            "To": ", ".join(f"{to.name} <{to.email_address}>" for to in source.recipients),
            # A message that was never sent is dated at the start of Windows time.
            "Date": f"{sent.day} {sent:%B %Y}" if sent and sent.year > 1601 else "",
            "Subject": source.subject,
        }
    )
    if source.html_body:
        message.add_html(source.html_body)
    elif source.body is not None:
        message.add_text(source.body)
    else:
        message.unread.append("The message has no body in plain text or HTML. Save it as a PDF.")
    for attachment in source.attachments:
        name = attachment.file_name or "attachment"
        if attachment.attached_by_value:
            inline = bool(attachment.properties.str_prop_value(_CONTENT_ID))
            message.attachments.append(Attachment(name, attachment.file_bytes or b"", inline))
        else:
            message.unread.append("An attached message or link was not read. Send it by itself.")
    return message
