"""Which land is being sold: lot, plan, title and address."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from comparisons.extraction import cues, patterns
from comparisons.extraction.layout.entries import Entry
from comparisons.extraction.passages import Item, Passage, Zone
from comparisons.extraction.phrases import Phrase
from comparisons.extraction.statements import (
    HINT,
    LABELLED,
    PLACED,
    WORDED,
    Force,
    Statement,
    state,
)
from comparisons.extraction.vocabulary import PARTIES, ideas_in
from comparisons.fields.addresses import Address
from comparisons.fields.dates import DATE

_LAND = frozenset({"lot", "plan", "property", "site", "land", "title"})
_NOT_THIS_LAND = re.compile(
    r"\b(?:part of|subdivi\w+ of|(?:created|subdivided|excised|carved) (?:out of|from)|being part"
    r"|comes? out of|opposite|beside|behind|near|next to|other than|except|missed out on"
    r"|(?:client|vendor|seller)['’]s purchase of|sale of (?:their|our|my|the purchaser['’]s|the buyer['’]s))\b[^.;]{0,50}$",
    re.IGNORECASE,
)
_IS_SOLD = re.compile(
    r"\b(?:(?:land|property|lot|site)[”\"]?(?: (?:sold|being sold|hereby sold|description))?"
    r" (?:is|means|being|known as|described as|comprises|situated)|sells?|buys?|buying|selling"
    r"|(?:to|will) purchase|sale of|purchase of|build\w* (?:\w+ ){0,3}(?:on|at))\b[^.;]{0,70}$",
    re.IGNORECASE,
)
_BARE_LOT = re.compile(
    rf"(?:no\.? ?|# ?|proposed )?(?P<lot>{patterns.LOT_NUMBER}|\d{{1,5}}(?=/+[A-Z]))", re.IGNORECASE
)
_BARE_PLAN = re.compile(r"[A-Z]{0,3} ?\d{4,8}(?:/\d+| ?[A-Z]\b)?", re.IGNORECASE)
_MORE_LOTS = re.compile(
    r" ?(?:and|&|\+) (?:lot )?\d{1,5}\b|\s\d{1,5}[A-Z]?(?:\s[A-Z.]{2,5})*$", re.IGNORECASE
)
_ADDRESS_PARTS = ("suburb", "state", "postcode")


def read_land(items: Sequence[Item]) -> Iterator[Statement]:
    found = list(_statements(items))
    lots = [each for each in found if each.field == "lot_number" and each.force > Force.PASSING]
    has_address = any(each.field == "property_address" and each.force for each in found)
    for statement in found:
        if (
            statement.field == "property_address"
            and not has_address
            and not statement.item.entry.is_prose
        ):
            if any(_adjoin(statement, lot) for lot in lots):
                statement = replace(statement, confidence=PLACED, force=Force.STATED)
        yield statement


def _adjoin(address: Statement, lot: Statement) -> bool:
    """An address with no label is the land's, if it is set on the line next to the lot."""
    if _is_a_partys(address.item.entry) and address.item.entry.ideas:
        return False
    reach = 3.5 if address.item.entry.labels else 1.2
    a, b = address.place.box, lot.item.entry.value.box
    gap = max(a[1] - lot.place.box[3], lot.place.box[1] - a[3])
    in_line = a[0] < b[2] and b[0] < a[2] and gap < reach * address.place.line_height
    return address.item.leaf is lot.item.leaf and in_line


