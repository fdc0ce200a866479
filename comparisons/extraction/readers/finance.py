"""Whether the purchase is subject to finance."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from comparisons.extraction import cues, patterns
from comparisons.extraction.labels import Label
from comparisons.extraction.passages import CHANGES, Item, Passage, Zone
from comparisons.extraction.statements import (
    HINT,
    LABELLED,
    PLACED,
    UNSURE,
    WORDED,
    Force,
    Statement,
    state,
)
from comparisons.fields.dates import DATE

FIELD = "finance_terms"

_LOAN = r"(?:financ(?:e|ing)|loan|mortgage approval|funding|borrowing|lender|bank approval)"
_GAP = r"(?:[^.;:]{0,90}?)"
_CONDITION = rf"{_LOAN}(?: approval)? (?:condition|clause|term|contingency|provision)s?"
_NOT_SUBJECT = re.compile(
    rf"(?:\bnot|n['’]t|no longer|\bnor)(?: be| being| made)? (?:subj(?:ect|\. to)?|conditional|dependent"
    rf"|contingent)\b{_GAP}{_LOAN}"
    rf"|(?:\bnot|n['’]t|no longer) (?:depend|rel(?:y|ying)|requir|need|seek|appl(?:y|ying) for)"
    rf"{_GAP}{_LOAN}"
    rf"|\b(?:no|without(?: a| any)?|free of(?: any)?) (?:subject.to.)?{_LOAN}\b(?! broker)"
    rf"|{_LOAN}(?: approval)?(?: condition| clause)?:? (?:is |will |does )?(?:not|n/a|no longer)"
    rf"(?: be)? ?(?:required|needed|appl(?:icable|y|ies)|a condition|$)"
    rf"|{_CONDITION}{_GAP}\b(?:deleted|waived|removed|struck out|of no effect|not apply"
    rf"|no longer appl\w+)"
    rf"|{_LOAN}\b[^.;:]{{0,40}}\b(?:is|are) (?:hereby )?(?:deleted|waived|removed|struck out|withdrawn)"
    r"(?! and (?:replaced|substituted))"
    rf"|\b(?:waiv|delet|remov|giv\w+ up)\w*\b{_GAP}(?:{_CONDITION}|(?:condition|subject){_GAP}{_LOAN})"
    rf"|\bunconditional (?:as to|on|of|in respect of|regarding|with regard to|for) {_LOAN}"
    r"|\bcash,? (?:offer|purchase|purchaser|buyer|sale|deal|contract|unconditional)s?\b"
    r"|\b(?:pay(?:ing|s)?|buying|purchasing)(?: with| in)? cash\b(?! or)"
    r"|\bunconditional,? \(?cash|\b(?:offer|purchase) is (?:cash|unconditional)\b",
    re.IGNORECASE,
)
_SUBJECT = re.compile(
    rf"\b(?:subj(?:ect|\.)? to|conditional (?:up)?on|depend(?:s|ent)? (?:up)?on|contingent (?:up)?on)\b"
    rf"{_GAP}{_LOAN}"
    rf"|{_LOAN}(?: approval)?(?: condition| clause)? (?:is |will be )?"
    r"(?:required|needed|applies|applicable)\b"
    rf"|\b(?:needs?|requires?|will need|seeking)(?: to (?:obtain|get|arrange))?(?: an?| bank| home)* "
    rf"{_LOAN}|\bSTF\b|\bwith (?:a |an )?(?:\d+.days? )?{_CONDITION}",
    re.IGNORECASE,
)
_MAY_WITHDRAW = re.compile(
    r"^(?=.*\b(?:(?:purchaser|buyer|owner|you|either party) (?:may|can) (?:end|terminate|rescind"
    r"|withdraw|cancel|walk)|need not (?:complete|settle|proceed)|(?:contract|agreement|sale) (?:ends|lapses|is at an end)))"
    rf"(?=.*\b{_LOAN}\b)(?=.*\b(?:not|no|unless|unable|cannot|refused|declined)\b)",
    re.IGNORECASE | re.DOTALL,
)
_IF_CHOSEN = re.compile(
    r"\b(?:only (?:if|where|when)|unless|(?:if|where|when) (?:\w+ ){0,6}(?:box|particulars|schedule"
    r"|item|ticked|checked|completed|stated|specified|shown|says?|applies|is subject))",
    re.IGNORECASE,
)
_BOTH = re.compile(
    r"\bis ?/ ?is not\b|\bis not ?/ ?is\b|\byes ?/ ?no\b|\bdoes ?/ ?does not\b|finance ?/ ?cash"
    r"|cash ?/ ?(?:subject|finance)",
    re.IGNORECASE,
)
_YES = re.compile(
    r"(?:yes|y|true|required|applies|applicable|subject(?! to (?!approv))|conditional|approval|finance|loan|bank (?:loan|finance))\b"
)
_NO = re.compile(
    r"(?:no|n|false|none|nil|n/a|not (?:applicable|required|subject|needed)|does not apply"
    r"|waived|deleted)\b(?![./]? ?\d)"
)
_CASH = re.compile(r"(?:cash|unconditional|own funds|self.funded)\b")
_ASKS = frozenset(
    {"finance", "loan", "subject", "condition", "contract", "sale", "offer", "purchaser"}
    | {"heading", "approval", "period", "property", "eoi", "settlement"}
)


def stance(text: str) -> tuple[bool, int] | None:
    """What a sentence says about finance, and where it says it."""
    text = re.sub(
        r"\s*/\s*(?=\W*$)|(?<=\bis)\s*/(?= subject)|^\W+",
        lambda m: " " * len(m[0]),
        text,
        flags=re.I,
    )
    text = re.sub(r"(?<=\S)  +", " ", text)
    if match := _NOT_SUBJECT.search(text):
        return False, match.start()
    if match := _SUBJECT.search(text):
        return True, match.start()
    return None


def read_finance(items: Sequence[Item]) -> Iterator[Statement]:
    for item in items:
        if item.entry.is_for_comparison:
            continue
        if any(passage.ticked is not None for passage in item.passages):
            yield from _from_ticks(item)
            continue
        answer = _from_answer(item)
        if answer:
            yield answer
        if not answer or (answer.value is None and not answer.doubt):
            yield from _from_sentences(item)
    yield from _from_loan_details(items)


def _question(label: Label) -> bool | None:
    """What "yes" means under this label. None where it does not ask about finance."""
    if label.field:
        return True if label.field == FIELD else None
    if "pre" in label.text.lower().replace("-", " ").split() or label.ideas & {"aside", "broker"}:
        return None
    if said := stance(label.text):
        return said[0]
    if re.fullmatch(r"\W*(?:cash|unconditional)(?: offer| contract)?\W*", label.text, re.I):
        return False
    if re.search(r"approved|\b(?:have|hold|got|already)\b", label.text, re.IGNORECASE):
        return None
    is_plain = label.ideas <= _ASKS and label.unknown <= 2
    return True if is_plain and cues.best_field(label.ideas, [FIELD], frozenset()) else None


def _asked_of(item: Item) -> bool | None:
    entry = item.entry
    asked = _question(entry.label)
    if asked is None and entry.label.ideas <= {"subject", "condition", "heading"}:
        outer = [*entry.labels[1:], *(each.label for each in entry.scopes[:1] if each.is_heading)]
        is_generic = not entry.label.unknown or re.search("appl", entry.label.text, re.I)
        return _question(outer[0]) if outer and is_generic else None
    return asked


def _answer(text: str, asked: bool | None) -> bool | None:
    plain = text.lower().strip(" /-–—*(")
    said = stance(text)
    if asked is not None:
        if _CASH.match(plain):
            return False
        if _NO.match(plain) or re.search(r"\bno$", plain):
            return said[0] if said and not plain.endswith(" no") else not asked
        is_dated = patterns.PERIOD.search(plain) or DATE.search(plain)
        if (_YES.match(plain) or is_dated or re.search(r"\bapplies\b", plain)) and not said:
            return asked
        if re.search(r"^yes\b|\byes$", plain):
            return asked
    return said[0] if said else None


def _from_ticks(item: Item) -> Iterator[Statement]:
    asked = _asked_of(item)
    stem = item.passages[0]
    if asked is None and (stem.ticked is None or re.search(r"\b(?:yes|no)$", stem.text, re.I)):
        asked = _question(Label(re.sub(r"\b(?:yes|no)$", "", stem.text, flags=re.IGNORECASE)))
    options = [passage for passage in item.passages if passage.ticked is not None]
    if asked is None and any(answer_in(option.text) for option in options):
        answers = [(option, answer_in(option.text)) for option in options]
    else:
        answers = [(each, _ticked_answer(each.text, asked)) for each in options]
    chosen = [(option, said) for option, said in answers if option.ticked and said is not None]
    for option, said in chosen:
        yield state(FIELD, said, LABELLED, option)
    offered = [(option, said) for option, said in answers if said is not None]
    if offered and not chosen:
        option = offered[0][0]
        if all(said for _, said in offered):
            yield state(FIELD, False, WORDED, option, force=Force.IMPLIED)
        else:
            unanswered = state(FIELD, None, 0.0, option, force=Force.IMPLIED)
            yield replace(unanswered, doubt="Neither option is ticked.")


def _ticked_answer(option: str, asked: bool | None) -> bool | None:
    said = _answer(option, asked) if option else asked
    return answer_in(option) if said is None else said


def answer_in(option: str) -> bool | None:
    """What ticking this option says about finance, with no question to go by."""
    if said := stance(option):
        return said[0]
    if _CASH.match(option.lower()):
        return False
    if re.search(_LOAN, option, re.IGNORECASE):
        if not re.search(
            r"\bpre.?approv|already|broker|contact|consent|refer|vendor finance|understand|acknowledge",
            option,
            re.IGNORECASE,
        ):
            return not re.search(r"\b(?:no|not|without)\b", option, re.IGNORECASE)
    return None


def _from_answer(item: Item) -> Statement | None:
    asked, entry = _asked_of(item), item.entry
    first = item.passages[0]
    if not entry.value or (item.zone is Zone.GENERAL and not entry.labels):
        return None
    if asked is None:
        is_terms = entry.ideas & {"condition", "heading", "fee"} and not entry.label.topics
        # A stray stroke is what is left of a choice once the other has been struck out.
        if re.fullmatch(r"/ ?cash\W*|cash ?/", first.text, re.IGNORECASE):
            return state(FIELD, False, WORDED, first)
        if is_terms and re.fullmatch(r"(?:cash|unconditional)\b\W*\w*\W*", first.text, re.I):
            return state(FIELD, False, PLACED, first)
        return None
    if _BOTH.search(first.text) or re.match(r"(?:yes\sno|no\syes|y ?/ ?n)\b", first.text, re.I):
        return _undecided(first)
    if first.is_prose and not re.match(r"(?:yes|no)\b[,.: ]", first.text, re.IGNORECASE):
        return None
    said = _answer(first.text, asked)
    is_about_loan = "loan" in entry.label.ideas and "subject" not in entry.label.ideas
    if said is None:
        is_dash = re.fullmatch(r"\W+|(?:see|refer|as per)\b.*", first.text, re.IGNORECASE)
        return None if is_dash or is_about_loan else state(FIELD, None, HINT, first)
    return state(FIELD, said, cues.trust_in_label(entry.label), first)


def _undecided(passage: Passage) -> Statement:
    return replace(state(FIELD, None, UNSURE, passage), doubt="Neither option is struck out.")


def _from_sentences(item: Item) -> Iterator[Statement]:
    entry = item.entry
    if not entry.value:
        # A line of its own, such as a bullet. A heading or a blank item says nothing.
        said = stance(entry.label.text)
        is_remark = not (entry.place.bold or entry.label.text.endswith(("?", ":")))
        if said and is_remark:
            trust = PLACED if item.leaf.paper.value == "eoi" or not said[0] else UNSURE
            yield state(FIELD, said[0], trust, item.passages[0], force=Force.IMPLIED)
        return
    for passage in item.passages:
        # A label may be the first words of the sentence: "This offer is not | subject to finance".
        opening = entry.label.text if passage.is_first and passage.text[:1].islower() else ""
        said = stance(f"{opening} {passage.text}" if opening else passage.text)
        if not said and is_way_out(passage):
            yield state(FIELD, True, PLACED, passage, force=Force.IMPLIED)
        is_caption = item.zone is Zone.GENERAL and not re.search(r"\b(?:is|are)\b", passage.text)
        if not said or is_caption or passage.text.endswith("?"):
            continue
        if _BOTH.search(f"{opening} {passage.text}"):
            yield _undecided(passage)
        elif _is_hypothetical(passage, said[1]):
            if item.zone is not Zone.GENERAL and not passage.is_conditional(said[1]):
                yield state(FIELD, said[0], HINT, passage)
        else:
            yield state(FIELD, said[0], WORDED, passage)


def is_way_out(passage: Passage) -> bool:
    """A finance condition put the other way round: no loan, no sale."""
    has_deadline = patterns.PERIOD.search(passage.text) or DATE.search(passage.text)
    if passage.item.zone is Zone.GENERAL and not has_deadline:
        return False
    form = re.sub(r"\bunless\b", "", passage.entry.value.text)
    return bool(_MAY_WITHDRAW.match(passage.text)) and not _refers_to_form(form)


def _is_hypothetical(passage: Passage, at: int) -> bool:
    """Printed wording that applies only if a box is ticked or an item filled in."""
    text = passage.text
    if CHANGES.search(text) and not passage.is_conditional(at):
        return False
    in_brackets = text.count("(", 0, at) > text.count(")", 0, at) and passage.is_prose
    is_quoted = bool(re.search(r"[“\"‘]\w* ?$", text[:at])) and not passage.overrides
    return passage.is_conditional(at) or in_brackets or is_quoted or _refers_to_form(text[at:])


def _refers_to_form(text: str) -> bool:
    return bool(_IF_CHOSEN.search(text))


def _from_loan_details(items: Sequence[Item]) -> Iterator[Statement]:
    """Some forms have no yes or no. The condition applies if its details are filled in."""
    details: dict[str, Item] = {}
    for item in items:
        ideas = item.entry.ideas
        above = (scope.label.ideas for scope in item.entry.scopes[:1])
        about_finance = "finance" in ideas.union(item.entry.heading.ideas, *above)
        if item.zone is not Zone.PARTICULARS or item.entry.is_prose or "subject" in ideas:
            continue
        if {"finance", "amount"} <= ideas:
            details.setdefault("amount", item)
        elif "broker" in ideas and re.search(
            "lender|financier", " ".join(each.text for each in item.entry.labels), re.I
        ):
            details.setdefault("lender", item)
        elif (
            ideas & {"date", "days", "period", "due"}
            and about_finance
            and ideas & {"finance", "approval"}
        ):
            details.setdefault("date", item)
    if "date" not in details:
        return
    filled = {name for name, item in details.items() if not item.entry.is_blank}
    passage = details["date"].passages[0]
    if len(filled) == len(details):
        yield state(FIELD, True, WORDED, passage, force=Force.IMPLIED)
    elif passage.in_eoi:
        if "date" in filled:
            yield state(FIELD, True, PLACED, passage, force=Force.IMPLIED)
    elif not filled:
        yield state(FIELD, False, WORDED, passage, force=Force.IMPLIED)
    else:
        partly = state(FIELD, False, UNSURE, passage, force=Force.IMPLIED)
        yield replace(partly, doubt="The loan details are only partly filled in.")
