"""Finding the names of people and organisations in text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from comparisons.extraction import patterns
from comparisons.extraction.common_words import COMMON_WORDS
from comparisons.extraction.vocabulary import FILLERS, PARTIES, ideas_in, terms_in
from comparisons.fields.dates import DATE
from comparisons.fields.money import SUM

_TOKEN = re.compile(
    rf"\((?:[A-Z][\w.]*|No\.? ?\d+)\)(?= (?i:pty|ltd))|[^\s,;:()<>“”\"{patterns.MASK}]+|\S|\n"
)
_TITLE = re.compile(r"(?:(?:mr|mrs|ms|miss|mx|dr|prof|professor|rev|sir)\b\.? ?)+", re.IGNORECASE)
_PARTICLES = frozenset(
    "van von te der den de del della di da dos das du la le el al bin binti ter ten st st. mac abu".split()  # noqa: SIM905
)
_BREAKS = frozenset(
    """of at in on for from by is are was as with we i our your their this that if it or re dear hi
    hello thanks cheers regards attention attn c/- c/o via i/we i. being both who has have and/or nominee
    not yes tba tbc n/a""".split()  # noqa: SIM905
)
_TRUSTEE = re.compile(
    r",? \(?(?:(?:in its capacity )?as (?:the )?trustees? (?:for|of)|atf|a\.t\.f\.?)(?: the)? ",
    re.IGNORECASE,
)
_ENTITY = re.compile(
    rf"{patterns.ORGANISATION.pattern}|\b(?:trust|fund|smsf|superannuation|corporation|holdings"
    r"|investments|developments|nominees|council|authority)\b",
    re.IGNORECASE,
)
_BUSINESS = re.compile(
    r"\b(?:legal|lawyers?|solicitors?|conveyanc\w+|settlements?|partners|associates|co|group"
    r"|services|chambers|practice|realty|homes|property|properties|estate|transfers|titles"
    r"|advisory|finance|bank|company|office|firm)\b|\S \w+ law\b|\blaw \w|&",
    re.IGNORECASE,
)
_FIRM_THEN_PERSON = re.compile(
    r"(.+ (?:Legal|Law|Lawyers|Solicitors|Conveyanc\w+|Settlements)) (\S+ .+)"
)
_COMPANY_TAIL = re.compile(
    r"(?:\w*(?:holdings|ments|group|land\w*|projects|estates?|No\. \d+) )*(?:pty )?(?:ltd|limited)",
    re.I,
)
_ABSTRACT_NOUN = re.compile(
    r"\w{4,}(?:tions?|ments?|ances?|ities|ity|ings|ties|ures?|ised?)$", re.I
)
_TENANCY = re.compile(
    r"joint (?:tenan\w+|proprietors)|tenan\w+ in common|sole \w+|equal shares", re.I
)
_PLACE = re.compile(
    rf"(?:Western|South) Australia|New South Wales|Northern Territory|Australian Capital Territory|(?:G?PO|P\.O\.) Box \d+,?(?: [A-Z][\w'-]+){{0,3}}|(?<=, )(?:[A-Z][\w'-]+ ?){{1,3}},? (?:{patterns.STATE})\b(?= \d{{4}}|[,.)]| \(|$)"
)
_DETAIL = frozenset({"phone", "email", "fax", "contact", "name", "acn", "reference", "address"})


@dataclass(frozen=True)
class Name:
    start: int
    end: int
    text: str
    given: str = ""
    family: str = ""
    """Both are empty for an organisation. A lone word is a given name."""

    @property
    def is_entity(self) -> bool:
        return bool(_ENTITY.search(self.text))

    @property
    def is_person(self) -> bool:
        return bool(self.given and self.family)

    @property
    def is_organisation(self) -> bool:
        return not self.given

    @property
    def is_a_term(self) -> bool:
        """Nothing but the trade's words or everyday ones: "Settlement Date", "Reach Me"."""
        if _COMPANY_TAIL.fullmatch(self.text) and len(self.text.split()) < 3:
            return True
        return (
            is_wording(self.text)
            if self.given
            else not any(term.is_unknown for term in terms_in(self.text))
        )

    @property
    def could_be_wording(self) -> bool:
        """Capitals also mark headings and defined terms."""
        words = self.text.split()
        ordinary = [
            word
            for word in words
            if ideas_in(word) or _ABSTRACT_NOUN.match(word) or word.lower() in COMMON_WORDS
        ]
        is_filler = [word.lower() in FILLERS for word in words]
        if self.is_entity:
            return len(ordinary) + sum(is_filler) >= len(words)
        return not self.is_organisation and (
            words[0] in ordinary or 2 * (len(ordinary) + sum(is_filler)) > len(words)
        )