def _statements(items: Sequence[Item]) -> Iterator[Statement]:
    for index, item in enumerate(items):
        entry = item.entry
        if (
            entry.is_blank
            or entry.is_list
            or (entry.ideas & {"elsewhere", "aside"} and not entry.is_prose)
        ):
            continue
        is_partys = _is_a_partys(entry)
        if is_partys and not entry.label.ideas <= {"address", "street"}:
            continue
        if "elsewhere" in entry.heading.ideas and not entry.heading.ideas & {"price", "deposit"}:
            continue
        for passage in item.passages:
            if passage.ticked is False:
                continue
            for statement in _land_in(passage):
                if statement.field == "property_address":
                    statement = _with_other_parts(statement, items, index)
                if not is_partys:
                    yield statement
                elif statement.field == "property_address":
                    # With no headings, a bare "Address" may just be the row after a party's.
                    yield replace(statement, confidence=HINT, force=Force.PASSING)


def _is_a_partys(entry: Entry) -> bool:
    """Where somebody lives or works, as against the land."""
    ideas = entry.ideas
    if entry.label.text.lower() == "of" or (
        entry.label.parties and entry.label.unknown and not entry.is_prose
    ):
        return True
    if ideas & _LAND:
        return "residential" in ideas
    if ideas & (PARTIES | {"residential"}):
        return not entry.is_prose
    scope = next((each.label for each in entry.scopes), None)
    is_address = ideas & {"address", "street", "suburb"}
    return bool(is_address and scope and scope.parties and not scope.ideas & _LAND)


def _label_trust(passage: Passage) -> float | None:
    """How surely the label says that this is the land sold."""
    entry = passage.entry
    label = entry.label
    if label.field in ("lot_number", "plan_number", "property_address", "title_reference"):
        return LABELLED
    if (
        label.ideas & {"aside", "timing", "nominee"}
        or {"contract", "sale"} <= label.ideas
        or (entry.is_prose and not passage.is_first)
    ):
        return None
    if entry.ideas & _LAND:
        return cues.trust_in_label(label) if not passage.is_prose else WORDED
    scope = next((each.label for each in entry.scopes), None)
    opening = ideas_in(" ".join(passage.text.split()[:4])) if not entry.labels else label.ideas
    if label.ideas == {"street"}:
        return WORDED
    if label.unknown and not label.ideas and scope and scope.ideas & _LAND:
        return PLACED
    if opening & {"address", "street"} and scope and scope.ideas & (_LAND | {"estate"}):
        return WORDED
    return None


def _land_in(passage: Passage) -> Iterator[Statement]:
    text, labelled = passage.text, _label_trust(passage)
    lots = list(patterns.LOT.finditer(text))
    plans = list(patterns.PLAN.finditer(text))
    if passage.is_first and labelled:
        if not lots and _is_for(passage, "lot_number", "lot") and (bare := _BARE_LOT.match(text)):
            lots = [bare] if not re.match(r" ?(?:m2|m²|sqm|m\b)", text[bare.end() :]) else []
        if not plans and _is_for(passage, "plan_number", "plan"):
            yield from _bare_plan(passage, labelled, lots[0].end() if lots else 0)
        yield from _title(passage, labelled)

    blotted = patterns.masked(text, DATE, patterns.PLAN, patterns.TITLE, patterns.PHONE)
    for lot in lots:
        blotted = blotted[: lot.start()] + patterns.MASK * len(lot[0]) + blotted[lot.end() :]
    addresses = list(patterns.ADDRESS.finditer(blotted))
    follows: float | None = None
    done = 0
    for match in sorted([*lots, *plans, *addresses], key=re.Match.start):
        lead = text[done : match.start()]
        trust = _trust(passage, match, lead, labelled, follows, is_address=match in addresses)
        done, follows = match.end(), trust
        if not trust or cues.is_displaced(passage, *match.span()):
            follows = WORDED if trust else 0.0
            continue
        if match in lots:
            statement = _lot(passage, match, trust)
        elif match in plans:
            statement = state("plan_number", _plan_code(match), trust, passage, match.span())
        else:
            statement = _address(passage, match.span(), trust)
        # A sentence that merely mentions land gives way to one that says it is being sold.
        opening = min(each.start() for each in (*lots, match))
        is_mention = (
            trust == PLACED
            and len(text[:opening].rpartition("\n")[2].split()) > 1
            and not re.match(r"(?:re|sale|contract)\b", text, re.I)
            and statement.force is Force.STATED
        )
        yield replace(statement, force=Force.IMPLIED) if is_mention else statement
    if not addresses and labelled and passage.is_first:
        yield from _unusual_address(passage, blotted, labelled)


