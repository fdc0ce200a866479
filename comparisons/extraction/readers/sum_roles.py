"""Which price or deposit a sum is, going by its label and the words around it."""

import re
from typing import NamedTuple

from comparisons.extraction import cues
from comparisons.extraction.cues import Cue, Ideas
from comparisons.extraction.layout.entries import Entry
from comparisons.extraction.passages import Passage, Zone
from comparisons.extraction.readers.sums import Sum
from comparisons.extraction.statements import HINT, LABELLED, PLACED, WORDED

# Where two labels fit equally well, the earlier field wins.
DEPOSITS = ("build_deposit", "balance_deposit", "eoi_deposit", "total_deposit")
PRICES = ("land_price", "build_price", "total_price")

_VETOES = frozenset(
    {"aside", "finance", "broker", "balance", "deposit", "eoi", "excluding", "elsewhere", "gst"}
    | {"fee", "paid", "settlement", "approval", "timing", "nominee", "solicitor", "agent"}
)
_DEPOSIT_VETOES = _VETOES - {"deposit", "eoi", "fee", "paid", "approval", "timing", "agent"}
_PRICE_IDEAS = frozenset({"price", "total", "offer", "package", "land", "build", "lot"})
_TELLING = _PRICE_IDEAS | (_VETOES - {"solicitor", "agent"})
_RIVALS_LABEL = _PRICE_IDEAS | {"eoi", "balance", "deposit", "aside", "loan"}
_NEEDS_HEADING = frozenset({"total", "balance", "amount", "paid", "due", "fee", "land", "build"})

# In words, from a label to its sum.
_BESIDE_LABEL = 4
_REACH_OF_LABEL = 25

_BUYS_FOR = re.compile(r"\b(?:to|will) (?:buy|purchase|sell)\b[^$]*\bfor $", re.IGNORECASE)
_NEXT_SUM = re.compile(r"[ :]*(?:of |is )?(?:\$|AUD)")
_POINTS_BACK = re.compile(r" (?:is )?(?:for|as|in|to|on) ")


class Role(NamedTuple):
    field: str | None
    trust: float
    used: int = 0
    """How many characters after the sum were its label."""


_NO_ROLE = Role(None, 0.0)


def role_of(found: Sum, passage: Passage, lead: str, *, is_first: bool) -> Role:
    """`lead` is the text since the sum before, or since the passage began."""
    entry = passage.entry
    beside_label = is_first and passage.is_first
    if beside_label and (field := entry.label.field):
        return Role(field if field in DEPOSITS + PRICES else None, LABELLED)
    cue, used = _inline_cue(lead, passage.text[found.end :])
    if beside_label and _label_governs(found, passage, lead, cue):
        role = _by_labels(entry)
        if role.field:
            return role if len(lead.split()) <= _BESIDE_LABEL else Role(role.field, PLACED)
        if entry.ideas & _TELLING:
            return _NO_ROLE
    if _is_bought_for(found, passage, cue, used):
        return Role("total_price", WORDED)
    if beside_label and not entry.is_prose and entry.label.ideas & {"aside", "loan", "elsewhere"}:
        return _NO_ROLE
    return _by_cue(found, passage, cue, used)


def _inline_cue(lead: str, trail: str) -> tuple[Cue, int]:
    """What the sentence calls the sum, and how much of the trail it takes to say so."""
    before, after = cues.cue_before(lead, _TELLING), cues.cue_after(trail, _TELLING)
    if after.ideas <= {"gst", "settlement", "finance"} or _labels_next_sum(after, trail):
        return before, 0
    ideas = after.ideas
    if before.distance <= 1 and not after.ideas & {"deposit", "eoi"}:
        ideas |= before.ideas & {"deposit", "eoi", "balance", "aside", "loan", "price"}
    return Cue(ideas), after.end


def _labels_next_sum(cue: Cue, trail: str) -> bool:
    link = _NEXT_SUM.match(trail, cue.end)
    return link is not None and (" of " in link[0] or not _POINTS_BACK.match(trail))


def _label_governs(found: Sum, passage: Passage, lead: str, cue: Cue) -> bool:
    """A label governs what comes straight after it, whatever is said of when it is due."""
    if not passage.entry.labels or passage.is_conditional(found.start):
        return False
    is_part_paid = "paid" in cue.ideas and re.search(
        "balance|rest|remain", passage.text[found.end :]
    )
    if is_part_paid or len(lead.split()) > _REACH_OF_LABEL:
        return False
    return not cue.ideas & _RIVALS_LABEL or cue.distance > 2


