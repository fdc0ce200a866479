"""Finding the names of people and organisations in text."""

import re
from dataclasses import dataclass

from comparisons.extraction import patterns
from comparisons.extraction.common_words import COMMON_WORDS
from comparisons.extraction.name_runs import COMPANY_TAIL, PARTICLES, TITLE, Span, find_runs
from comparisons.extraction.vocabulary import FILLERS, ideas_in, terms_in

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
_ABSTRACT_NOUN = re.compile(
    r"\w{4,}(?:tions?|ments?|ances?|ities|ity|ings|ties|ures?|ised?)$", re.IGNORECASE
)
_AND = re.compile(r" (?:and|&|\+) ", re.IGNORECASE)
_SENTENCE_OPENERS = COMMON_WORDS - {"my", "mine", "an"}  # these are given names too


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
        if COMPANY_TAIL.fullmatch(self.text) and len(self.text.split()) < 3:
            return True
        if self.given:
            return is_wording(self.text)
        return not any(term.is_unknown for term in terms_in(self.text))

    @property
    def could_be_wording(self) -> bool:
        """Capitals also mark headings and defined terms."""
        words = self.text.split()
        ordinary = sum(_is_ordinary(word) + (word.lower() in FILLERS) for word in words)
        if self.is_entity:
            return ordinary >= len(words)
        if self.is_organisation:
            return False
        return _is_ordinary(words[0]) or 2 * ordinary > len(words)


def _is_ordinary(word: str) -> bool:
    return bool(ideas_in(word) or _ABSTRACT_NOUN.match(word) or word.lower() in COMMON_WORDS)


def is_wording(text: str) -> bool:
    terms = terms_in(text)
    everyday = sum(term.word in COMMON_WORDS for term in terms)
    is_new = any(term.is_unknown and term.word not in COMMON_WORDS for term in terms)
    opens_sentence = len(terms) == 2 and terms[0].word in _SENTENCE_OPENERS
    return not is_new or opens_sentence or 2 * everyday > len(terms)


def find_names(text: str) -> list[Name]:
    runs = find_runs(text)
    names: list[Name] = []
    while runs:
        start, end = runs.pop(0)
        if runs and _is_surname_first(text, (start, end), runs[0]):
            given_start, given_end = runs.pop(0)
            given, family = without_title(text[given_start:given_end]), text[start:end]
            names.append(Name(start, given_end, f"{given} {family}", given, family))
        else:
            names += _names_in_run(text, start, end)
    return names


def _is_surname_first(text: str, first: Span, second: Span) -> bool:
    """As in "CITIZEN, Jane"."""
    surname, given = text[slice(*first)], text[slice(*second)]
    if text[first[1] : second[0]] != ", " or " and " in given or _sounds_corporate(given):
        return False
    words = [word for word in surname.split() if word.lower() not in PARTICLES]
    stands_out = surname.isupper() and not given.isupper() and len(words) <= 2
    opens_line = first[0] == 0 or text[first[0] - 1] == "\n" or text[first[0] - 2] in ";&"
    return stands_out or (len(words) == 1 and opens_line)


def _sounds_corporate(text: str) -> bool:
    return bool(_BUSINESS.search(text) or _ENTITY.search(text))


def _names_in_run(text: str, start: int, end: int) -> list[Name]:
    firm = _FIRM_THEN_PERSON.fullmatch(text, start, end)
    if firm and not _sounds_corporate(firm[2]):
        return [Name(*firm.span(1), firm[1]), *_names_in_run(text, *firm.span(2))]
    whole = " ".join(patterns.COMPANY_NUMBER.sub("", text[start:end]).split()).replace(" ,", "")
    parts = [part for part in _AND.split(whole) if part]
    # An ampersand marks a firm, unless a full name follows it.
    is_couple = len(parts) > 1 and len(without_title(parts[-1]).split()) > 1
    if _ENTITY.search(whole) or _BUSINESS.search(whole.replace("&", "and") if is_couple else whole):
        return [Name(start, end, whole)]
    return _people(text, start, parts)


def _people(text: str, start: int, parts: list[str]) -> list[Name]:
    """In "Jane and John Citizen", the last family name serves for both."""
    _, shared_family = split_name(without_title(parts[-1]))
    names = []
    at = start
    for part in parts:
        at = max(text.find(part, at), at)
        name = without_title(re.sub(r" \d+\b.*", "", part))
        given, family = split_name(name)
        if given and not _is_initials(name) and not re.search(r"\d", name):
            family = family or shared_family
            names.append(Name(at, at + len(part), f"{given} {family}".strip(), given, family))
        at += len(part)
    return names


def _is_initials(name: str) -> bool:
    return all(len(word.strip(".")) <= 2 and word.isupper() for word in name.split())


def without_title(name: str) -> str:
    title = TITLE.match(name)
    return name[title.end() :] if title else name


def split_name(name: str) -> tuple[str, str]:
    """Given names and family name. Capitals mark the family name, wherever it stands."""
    words = name.split()
    if len(words) < 2:
        return name, ""
    capitals = [word for word in words if _is_in_capitals(word)]
    if capitals and len(capitals) < len(words):
        first = _with_particles(words, words.index(capitals[0]))
        family = words[first : words.index(capitals[-1]) + 1]
        return " ".join(word for word in words if word not in family), " ".join(family)
    cut = _with_particles(words, len(words) - 1)
    return " ".join(words[:cut]), " ".join(words[cut:])


def _is_in_capitals(word: str) -> bool:
    """Allows for a prefix such as "Mc". An initial does not count."""
    return word[2:].isupper() or (word.isupper() and len(word.strip(".")) > 1)


def _with_particles(words: list[str], index: int) -> int:
    """Where the family name at this index starts, counting any "van" or "de" before it."""
    while index > 1 and words[index - 1].lower() in PARTICLES:
        index -= 1
    return index