def _is_for(passage: Passage, field: str, idea: str) -> bool:
    entry = passage.entry
    is_named = idea in entry.ideas and not entry.label.ideas & {
        "price",
        "deposit",
        "date",
        "build",
        "amount",
        "contract",
    }
    is_measure = re.search(
        r"size|area|width|depth|frontage|m2|sqm", entry.label.text, re.IGNORECASE
    )
    is_address = (
        idea == "lot"
        and entry.label.ideas >= {"address"}
        and "," not in entry.label.text
        and "/" not in entry.label.text
    )
    return entry.label.field == field or (is_named and not is_measure and not is_address)


def _trust(
    passage: Passage,
    match: re.Match[str],
    lead: str,
    labelled: float | None,
    follows: float | None,
    *,
    is_address: bool,
) -> float:
    """Zero for other land. `follows` is the trust in the part of the description before this."""
    near = ideas_in(" ".join(re.split(r"[;\n]", lead)[-1].split()[-8:]))
    trail = passage.text[match.end() : match.end() + 30]
    is_parent = re.match(r"\W{0,3}(?:the |which is the )?(?:parent|adjoin|adjac|next door)", trail)
    is_parent = is_parent or (
        re.match(
            r"[^.;]{0,50}(?:to be subdivided|from which|out of which)", passage.text[match.end() :]
        )
        and len(patterns.LOT.findall(passage.text[match.end() :])) == 0
    )
    is_own_address = is_address and re.search(r"to be (?:known|called)", lead)
    if (
        ("elsewhere" in near and not is_own_address)
        or is_parent
        or (_NOT_THIS_LAND.search(lead) and not is_own_address)
    ):
        return 0.0
    is_home = "residential" in near or re.search(r"\b(?:of|from|office at) $", lead)
    if is_address and is_home and not near & (_LAND | {"address", "sale"}):
        return 0.0
    goes_on = (
        len(lead.split()) <= (3 if match.re is patterns.LOT and not follows else 12)
        or "address" in near
    )
    if is_own_address and labelled:
        return labelled
    if follows not in (None, HINT) and goes_on and not near & PARTIES:
        return follows or 0.0
    if passage.is_conditional(match.start()):
        return HINT
    if labelled and (len(lead.split()) <= 10 or not passage.is_prose):
        return labelled
    if _IS_SOLD.search(lead) or (passage.overrides and near & _LAND):
        return WORDED
    if is_address:
        is_subject = near & _LAND or re.search(
            r"\b(?:re|subject|offer|for|on)\b.*$|known as $", lead, re.I
        )
        is_subject = is_subject or (
            "," not in lead
            and re.search(r"\b(?:re|subject|offer|interest|eoi)\b", passage.entry.label.text, re.I)
        )
        is_someones = ideas_in(" ".join(lead.split()[-3:])) & PARTIES or re.search(
            r"[A-Z]\w+, $", lead
        )
        is_subject = is_subject or re.search(r"\binterest in $", lead)
        return PLACED if is_subject and passage.in_eoi and not is_someones else HINT
    is_plain = passage.in_eoi or not passage.is_prose or passage.item.zone is Zone.PARTICULARS
    return PLACED if is_plain else HINT


def _lot(passage: Passage, match: re.Match[str], trust: float) -> Statement:
    lot = re.sub(r"^L(?=\d\d)| ", "", match["lot"].upper())
    statement = state("lot_number", lot, trust, passage, match.span("lot"))
    if _MORE_LOTS.match(passage.text, match.end()):
        return replace(statement, doubt="More than one lot is named.")
    return statement


