"""What kind of paper a file is, going by what it calls itself."""

import re

from comparisons.documents import Document
from comparisons.fields import Paper

_NAMES = {
    Paper.EOI: r"expression ?of ?interest|\bE\.?O\.?I\b(?! deposit)|letter of (?:offer|intent)"
    r"|offer to (?:purchase|buy)|reservation|sales? (?:advice|instruction|memo)|term sheet"
    r"|registration of interest|(?:deal|offer) (?:sheet|form|summary)|heads of agreement"
    r"|contract request|memorandum of offer",
    Paper.BUILDING_CONTRACT: r"(?:building|construction|home building|new homes?|build)"
    r" ?(?:works )?(?:contract|agreement)"
    r"|(?:contract|agreement) (?:for|to) (?:build|construct|residential building)",
    Paper.CONTRACT: r"contract ?(?:of|for) ?(?:the )?(?:sale|purchase|houses|residential|land)"
    r"|(?:sale|purchase|land|sales) (?:contract|agreement|deed)|(?:deed|agreement) (?:of|for|to) "
    r"(?:the )?(?:sale|sell|buy)|offer and acceptance|particulars ?of ?sale|reference schedule",
}
_PATTERNS = {paper: re.compile(names, re.IGNORECASE) for paper, names in _NAMES.items()}
_BINDS = re.compile(
    r"(?:general|special|standard) ?conditions|this (?:contract|agreement|deed)\b|agrees? to sell"
    r"|(?:vendor|seller) sells|date for completion|contract date|day of sale|date of contract"
    r"|(?:purchaser|buyer|owner|vendor|seller) (?:must|shall)|either party|rescind",
    re.IGNORECASE,
)
_DOES_NOT_BIND = re.compile(
    r"not (?:a |an )?(?:legally )?(?:binding|contract)|non-binding"
    r"|subject to (?:a )?(?:formal )?contract"
    r"|(?:prepare|issue|draw up|send) (?:the |a )?contracts?|this (?:expression of interest|EOI)",
    re.IGNORECASE,
)
_CONTRACTS = (Paper.CONTRACT, Paper.BUILDING_CONTRACT)
_OPENING_PAGES = 30
_TITLE_LENGTH = 250


def identify(document: Document) -> Paper:
    if not document.pages:
        return Paper.OTHER
    words = document.pages[0].layout.words
    texts = [
        " ".join(word.text for word in page.layout.words) if page.scanned else page.text
        for page in document.pages[:_OPENING_PAGES]
    ]
    text = " ".join(" ".join(texts).split())
    binds = {match.lower() for match in _BINDS.findall(text)}

    # The largest print on the first page is its title. Failing that, its first lines are.
    by_size = sorted(
        words, key=lambda word: (-round(word.bottom - word.top), round(word.top / 4), word.left)
    )
    title = " ".join(word.text for word in by_size)[:_TITLE_LENGTH]
    named = [(m.start(), paper) for paper, name in _PATTERNS.items() if (m := name.search(title))]
    paper = min(named)[1] if named else None
    if paper is Paper.EOI and (len(binds) < 3 or _DOES_NOT_BIND.search(text)):
        return Paper.EOI
    if _DOES_NOT_BIND.search(text) and len(binds) < 3 and paper not in _CONTRACTS:
        return Paper.EOI

    builders, vendors = (len(re.findall(who, text, re.I)) for who in ("builder", "vendor|seller"))
    builds_for_owner = builders > vendors and binds and re.search(r"\b(?:owner|client)", text, re.I)
    if builds_for_owner or (paper is Paper.BUILDING_CONTRACT and builders >= vendors):
        return Paper.BUILDING_CONTRACT
    has_parties = vendors and re.search("purchaser|buyer", text, re.IGNORECASE)
    is_named = paper is Paper.CONTRACT or _PATTERNS[Paper.CONTRACT].search(text)
    if has_parties and (paper is Paper.CONTRACT or len(binds) + bool(is_named) >= 2):
        return Paper.CONTRACT
    return Paper.EOI if _PATTERNS[Paper.EOI].search(text) and not binds else Paper.OTHER