def _is_bought_for(found: Sum, passage: Passage, cue: Cue, used: int) -> bool:
    """As in "offers to buy Lot 5 for $600,000"."""
    is_part = used and cue.ideas & {"land", "build"}
    if is_part or cue.ideas & {"deposit", "aside", "elsewhere"}:
        return False
    earlier = passage.text[: found.start]
    return bool(_BUYS_FOR.search(earlier)) and not passage.is_conditional(found.start)


def _by_cue(found: Sum, passage: Passage, cue: Cue, used: int) -> Role:
    if not cue or _says_too_little(cue, passage):
        return _NO_ROLE
    entry, ideas = passage.entry, cue.ideas
    if _is_of_deposit(ideas, entry, passage.text[: found.start]):
        ideas |= {"deposit"}
    is_item = (entry.labels or used) and passage.item.zone is Zone.PARTICULARS
    is_named = (ideas | entry.ideas) & {"price", "deposit", "total"}
    if passage.is_prose and not (passage.in_eoi or is_item or is_named):
        return Role(_field(ideas), HINT, used)
    return Role(_field(ideas), cues.trust_in_cue(cue, passage, found.start), used)


def _says_too_little(cue: Cue, passage: Passage) -> bool:
    if cue.ideas == {"lot"}:
        return cue.distance > 0
    if cue.ideas == {"paid"} and not passage.in_eoi:
        entry = passage.entry
        context = f"{entry.label.text} {entry.heading.text} {entry.value.text}"
        return "deposit" not in context.lower()
    return False


def _is_of_deposit(ideas: Ideas, entry: Entry, earlier: str) -> bool:
    """A "balance" or a "total" is of the deposit, where that is the subject."""
    if ideas & {"price", "package", "offer"}:
        return False
    if ideas & {"balance", "paid"} and "deposit" in f"{earlier} {entry.value.text[:40]}".lower():
        return True
    return _is_about_deposit(entry.ideas if entry.ideas & _TELLING else entry.heading.ideas)


def _is_about_deposit(ideas: Ideas) -> bool:
    return "deposit" in ideas and "price" not in ideas


def _by_labels(entry: Entry) -> Role:
    ideas, heading = _with_headers(entry), entry.heading.ideas
    if not ideas & _TELLING:
        return _by_scope(entry, ideas)
    if ideas <= _NEEDS_HEADING and _is_about_deposit(heading):
        ideas |= {"deposit"}
    is_other_subject = heading & {"finance", "elsewhere"} and not heading & _PRICE_IDEAS
    if is_other_subject and ideas <= {"total", "amount"}:
        return _NO_ROLE
    if "builder" in ideas and "deposit" not in ideas:
        ideas |= {"build"}
    if ideas & {"eoi", "balance"} and "deposit" in ideas:
        ideas -= {"settlement", "finance"}  # when it falls due
        if "aside" not in entry.label.ideas:
            ideas -= {"aside"}
    is_loose = entry.label.unknown > 1 and not ideas & {"price", "deposit", "eoi", "total", "offer"}
    return Role(_field(ideas), HINT if is_loose else cues.trust_in_label(entry.label))


def _with_headers(entry: Entry) -> Ideas:
    """The ideas of the label, and of any short row or column header."""
    ideas = entry.label.ideas
    ignored = {"price"} if ideas & {"deposit", "eoi"} else set()
    for header in entry.labels[1:]:
        if not header.parties and len(header.ideas) <= 2:
            ideas |= header.ideas - ignored
    return ideas


def _by_scope(entry: Entry, ideas: Ideas) -> Role:
    """A bare "Amount" is the amount of whatever stands above it."""
    if entry.label.unknown or not ideas & {"amount", "due"}:
        return _NO_ROLE
    if entry.scopes:
        above = entry.scopes[0].label
        if re.match("received", above.text, re.IGNORECASE):
            return Role("eoi_deposit", PLACED)  # the sum on a receipt
        ideas |= above.ideas
    return Role(_field(ideas), PLACED)


def _field(ideas: Ideas) -> str | None:
    if "balance" in ideas and not ideas & {"deposit", "price", "settlement"}:
        is_of_other = ideas & {"finance", "aside", "entity", "outsider", "broker"}
        return None if is_of_other else "balance_deposit"
    if ideas & {"deposit", "eoi"} or ("paid" in ideas and "price" not in ideas):
        return cues.best_field(ideas, DEPOSITS, _DEPOSIT_VETOES)
    return cues.best_field(ideas, PRICES, _VETOES)
