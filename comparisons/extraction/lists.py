"""Telling the deal's own lot and price from lists of other people's."""

from collections import Counter
from collections.abc import Sequence

from comparisons.extraction.passages import Leaf, Zone
from comparisons.extraction.statements import Force, Statement

_LISTED = ("lot_number", "plan_number", "property_address", "total_price", "land_price")
_TERMS = ("total_price", "total_deposit", "settlement", "finance", "purchaser_last_name")


def without_lists(statements: Sequence[Statement]) -> list[Statement]:
    """Drops a field's values where they come several at a time, if it is also stated singly."""
    main = _main_page(statements)
    listed: set[Statement] = set()
    for field in _LISTED:
        own = [each for each in statements if each.field == field and each.force > Force.PASSING]
        several = {each for each in own if _is_one_of_several(each, own, main)}
        if len(several) < len(own):
            listed |= several
    return [each for each in statements if each not in listed]


def _main_page(statements: Sequence[Statement]) -> Leaf | None:
    terms = {
        (each.item.leaf, term)
        for each in statements
        for term in _TERMS
        if each.field.startswith(term) and each.force > Force.PASSING
    }
    counts = Counter(leaf for leaf, _ in terms)
    first_seen = dict.fromkeys(each.item.leaf for each in statements)
    return max(first_seen, key=counts.__getitem__, default=None)


def _is_one_of_several(statement: Statement, own: list[Statement], main: Leaf | None) -> bool:
    if statement.force is Force.OVERRIDING:
        return False
    item = statement.item
    others = [each.item for each in own if each.value != statement.value]
    beside = [each for each in others if each.leaf is item.leaf and each.zone is item.zone]
    if "\n" not in item.entry.value.text:
        beside = [each for each in beside if each is not item]
    is_column = item.entry.value.text.count("\n") > 1 and item.entry.value.text[:1].isdigit()
    shares_header = any(
        label is theirs
        for each in beside
        if each is not item
        for label in item.entry.labels
        for theirs in each.entry.labels
    )
    # A cover that names two lots is a fault. A later page that does is a schedule.
    is_later = item.zone is Zone.SPECIAL or (item.leaf is not main and item.leaf.number != 1)
    is_schedule = bool(beside) and is_later
    return is_schedule or shares_header or (is_column and statement.field == "lot_number")
