"""An email, whichever program saved it."""

import re
from dataclasses import dataclass, field

from comparisons.documents import text
from comparisons.documents.limits import check_length
from comparisons.documents.mail import html
from comparisons.documents.model import Page
from comparisons.documents.typesetter import Block, Paragraph, Run, typeset

SHOWN_HEADERS = ("From", "To", "Cc", "Date", "Subject")


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes
    inline: bool = False
    """Shown within the message, as a logo or a pasted screenshot is."""


@dataclass
class Message:
    headers: dict[str, str]
    body: list[Block] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def add_text(self, body: str) -> None:
        check_length(len(body))
        # Quoted lines keep their mark, as a word apart, because they may be out of date.
        self.body += text.blocks_of(re.sub(r"(?m)^(?:> ?)+", html.QUOTED, body))

    def add_html(self, body: str) -> None:
        check_length(len(body))
        self.body += html.blocks_of(body)

    def page(self) -> Page:
        headers = [
            Paragraph([Run(f"{name}: ", bold=True), Run(" ".join(self.headers[name].split()))])
            for name in SHOWN_HEADERS
            if self.headers.get(name)
        ]
        return typeset([*headers, Paragraph(), *self.body])
