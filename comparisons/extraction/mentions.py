"""Every name, email, phone number and share in a document, with whose it is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from comparisons.extraction import cues, patterns
from comparisons.extraction.common_words import COMMON_WORDS
from comparisons.extraction.labels import ITEM_NUMBER, Label
from comparisons.extraction.names import Name, find_names, is_wording, without_title
from comparisons.extraction.passages import Item, Passage, Zone
from comparisons.extraction.phrases import Phrase
from comparisons.extraction.roles import Role, owner_of, role_in, side_in
from comparisons.extraction.statements import HINT, LABELLED, PLACED, WORDED, Statement, state
from comparisons.extraction.vocabulary import PARTIES, ideas_in, terms_in
from comparisons.fields import Paper


class Detail(Enum):
    NAME = auto()
    GIVEN = auto()
    MIDDLE = auto()
    FAMILY = auto()
    EMAIL = auto()
    PHONE = auto()
    ACN = auto()
    SHARE = auto()


@dataclass(frozen=True, eq=False)
class Mention:
    detail: Detail
    text: str
    role: Role | None
    trust: float
    passage: Passage
    span: tuple[int, int]
    number: int | None = None
    """Which purchaser, where a label says."""
    name: Name | None = None
    """The name itself, or the one beside this detail in its passage."""
    is_expected: bool = False
    """The other document names a purchaser much like this."""

    @property
    def place(self) -> Phrase:
        return self.passage.phrase.cut(*self.span)

    def states(self, field: str, value: str | None = None) -> Statement:
        return state(field, value or self.text, self.trust, self.passage, self.span)


_BY_FIELD = {
    "purchaser_first_name": (Role.PURCHASER, "given name"),
    "purchaser_last_name": (Role.PURCHASER, "family name"),
    "purchaser_email": (Role.PURCHASER, "email"),
    "purchaser_mobile": (Role.PURCHASER, "mobile"),
    "purchaser_entity": (Role.PURCHASER, "entity"),
    "purchaser_acn": (Role.PURCHASER, "acn"),
    "tenancy_split": (Role.PURCHASER, "share"),
    "solicitor_firm": (Role.SOLICITOR, "firm"),
    "solicitor_name": (Role.SOLICITOR, "contact"),
    "solicitor_email": (Role.SOLICITOR, "email"),
    "solicitor_phone": (Role.SOLICITOR, "phone"),
    "vendor_name": (Role.VENDOR, "name"),
    "vendor_acn": (Role.VENDOR, "acn"),
}
SHARE = re.compile(
    r"(?<![\d.$])\d{1,3}(?:\.\d+)? ?(?:%|per ?cent\b)|\b\d{1,3}/(?:[2-5]|10|100)(?:ths?|rds?)?\b(?!/)"
    r"|\b(?:one|two|three)[ -](?:half|thirds?|quarters?)\b",
    re.IGNORECASE,
)
_NO_NAME_HERE = frozenset(
    {"address", "street", "suburb", "state", "personal", "reference", "nickname", "residential"}
    | {"nominee", "date", "fax", "estate", "postcode", "aside", "timing"}
)
_SAYS_WHO = re.compile(
    rf"[\s{patterns.MASK}]*(?:\([^)]*\d[^)]*\) ?)?(?:,? of [{patterns.MASK}\s]+)?(?:,? ?\((?:the |as |together,? the )?[“\"']?(?P<aside>[\w'’ ]{{4,30}})[”\"']?\)"
    r"|,? (?:who )?(?:as|is|are|will be|will)(?: the| our| their| my)? (?P<as>(?:[\w'’]+ ?){1,5})"
    r"|,? (?:who )?(?P<acts>acts? for (?:[\w'’]+ ?){1,2})"
    r"|,? (?:hereby |who )?(?P<buys>(?:offers?|agrees?|wish(?:es)?|wants?|would like) to (?:buy|purchase|proceed))"
    r"|, (?P<apposed>directors?$|directors?(?=\W)|the [\w'’]+(?: (?!of )[\w'’]+)?)(?=[.,;)]| of |$)"
    r"|\n(?:licensed |senior |principal )?(?P<title>conveyancer|solicitor|lawyer)$"
    r"|,? (?P<sells>agrees? to sell|sells|(?:has|have) accepted))",
    re.IGNORECASE,
)
_SPEAKER = re.compile(
    r"(?:^|\n)\W*(?:and )?(?:i ?/ ?we|we|i)\b[,.]?(?: are| am| the undersigned,?)?(?: \([^)]*\))?\W*$|^on behalf of $",
    re.I,
)
_DEFINED = re.compile(
    r"(?:\((?:[a-z ,]{0,40})[“\"‘']?|[“\"](?:the )?)(purchaser|buyer|vendor|seller|owner|proprietor|builder)s?[”\"’']?[)”\"]",
    re.IGNORECASE,
)
_SPEAKS_FOR = re.compile(
    r"\b(?:we|i) (?:\w+ ){0,2}(?:(?:retained|instructed|engaged) by|(?:act|acting|write|writing) (?:for|on behalf of)|represent) $",
    re.I,
)
_REACH_US = re.compile(
    r"(?:we|i) (?:can|may) be|(?:you can |please )?(?:reach|contact|call) (?:us|me)|(?:our|my) (?:e-?mail|mobile|phone|number|contact)",
    re.I,
)
_BOUGHT_FROM = re.compile(
    r"\b(?:buy|buying|purchase|purchasing)\b.*\bfrom $|\b(?:offered by|(?:selling|listing) agents? for) $",
    re.IGNORECASE | re.DOTALL,
)


def find_mentions(items: Sequence[Item]) -> Iterator[Mention]:
    for item in items:
        if item.entry.is_blank or (item.zone is Zone.GENERAL and item.entry.is_prose):
            continue
        role, source = owner_of(item)
        ideas = item.entry.label.ideas
        if item.entry.label.field in _BY_FIELD:
            role, meaning = _BY_FIELD[item.entry.label.field]
            ideas, source = ideas_in(meaning), item.entry.label
        elif item.entry.label.field:
            continue
        reader = _EntryReader(item, role, source, ideas)
        for passage in item.passages:
            if passage.ticked is not False:
                yield from reader.read(passage)


class _EntryReader:
    """Reads an entry from left to right, remembering whose details are being given."""

    def __init__(
        self, item: Item, role: Role | None, source: Label | None, ideas: frozenset[str]
    ) -> None:
        self.entry, self.paper = item.entry, item.leaf.paper
        self.ideas = ideas
        asks_name = ideas & {"given", "family", "middle"} or {"full", "name"} <= ideas
        asks_name = asks_name or "entity" in ideas
        if role is None and self.paper is Paper.EOI and asks_name:
            role, source = Role.PURCHASER, item.entry.label
        is_paragraph = item.entry.is_prose and not ITEM_NUMBER.match(item.entry.value.text)
        is_adviser = role is Role.SOLICITOR
        if is_paragraph and source not in self.entry.labels and not is_adviser:
            role = None  # a list or a signature block has no say over the paragraphs below it
        self.labelled_role = self.role = role
        self.is_labelled = source in self.entry.labels
        numbered = [*self.entry.labels, *([source] if source else [])]
        self.number = next((label.number for label in numbered if label.number), None)
        self.side: Role | None = None

    def read(self, passage: Passage) -> Iterator[Mention]:
        if passage.is_first and (parts := list(self._name_parts(passage))):
            yield from parts
            return
        text = passage.text
        found: list[tuple[int, int, Detail, Name | None]] = [
            (*match.span(match.lastgroup or 0), detail, None)
            for detail, pattern in (
                (Detail.EMAIL, patterns.EMAIL),
                (Detail.PHONE, patterns.PHONE),
                (Detail.ACN, patterns.COMPANY_NUMBER),
                (Detail.SHARE, SHARE),
            )
            for match in pattern.finditer(text)
        ]
        if not found and passage.is_first and (bare := self._bare_number(text)):
            found.append((0, len(text), bare, None))
        names = [name for name in self._names(passage) if not name.is_a_term]
        found += [(name.start, name.end, Detail.NAME, name) for name in names]
        done, bearer, trust = 0, None, self._label_trust(passage)
        for start, end, detail, name in sorted(found, key=lambda each: each[0]):
            lead = text[done:start]
            trust = self._follow(passage, lead, start, end, trust, is_name=name is not None)
            done, bearer = max(done, end), name or bearer
            is_before_name = (
                not names or start < names[0].start or re.match(r" (?:to|for) ", text[end:])
            )
            if detail is Detail.SHARE and is_before_name:
                bearer = next((each for each in names if each.start > start), None)
            if name and name.is_person and ideas_in(name.text) & {"purchaser", "vendor"}:
                continue
            if (
                name
                and name.could_be_wording
                and (trust < LABELLED or passage.is_prose or not self.entry.labels)
            ):
                continue
            if not bearer and self.entry.label.unknown and not self.ideas:
                # A first name may itself be the label: "Ann: 0491 570 156".
                bearer = next(iter(find_names(self.entry.label.text)), None)
            is_fax = "fax" in ideas_in(lead[-12:]) or (
                "fax" in self.ideas and "phone" not in self.ideas
            )
            if not (detail is Detail.PHONE and is_fax) and not cues.is_displaced(
                passage, start, end
            ):
                printed = name.text if name else text[start:end]
                yield Mention(
                    detail, printed, self.role, trust, passage, (start, end), self.number, bearer
                )

    def _name_parts(self, passage: Passage) -> Iterator[Mention]:
        """Given and family names that have boxes of their own, one person to a line."""
        parts = {"given": Detail.GIVEN, "family": Detail.FAMILY, "middle": Detail.MIDDLE}
        asked = [detail for idea, detail in parts.items() if idea in self.ideas]
        if (
            not asked
            or {"given", "family"} <= self.ideas
            or "entity" in self.ideas
            or passage.is_prose
        ):
            return
        for line in re.finditer(r"(?:(?! (?:and|&|/) )[^\n])+|(?: (?:and|&|/) )", passage.text):
            text = without_title(line[0].strip())
            is_name = not (re.search(r"[\d@]", text) or patterns.BLANK.fullmatch(text))
            is_caption = line.start() > 0 and text.lower().partition(" ")[0] in COMMON_WORDS
            if (
                is_name
                and text != "and"
                and not is_caption
                and not (" " in text and is_wording(text))
            ):
                yield Mention(
                    asked[0], text, self.role, LABELLED, passage, line.span(), self.number
                )

    def _bare_number(self, text: str) -> Detail | None:
        digits = len(re.findall(r"\d", text))
        if not re.fullmatch(r"[\d ()+.-]+", text):
            return None
        if "acn" in self.ideas and digits in (9, 11):
            return Detail.ACN
        if "phone" in self.ideas and digits >= 8:
            return Detail.PHONE
        return Detail.SHARE if "share" in self.ideas and re.fullmatch(r"\d\d?|100", text) else None

    def _names(self, passage: Passage) -> list[Name]:
        text = passage.text
        # A solicitor's reference is often the name of whoever has the file.
        reference = {"reference"} if self.role is Role.SOLICITOR else set()
        asks_name = self.ideas & ({"name", "firm", "contact", "entity"} | reference)
        is_other = self.ideas & _NO_NAME_HERE or (
            self.entry.label.topics and not self.entry.label.parties
        )
        is_numbered_party = self.entry.label.parties and self.ideas & _NO_NAME_HERE <= {"personal"}
        if (
            is_other
            and not is_numbered_party
            and not asks_name
            and not passage.is_prose
            and not self.ideas & {"share"}
        ):
            return [] if len(text.split()) < 6 or self.ideas & _NO_NAME_HERE else find_names(text)
        if "nickname" in self.ideas:
            return []
        is_whole = passage.is_first and re.fullmatch(r"[^\d@\n(:]+", text) and not passage.is_prose
        if is_whole and "firm" in self.ideas and not self.ideas & {"contact", "name"} - {"name"}:
            return [Name(0, len(text), text)]
        return find_names(text)

    def _label_trust(self, passage: Passage) -> float:
        """How surely the labels alone tie a detail to its party."""
        label = self.entry.label
        if passage.is_prose and not (passage.is_first and self.is_labelled):
            return PLACED if self.role and self.paper is Paper.EOI else HINT
        if "signature" in self.ideas | self.entry.heading.ideas:
            return HINT
        if label.ideas & {"name", "firm", "contact", "entity", "email", "phone", "share", "acn"}:
            return cues.trust_in_label(label)
        if self.is_labelled:
            return min(cues.trust_in_label(label), WORDED if passage.is_prose else LABELLED)
        if re.match(
            r"(?:(?:and|&)(?: \w+)?|(?:together|jointly) with)\W*$", label.text, re.IGNORECASE
        ):
            return LABELLED
        return HINT if label.unknown or label.topics or (label.text and not self.ideas) else PLACED

    def _follow(
        self, passage: Passage, lead: str, start: int, end: int, trust: float, *, is_name: bool
    ) -> float:
        """Takes up any change of party that the words before or after a detail announce."""
        for term in terms_in(lead):
            self.side = side_in(term.ideas, self.paper) or self.side
        blotted = patterns.masked(passage.text, patterns.COMPANY_NUMBER, patterns.ADDRESS)
        plain_lead = re.sub(rf"{patterns.MASK}+", " ", blotted[start - len(lead) : start])
        cue = cues.cue_before(plain_lead.replace(";", ","), PARTIES)
        said = self._role_after(blotted, end) if is_name else None
        if is_name and not said and self.paper is Paper.EOI and _SPEAKS_FOR.search(lead):
            said = Role.PURCHASER
        elif is_name and not said and _BOUGHT_FROM.search(passage.text[:start]):
            said = Role.VENDOR
        elif (
            cue
            and (cue.distance <= 2 or not is_name)
            and not (said and (cue.distance or re.search(r"client|for $", lead)))
        ):
            said = role_in(cue.ideas & PARTIES, self.paper, self._client(lead))
            if said is Role.OFFICER and self.role is Role.SOLICITOR:
                said = Role.SOLICITOR
        elif not is_name and self.paper is Paper.EOI and _REACH_US.match(lead):
            said = Role.PURCHASER
        elif is_name and not said and _SPEAKER.search(passage.text[:start]):
            is_ours = self.labelled_role is Role.VENDOR and self.is_labelled
            said = (
                Role.PURCHASER
                if self.paper is Paper.EOI
                else Role.VENDOR
                if is_ours
                else Role.OTHER
            )
        elif is_name and not said and re.fullmatch(r"you are,? ", lead, re.IGNORECASE):
            said = Role.PURCHASER
        elif is_name and not said and "solicitor" in self.ideas and self.paper is not Paper.EOI:
            pronouns = re.findall(r"\b(?:we|our|your?)\b", lead.lower())
            said = None if not pronouns else Role.SOLICITOR if "you" in pronouns[-1] else Role.OTHER
        if said:
            self.role = said
            is_loose = (passage.is_prose and cue and cue.distance) or passage.is_conditional(start)
            return HINT if is_loose and self.paper is not Paper.EOI else max(trust, WORDED)
        if is_name and start == 0 and not passage.is_first:
            self.role = self.labelled_role
        if not is_name and trust <= HINT and not passage.is_prose and not self.entry.label.topics:
            return PLACED if "signature" not in self.entry.heading.ideas else trust
        strays = sum(term.is_unknown for term in terms_in(plain_lead))
        return HINT if is_name and strays > 2 else trust

    def _client(self, lead: str) -> Role | None:
        """Whose solicitor, where the sentence says only "our", "your" or "their"."""
        if re.search(r"\b(?:your|my)\b", lead, re.IGNORECASE):
            return Role.PURCHASER
        if re.search(r"\bour\b", lead, re.IGNORECASE):
            return Role.PURCHASER if self.paper is Paper.EOI else Role.VENDOR
        by_label = {Role.SOLICITOR: Role.PURCHASER}.get(self.labelled_role or Role.OTHER)
        known = self.side or by_label or (self.labelled_role if self.is_labelled else None)
        return known or (None if self.paper is Paper.EOI else self.labelled_role or Role.OTHER)

    def _role_after(self, text: str, end: int) -> Role | None:
        """ "A Pty Ltd (the Vendor)", "B of C Legal is acting for the buyers"."""
        rest = re.sub(r"^(?:(?:,| and| of| at| from)(?: (?:[A-Z][\w'’-]*|&))+)+", "", text[end:])
        if re.match(r",? (?:for and )?on behalf of", text[end:], re.IGNORECASE):
            return Role.OTHER
        match = _SAYS_WHO.match(rest)
        if not match or (match["aside"] and not ideas_in(match["aside"]) & PARTIES):
            # A deed names everyone, with their addresses, before saying who they are.
            defined = _DEFINED.search(text, end)
            if not defined or ideas_in(text[end : defined.start()]) & PARTIES:
                return None
            return role_in(ideas_in(defined[1]) & PARTIES, self.paper)
        if match["buys"] or match["sells"]:
            return Role.PURCHASER if match["buys"] else Role.VENDOR
        words = match["aside"] or match["as"] or match["acts"] or match["apposed"] or match["title"]
        if re.search(r"\b(?:by|to)\b", words):
            return None  # "is sold by" is about the next name
        return role_in(ideas_in(words) & PARTIES, self.paper, self._client(words))