def _plan_code(match: re.Match[str]) -> str:
    if match["code"]:
        return re.sub(r"[ .]", "", match["code"]).upper()
    kind = (match["kind"] or match["of"] or "").lower()
    return patterns.PLAN_PREFIXES.get(kind, "") + match["number"].upper()


def _bare_plan(passage: Passage, trust: float, start: int) -> Iterator[Statement]:
    if match := _BARE_PLAN.search(passage.text, start):
        code = match[0].replace(" ", "").upper()
        kinds = [
            each for each in patterns.PLAN_PREFIXES if each in passage.entry.label.text.lower()
        ]
        prefix = patterns.PLAN_PREFIXES[kinds[0]] if len(kinds) == 1 and code[0].isdigit() else ""
        yield state("plan_number", prefix + code, trust, passage, match.span())


def _title(passage: Passage, trust: float) -> Iterator[Statement]:
    label = passage.entry.label
    if label.field == "title_reference":
        yield state("title_reference", passage.text, trust, passage)
    elif match := patterns.TITLE.search(passage.text):
        if "elsewhere" not in ideas_in(passage.text[: match.start()]):
            yield state("title_reference", match[0], trust, passage, match.span())


def _address(passage: Passage, span: tuple[int, int], trust: float) -> Statement:
    printed = re.sub(r"(?<!,)\n(?=\w+,)|(?<=,)\n", " ", passage.text[span[0] : span[1]])
    printed = printed.replace("\n", ", ").strip(" ,.")
    return state("property_address", printed, trust, passage, span)


def _unusual_address(passage: Passage, blotted: str, trust: float) -> Iterator[Statement]:
    """A street with no suburb, or of a kind that we do not know, under a label that is plain."""
    label = passage.entry.label
    if passage.is_prose or label.ideas & {
        "heading",
        "contract",
        "price",
        "estate",
        "title",
        "date",
    }:
        return
    says_address = label.field == "property_address" or label.ideas & {"address", "street"}
    rest = re.search(rf"[^{patterns.MASK}\s,–—-][^{patterns.MASK}]{{6,}}", blotted)
    if street := patterns.STREET.search(blotted):
        if says_address or label.ideas & {"property", "site"}:
            yield _address(passage, (street.start(), len(blotted.rstrip(patterns.MASK))), trust)
    elif (
        rest
        and (says_address or Address.of(rest[0]).postcode)
        and re.search(r"[a-z] ", rest[0], re.I)
    ):
        yield _address(passage, rest.span(), min(trust, PLACED))


def _with_other_parts(statement: Statement, items: Sequence[Item], index: int) -> Statement:
    """Forms ask for the street, suburb, state and postcode in boxes of their own."""
    address = str(statement.value)
    if Address.of(address).postcode:
        return statement
    parts: dict[str, Phrase] = {}
    for item in items[index + 1 : index + 7]:
        ideas = item.entry.label.ideas
        if ideas & (PARTIES | {"address", "street"}):
            break
        part = next((each for each in _ADDRESS_PARTS if each in ideas), None)
        if part and not item.entry.is_blank:
            parts.setdefault(
                part, item.entry.value.cut(0, len(item.entry.value.text.partition("\n")[0]))
            )
    for item in items[max(index - 2, 0) : index]:
        is_number = re.fullmatch(r"(?:street|house) (?:no|number)\W*", item.entry.label.text, re.I)
        if is_number and not item.entry.is_blank:
            address = f"{item.entry.value.text} {address}"
    if not parts:
        return replace(statement, value=address)
    ordered = [parts[part] for part in _ADDRESS_PARTS if part in parts]
    tail = " ".join(part.text for part in ordered)
    place = Phrase.join([statement.place, *ordered], " ")
    return replace(
        statement, value=f"{address}, {tail}", place=place, quote=f"{statement.quote} {tail}"
    )
