"""Prices and deposits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product

from comparisons.extraction import cues, patterns
from comparisons.extraction.cues import Cue, Ideas
from comparisons.extraction.layout.entries import Entry
from comparisons.extraction.passages import Item, Passage, Zone
from comparisons.extraction.statements import HINT, PLACED, UNSURE, WORDED, Force, Statement, state
from comparisons.extraction.vocabulary import ideas_in
from comparisons.fields import Paper
from comparisons.fields.money import SUM, parse_money

# Where two labels fit equally well, the earlier field wins.
DEPOSITS = ("build_deposit", "balance_deposit", "eoi_deposit", "total_deposit")
PRICES = ("land_price", "build_price", "total_price")
_FIELDS = DEPOSITS + PRICES

_VETOES = frozenset(
    {"aside", "finance", "broker", "balance", "deposit", "eoi", "excluding", "elsewhere", "gst"}
    | {"fee", "paid", "settlement", "approval", "timing", "nominee", "solicitor", "agent"}
)
_DEPOSIT_VETOES = _VETOES - {"deposit", "eoi", "fee", "paid", "approval", "timing", "agent"}
_ROLES = frozenset({"price", "total", "offer", "package", "land", "build", "lot"})
_TELLING = _ROLES | (_VETOES - {"solicitor", "agent"})
_BARE_FIGURE = re.compile(r"S? ?(\d[\d, ]*\d(?:\.\d+)?k?)(?![\d%/-]| ?(?:days|m2|m²|sq))")
_BUYS_FOR = re.compile(r"\b(?:to|will) (?:buy|purchase|sell)\b[^$]*\bfor $", re.IGNORECASE)
_UNCLAIMED = "unclaimed"
_LEAST_UNLABELLED_PRICE = 100_000
_LEAST_PRICE = 10_000
"""Less than this is some fee or rate."""


def read_money(items: Sequence[Item]) -> Iterator[Statement]:
    for is_building in (False, True):
        own = [
            each for each in items if (each.leaf.paper is Paper.BUILDING_CONTRACT) is is_building
        ]
        yield from _by_elimination(list(_statements(own)))


def _by_elimination(found: list[Statement]) -> Iterator[Statement]:
    unclaimed = [each for each in found if each.field == _UNCLAIMED]
    claimed = _adding_up(
        [each for each in found if each.field != _UNCLAIMED and not _is_dwarfed(each, found)]
    )
    for each in claimed:
        # A newer message that names another sum may have overtaken an earlier one.
        is_stale = each.item.zone is Zone.QUOTED and each.field in PRICES and unclaimed
        yield replace(each, confidence=UNSURE) if is_stale else each
    priced = {
        each.field for each in claimed if each.force > Force.PRINTED and each.item.is_particular
    }
    if "total_price" not in priced:
        # These may be the parts of the price, which matters if the other document gives them.
        for each, field in product(
            unclaimed[:1], {"land_price", "build_price"} - {s.field for s in claimed}
        ):
            yield replace(each, field=field, value=None, confidence=0.0, force=Force.PASSING)
    if priced & set(PRICES):
        return
    # With one large sum and nothing to say that it is anything else, that is the price.
    deposits = [each.value for each in claimed if each.field == "total_deposit"]
    for each in unclaimed:
        is_alone = len({each.value for each in unclaimed}) == 1
        if each.item.leaf.paper is not Paper.EOI and "amount" not in each.item.entry.ideas:
            # A contract is full of other sums, so its deposit must vouch for this one.
            is_alone = is_alone and any(
                isinstance(part, Decimal) and each.value in (10 * part, 20 * part)
                for part in deposits
            )
        field = "build_price" if each.item.leaf.paper is Paper.BUILDING_CONTRACT else "total_price"
        yield replace(
            each,
            field=field,
            confidence=each.confidence if is_alone else HINT,
            force=Force.STATED if is_alone else Force.PASSING,
        )


def _is_dwarfed(total: Statement, found: list[Statement]) -> bool:
    """A small "total" beside a large one is the total of something else."""
    totals = [
        each.value
        for each in found
        if total.field == "total_price" and each.field in PRICES and each.force
    ]
    amounts = [each for each in totals if isinstance(each, Decimal)]
    is_small = isinstance(total.value, Decimal) and total.value < _LEAST_UNLABELLED_PRICE / 2
    return bool(
        is_small
        and amounts
        and max(amounts) >= _LEAST_UNLABELLED_PRICE
        and total.force < Force.OVERRIDING
    )


def _adding_up(found: list[Statement]) -> list[Statement]:
    """Of several sums for the house or the land on one page, the two that make the total."""
    sums = {
        field: [each for each in found if each.field == field and each.value] for field in PRICES
    }
    fitting = [
        (land, build)
        for land in sums["land_price"]
        for build in sums["build_price"]
        if any(_add(land, build) == total.value for total in sums["total_price"])
    ]
    if len({(land.value, build.value) for land, build in fitting}) != 1:
        return found
    kept = {each.field: each for each in fitting[0]}
    return [
        each
        for each in found
        if not (
            each.field in kept
            and each.item.leaf is kept[each.field].item.leaf
            and each.force <= kept[each.field].force
            and each.value != kept[each.field].value
        )
    ]


def _add(first: Statement, second: Statement) -> Decimal:
    return Decimal(str(first.value)) + Decimal(str(second.value))


def _statements(items: Sequence[Item]) -> Iterator[Statement]:
    previous = None
    for item in items:
        if item.entry.is_list or item.entry.is_for_comparison:
            continue
        for passage in item.passages:
            for statement in _sums_in(passage):
                statement = _in_proportion(statement, previous)
                previous = statement
                if statement.field in DEPOSITS or _is_a_price(statement):
                    yield statement


def _is_a_price(statement: Statement) -> bool:
    if not isinstance(statement.value, Decimal):
        return True
    is_cover = re.search(r"insur|liabilit|indemni", statement.item.entry.value.text, re.IGNORECASE)
    return statement.value >= _LEAST_PRICE and not (is_cover and statement.item.entry.is_prose)


def _in_proportion(statement: Statement, previous: Statement | None) -> Statement:
    """A bare "Total" beneath the deposits is their total, unless it is far larger."""
    if not (previous and previous.field in DEPOSITS and statement.field == "total_price"):
        return statement
    value, part = statement.value, previous.value
    is_bare = statement.item.entry.label.ideas - {"amount", "due", "paid"} == {"total"}
    is_bare = is_bare and "deposit" in previous.item.entry.ideas | previous.item.entry.heading.ideas
    if is_bare and isinstance(value, Decimal) and isinstance(part, Decimal) and value <= 3 * part:
        return replace(statement, field="total_deposit")
    return statement


def _sums_in(passage: Passage) -> Iterator[Statement]:
    text = passage.text
    done, last, count = 0, None, 0
    for start, end, value, in_words in _find_sums(passage):
        lead = text[done:start]
        is_bare = not re.search(
            r"[\w+=]" if passage.item.leaf.number else r"[\w+=\n]", lead
        ) and not re.match(r" ?\(?[a-z]", text[end:])
        restates = is_bare or ((in_words or (last and last[2])) and not re.search(r"\w{3}", lead))
        if last and (restates or cues.replaces_previous(lead)):
            field, trust, used = last[0], last[1], 0
        else:
            field, trust, used = _role(passage, lead, start, end, is_first=not count)
        if not field and last and passage.overrides and value and value >= _LEAST_UNLABELLED_PRICE:
            field, trust = last[0], last[1]  # a variation names the old sum and the new
        if not field and _is_unclaimed(passage, lead, end, value):
            field, trust = _UNCLAIMED, PLACED
        done, last, count = end + used, (field, trust, in_words), count + 1
        if not field or passage.ticked is False or cues.is_displaced(passage, start, end):
            continue
        if re.search(r"(?:increased|reduced|varied) by $", lead):
            value = None
        if passage.item.leaf.paper is Paper.BUILDING_CONTRACT:
            field = {"total_price": "build_price", "total_deposit": "build_deposit"}.get(
                field, field
            )
        # Where there is a holding deposit for each of land and build, the land's is compared.
        is_second = field == "eoi_deposit" and "build" in passage.entry.label.ideas
        yield state(
            field, value, trust, passage, (start, end), Force.IMPLIED if is_second else None
        )


def _is_unclaimed(passage: Passage, lead: str, end: int, value: Decimal | None) -> bool:
    if value is None or value < _LEAST_UNLABELLED_PRICE or not passage.item.is_particular:
        return False
    trail = passage.text[end:].partition("\n")[0]
    after = [] if "$" in trail[:25] else trail.split()[:2]
    around = " ".join([*lead.rpartition("\n")[2].split()[-7:], *after])
    ideas = ideas_in(around) | (passage.entry.ideas if not passage.is_prose else frozenset())
    is_bare = not SUM.search(passage.text) and not passage.entry.label.text.endswith(("$", "($)"))
    others = {"aside", "finance", "broker", "balance", "deposit", "excluding", "elsewhere"}
    return not (ideas & others or is_bare or passage.is_conditional(end))


def _find_sums(passage: Passage) -> list[tuple[int, int, Decimal | None, bool]]:
    found = [(*match.span(), _amount(match[0]), False) for match in SUM.finditer(passage.text)]
    bare = _BARE_FIGURE.match(passage.text) if passage.is_first else None
    if bare and not (found and found[0][0] == 0):
        is_alone = re.match(r"\s*(?:$|\(|inc|plus|\+|\n)", passage.text[bare.end() :])
        if (is_alone or passage.entry.label.text.endswith("$")) and len(bare[1]) > 2:
            found.append((*bare.span(), _amount(bare[1]), False))
    for match in patterns.SUM_IN_WORDS.finditer(passage.text):
        found.append((*match.span(), _amount_in_words(match), True))
    return sorted(found, key=lambda each: each[0])


def _amount(text: str) -> Decimal | None:
    try:
        return parse_money(text)
    except ValueError:
        return None


def _amount_in_words(match: re.Match[str]) -> Decimal | None:
    dollars = patterns.number_in_words(match["words"])
    cents = patterns.number_in_words(match["cents"]) if match["cents"] else 0
    return None if dollars is None or cents is None else Decimal(dollars) + Decimal(cents) / 100


def _role(
    passage: Passage, lead: str, start: int, end: int, *, is_first: bool
) -> tuple[str | None, float, int]:
    """The field, how far to trust it, and how much of the following text was its label."""
    entry = passage.entry
    beside_label = is_first and passage.is_first
    if beside_label and entry.label.field:
        return (entry.label.field if entry.label.field in _FIELDS else None), 0.98, 0
    cue, used = _inline_cue(lead, passage.text[end:])
    words_before = len(lead.split())
    if beside_label and entry.labels and not passage.is_conditional(start):
        # The label governs what comes straight after it, whatever is said of when it is due.
        incidental = not cue.ideas & (_ROLES | {"eoi", "balance", "deposit", "aside", "loan"})
        is_part_paid = cue.ideas & {"paid"} and re.search("balance|rest|remain", passage.text[end:])
        if words_before <= 25 and not is_part_paid and (incidental or cue.distance > 2):
            if by_label := _by_labels(entry):
                return by_label[0], by_label[1] if words_before <= 4 else PLACED, 0
            if entry.ideas & _TELLING:
                return None, 0.0, 0
    if _BUYS_FOR.search(passage.text[:start]) and not cue.ideas & {"deposit", "aside", "elsewhere"}:
        is_part = used and cue.ideas & {"land", "build"}
        if not is_part and not passage.is_conditional(start):
            return "total_price", WORDED, 0
    if not cue:
        return None, 0.0, 0
    if beside_label and not entry.is_prose and entry.label.ideas & {"aside", "loan", "elsewhere"}:
        return None, 0.0, 0
    is_about_deposit = (
        "deposit" in f"{entry.label.text} {entry.heading.text} {entry.value.text}".lower()
    )
    if (cue.ideas == {"lot"} and cue.distance) or (
        cue.ideas == {"paid"} and not is_about_deposit and not passage.in_eoi
    ):
        return None, 0.0, 0
    ideas = cue.ideas | _borrowed(cue.ideas, entry, passage.text[:start])
    trust = cues.trust_in_cue(cue, passage, start)
    is_item = (entry.labels or used) and passage.item.zone is Zone.PARTICULARS
    if (
        passage.is_prose
        and not (passage.in_eoi or is_item)
        and not (ideas | entry.ideas) & {"price", "deposit", "total"}
    ):
        trust = HINT
    return _field(ideas), trust, used


def _inline_cue(lead: str, trail: str) -> tuple[Cue, int]:
    before, after = cues.cue_before(lead, _TELLING), cues.cue_after(trail, _TELLING)
    if not after or after.ideas <= {"gst", "settlement", "finance"}:
        return before, 0
    labels_next_sum = re.match(r"[ :]*(?:of |is )?(?:\$|AUD)", trail[after.end :])
    if labels_next_sum and (
        " of " in labels_next_sum[0] or not re.match(r" (?:is )?(?:for|as|in|to|on) ", trail)
    ):
        return before, 0
    is_near = before and before.distance <= 1 and not after.ideas & {"deposit", "eoi"}
    kept = (
        before.ideas & {"deposit", "eoi", "balance", "aside", "loan", "price"} if is_near else set()
    )
    return Cue(after.ideas | kept), after.end


def _borrowed(ideas: Ideas, entry: Entry, earlier: str) -> Ideas:
    """ "Balance" and "total" are of the deposit, where that is the subject."""
    if ideas & {"price", "package", "offer"}:
        return frozenset()
    subject = entry.ideas if entry.ideas & _TELLING else entry.heading.ideas
    in_sentence = "deposit" in f"{earlier} {entry.value.text[:40]}".lower() and ideas & {
        "balance",
        "paid",
    }
    return frozenset({"deposit"} if in_sentence or _is_about_deposit(subject) else ())


def _is_about_deposit(ideas: Ideas) -> bool:
    return "deposit" in ideas and "price" not in ideas


def _by_labels(entry: Entry) -> tuple[str, float] | None:
    own, heading = entry.label.ideas, entry.heading.ideas
    ideas = own
    for outer in entry.labels[1:]:
        if not outer.parties and len(outer.ideas) <= 2:
            ideas |= outer.ideas - ({"price"} if "deposit" in own or "eoi" in own else set())
    if not ideas & _TELLING:
        if entry.label.unknown or not ideas & {"amount", "due"}:
            return None
        if any(re.match("received", each.label.text, re.IGNORECASE) for each in entry.scopes[:1]):
            return "eoi_deposit", PLACED  # the sum on a receipt
        nearest = next((scope.label.ideas for scope in entry.scopes), frozenset())
        return (field, PLACED) if (field := _field(ideas | nearest)) else None
    if ideas <= {"total", "balance", "amount", "paid", "due", "fee", "land", "build"}:
        if _is_about_deposit(heading):
            ideas |= {"deposit"}
    if heading & {"finance", "elsewhere"} and not heading & _ROLES and ideas <= {"total", "amount"}:
        return None
    if "builder" in ideas and "deposit" not in ideas:
        ideas |= {"build"}
    if ideas & {"eoi", "balance"} and "deposit" in ideas:
        ideas -= {"settlement", "finance", "aside"} - own.intersection({"aside"})
    field = _field(ideas)
    is_loose = entry.label.unknown > 1 and not ideas & {"price", "deposit", "eoi", "total", "offer"}
    return (field, HINT if is_loose else cues.trust_in_label(entry.label)) if field else None


def _field(ideas: Ideas) -> str | None:
    if "balance" in ideas and not ideas & {"deposit", "price", "settlement"}:
        return (
            None
            if ideas & {"finance", "aside", "entity", "outsider", "broker"}
            else "balance_deposit"
        )
    if ideas & {"deposit", "eoi"} or ("paid" in ideas and not ideas & {"price"}):
        return cues.best_field(ideas, DEPOSITS, _DEPOSIT_VETOES)
    return cues.best_field(ideas, PRICES, _VETOES)