def is_wording(text: str) -> bool:
    terms = terms_in(text)
    everyday = sum(term.word in COMMON_WORDS for term in terms)
    is_new = any(term.is_unknown and term.word not in COMMON_WORDS for term in terms)
    opens_sentence = len(terms) == 2 and terms[0].word in COMMON_WORDS - {"my", "mine", "an"}
    return not is_new or opens_sentence or 2 * everyday > len(terms)


def find_names(text: str) -> list[Name]:
    plain = patterns.masked(
        text,
        patterns.EMAIL,
        patterns.LOT,
        patterns.PLAN,
        patterns.PHONE,
        patterns.ADDRESS,
        SUM,
        DATE,
    )
    plain = patterns.masked(plain, patterns.COMPANY_NUMBER, _TENANCY, _PLACE)
    runs = _with_last_words(text, _with_trusts(text, plain, list(_runs(plain))))
    names: list[Name] = []
    skip = False
    for index, (start, end) in enumerate(runs):
        following = runs[index + 1] if index + 1 < len(runs) else None
        if skip:
            skip = False
        elif following and _is_surname_first(text, (start, end), following):
            given, family = without_title(text[slice(*following)]), text[start:end]
            names.append(Name(start, following[1], f"{given} {family}", given, family))
            skip = True
        else:
            names += _names_in_run(text, start, end)
    return names


def _runs(text: str) -> Iterator[tuple[int, int]]:
    """Stretches of capitalised words, with the small words that belong inside a name."""
    run: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text + "\n"):
        word = token[0]
        low = word.lower()
        starts = word.lstrip("(")[:1].isupper() or re.match(r"(?:d|al|el)['’-][A-Z]", word)
        is_link = low in ("and", "&", "+") or low in _PARTICLES or word.isdigit()
        if low not in _BREAKS and (starts or (run and is_link) or low in ("pty", "ltd")):
            run.append(token)
            if not (word.endswith(".") and len(word) > 4 and not _TITLE.fullmatch(word)):
                continue
        if span := _trimmed(run):
            yield span
        run = []


def _trimmed(run: list[re.Match[str]]) -> tuple[int, int] | None:
    def is_role(token: re.Match[str]) -> bool:
        is_trade = token[0].lower() in ("legal", "law", "conveyancing", "bank")
        return bool(ideas_in(token[0]) & (PARTIES | _DETAIL)) and not is_trade

    def is_loose(token: re.Match[str]) -> bool:
        return not token[0].lstrip("(")[0].isalpha() or token[0].lower() == "and"

    while len(run) > 1 and run[0][0].lower() == "the" and is_role(run[1]):
        run = run[1:]
    while run and (is_role(run[0]) or is_loose(run[0]) or run[0][0] == "BETWEEN"):
        run = run[1:]
    while run and (
        is_loose(run[-1])
        or run[-1][0] in _PARTICLES
        or ideas_in(run[-1][0]) & _DETAIL
        or re.fullmatch(r"[MEPT]\.?", run[-1][0])
    ):
        run = run[:-1]
    if not run:
        return None
    return run[0].start(), run[-1].end() - run[-1][0].endswith(".")


def _with_trusts(text: str, plain: str, runs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """A trustee and its trust are one name, even with an ACN between them."""
    joined: list[tuple[int, int]] = []
    for start, end in runs:
        if joined:
            between = re.sub(rf"[ ,]*{patterns.MASK}+", "", plain[joined[-1][1] : start])
            between = between.replace("\n", " ")
            opens_trust = _TRUSTEE.match(between + text[start:end] + " ")
            if opens_trust and opens_trust.end() >= len(between):
                joined[-1] = (joined[-1][0], end)
                continue
            if text[slice(*joined[-1])].lower().endswith("atf") and between.lower() == " the ":
                joined[-1] = (joined[-1][0], end)
                continue
        joined.append((start, end))
    return joined


def _with_last_words(text: str, runs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """A lone word on the next line is the end of a name that wrapped."""
    joined: list[tuple[int, int]] = []
    for start, end in runs:
        word = text[start:end]
        is_lone = (
            word.isalpha()
            and len(word) > 2
            and not ideas_in(word)
            and word.lower() not in FILLERS | COMMON_WORDS
        )
        is_tail = (is_lone and text[end : end + 1] not in (":", ",")) or _COMPANY_TAIL.fullmatch(
            word
        )
        if (
            joined
            and is_tail
            and text[joined[-1][1] : start] == "\n"
            and " " in text[slice(*joined[-1])]
        ):
            joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    return joined


def _is_surname_first(text: str, first: tuple[int, int], second: tuple[int, int]) -> bool:
    surname, given = text[slice(*first)], text[slice(*second)]
    if text[first[1] : second[0]] != ", " or _BUSINESS.search(given) or _ENTITY.search(given):
        return False
    words = [word for word in surname.split() if word.lower() not in _PARTICLES]
    stands_out = surname.isupper() and not given.isupper() and len(words) <= 2
    opens_line = first[0] == 0 or text[first[0] - 1] == "\n" or text[first[0] - 2] in ";&"
    return " and " not in given and (stands_out or (len(words) == 1 and opens_line))


def _names_in_run(text: str, start: int, end: int) -> list[Name]:
    whole = " ".join(patterns.COMPANY_NUMBER.sub("", text[start:end]).split()).replace(" ,", "")
    parts = list(re.finditer(r"(?:(?! (?:and|&|\+) ).)+?(?= (?:and|&|\+) |$)", whole, re.I))
    parts = [part for part in re.split(r" (?:and|&|\+) ", whole, flags=re.IGNORECASE) if part]
    is_couple = len(parts) > 1 and len(without_title(parts[-1]).split()) > 1
    is_business = _BUSINESS.search(whole.replace("&", "and") if is_couple else whole)
    firm = _FIRM_THEN_PERSON.fullmatch(text, start, end)
    if firm and not _BUSINESS.search(firm[2]) and not _ENTITY.search(firm[2]):
        return [Name(*firm.span(1), firm[1]), *_names_in_run(text, *firm.span(2))]
    if _ENTITY.search(whole) or is_business:
        return [Name(start, end, whole)]
    names = []
    at = start
    shared = split_name(without_title(parts[-1]))[1]
    for part in parts:
        at = max(text.find(part, at), at)
        name = without_title(re.sub(r" \d+\b.*", "", part))
        given, family = split_name(name)
        is_initials = all(len(word.strip(".")) <= 2 and word.isupper() for word in name.split())
        if given and not (is_initials or re.search(r"\d", name)):
            family = family or shared
            names.append(Name(at, at + len(part), f"{given} {family}".strip(), given, family))
        at += len(part)
    return names


def without_title(name: str) -> str:
    title = _TITLE.match(name)
    return name[title.end() :] if title else name


def split_name(name: str) -> tuple[str, str]:
    """Given names and family name. Capitals mark the family name, wherever it stands."""
    words = name.split()
    if len(words) < 2:
        return name, ""
    capitals = [
        word
        for word in words
        if (len(word) > 1 and word[2:].isupper()) or (word.isupper() and len(word.strip(".")) > 1)
    ]
    if capitals and len(capitals) < len(words):
        first = words.index(capitals[0])
        while first > 1 and words[first - 1].lower() in _PARTICLES:
            first -= 1
        family = words[first : words.index(capitals[-1]) + 1]
        return " ".join(word for word in words if word not in family), " ".join(family)
    cut = len(words) - 1
    while cut > 1 and words[cut - 1].lower() in _PARTICLES:
        cut -= 1
    return " ".join(words[:cut]), " ".join(words[cut:])
