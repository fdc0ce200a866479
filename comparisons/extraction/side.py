"""Reading all the files on one side of a deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from comparisons.documents import Document
from comparisons.extraction import safety_net
from comparisons.extraction.labels import Glossary
from comparisons.extraction.linking import Cast, link
from comparisons.extraction.lists import without_lists
from comparisons.extraction.mentions import Mention, find_mentions
from comparisons.extraction.pages import read_pages
from comparisons.extraction.papers import identify
from comparisons.extraction.passages import Item
from comparisons.extraction.readers.finance import read_finance
from comparisons.extraction.readers.land import read_land
from comparisons.extraction.readers.money import DEPOSITS, read_money
from comparisons.extraction.readers.other_parties import read_solicitor, read_vendor
from comparisons.extraction.readers.purchasers import read_purchasers
from comparisons.extraction.readers.tax_and_nominee import read_gst, read_nominee
from comparisons.extraction.readers.timing import read_timing
from comparisons.extraction.statements import PLACED, UNSURE, WORDED, Force, Statement, state
from comparisons.extraction.weighing import in_conflict, weigh
from comparisons.fields import Paper, Particulars, Reading, Rules, Side

_CONTRACTS = (Paper.CONTRACT, Paper.BUILDING_CONTRACT)
_IN_BUILDING_CONTRACT = ("purchaser_", "lot_", "plan_", "property_", "finance_", "build_")
_LARGEST_DEPOSIT = Decimal("0.5")
"""As a share of the price. A larger "balance" is the balance of the price."""


@dataclass(frozen=True)
class SideReading:
    particulars: Particulars
    hints: dict[str, Reading]
    """Values met only in passing, for fields that have no reading."""


class SideReader:
    """Lays the files out once. They can then be read again, knowing who the parties are."""

    def __init__(self, documents: Sequence[Document], side: Side, rules: Rules) -> None:
        self._documents, self._rules = documents, rules
        self._papers = {each.name: identify(each) for each in documents if each.values is None}
        self._has_contract = side is Side.CONTRACT and any(
            each in _CONTRACTS for each in self._papers.values()
        )
        self._items: list[Item] = []
        self._unread: list[str] = []
        self._notes = [f"{each.name}: {note}" for each in documents for note in each.notes]
        emails = {each.container for each in documents}
        for document in documents:
            paper = self._papers.get(document.name)
            if paper is None:
                continue
            if self._has_contract and (paper is Paper.EOI or document.name in emails):
                self._notes.append(f"{document.name} is no part of the contract, so was not used.")
                continue
            contents = read_pages(document, read_as(paper, side), Glossary(rules.labels))
            self._items += contents.items
            self._unread += contents.unread
        self._terms = list(terms_in(self._items))
        self._mentions = list(find_mentions(self._items))

    def read(self, cast: Cast) -> SideReading:
        statements = list(
            _checked(self._items, [*self._terms, *_parties(self._items, self._mentions, cast)])
        )
        all_read = self._has_contract and not self._unread
        readings = _readings(self._items, statements, self._rules, all_read=all_read)
        notes = list(self._notes)
        for document in self._documents:
            if document.values is not None:
                given = Particulars.from_values(document.values, document.name)
                readings = _merged(readings, dict(given.readings), self._rules)
                notes += given.notes
        stated = readings.keys() | ({"total_price"} if "build_price" in readings else set())
        passing = (each for each in statements if each.force is Force.PASSING)
        hints = weigh((each for each in passing if each.field not in stated), self._rules)
        found = Particulars(readings, self._papers, tuple(self._unread), tuple(notes))
        return SideReading(found, hints)


def read_as(paper: Paper, side: Side) -> Paper:
    """A file that does not say what it is, is read as what it was given as."""
    if paper is not Paper.OTHER:
        return paper
    return Paper.EOI if side is Side.EOI else Paper.CONTRACT


def statements_in(items: Sequence[Item]) -> Iterator[Statement]:
    return _checked(items, [*terms_in(items), *_parties(items, list(find_mentions(items)), Cast())])


def terms_in(items: Sequence[Item]) -> Iterator[Statement]:
    for reader in (read_land, read_money, read_finance, read_timing, read_gst, read_nominee):
        yield from reader(items)


def _parties(items: Sequence[Item], mentions: Sequence[Mention], cast: Cast) -> Iterator[Statement]:
    linked = link(mentions, cast)
    yield from read_purchasers(items, linked)
    yield from read_solicitor(linked)
    yield from read_vendor(linked)


def _checked(items: Sequence[Item], found: list[Statement]) -> Iterator[Statement]:
    found = without_lists(found)
    found += [*safety_net.unread_labels(items, found), *safety_net.unread_changes(items, found)]
    for statement in found:
        is_building = statement.item.leaf.paper is Paper.BUILDING_CONTRACT
        if not is_building or statement.field.startswith(_IN_BUILDING_CONTRACT):
            yield safety_net.under_ink(statement)


def _readings(
    items: Sequence[Item], statements: list[Statement], rules: Rules, *, all_read: bool
) -> dict[str, Reading]:
    """Land and building contracts are weighed apart, so that neither hides the other's fault."""
    largest = max(
        (each.value for each in statements if each.field.endswith("price") and each.value),
        default=None,
    )
    papers: list[dict[str, Reading]] = []
    for is_building in (False, True):
        own = [
            each for each in items if (each.leaf.paper is Paper.BUILDING_CONTRACT) is is_building
        ]
        said = [
            each
            for each in statements
            if (each.item.leaf.paper is Paper.BUILDING_CONTRACT) is is_building
            and each.force is not Force.PASSING
            and not _is_too_large(each, largest)
        ]
        readings = _one_settlement(weigh(said, rules), said)
        has_period = readings.keys() & {"finance_days", "finance_date"}
        if own and (all_read or has_period) and "finance_terms" not in readings:
            readings["finance_terms"] = _silence_on_finance(own, readings)
        papers.append(_without_idle_terms(readings))
    land, building = papers
    if building and "total_price" in land and "build_price" not in land:
        price = land.pop("total_price")
        land.setdefault("land_price", price)
    return _land_alone(_merged(land, building, rules), has_building=bool(building))


def _is_too_large(statement: Statement, price: object) -> bool:
    value = statement.value
    both = isinstance(value, Decimal) and isinstance(price, Decimal)
    return bool(both and statement.field in DEPOSITS and value > price * _LARGEST_DEPOSIT)  # type: ignore[operator]


def _one_settlement(readings: dict[str, Reading], said: list[Statement]) -> dict[str, Reading]:
    """A date displaces a period of no more force, and a period a date of less."""
    for term in ("settlement", "finance"):
        date, days = f"{term}_date", f"{term}_days"
        if date in readings and days in readings:
            force = {name: max(s.force for s in said if s.field == name) for name in (date, days)}
            if force[days] > force[date]:
                del readings[date]
            elif force[date] > force[days]:
                del readings[days]
    return readings


def _silence_on_finance(items: list[Item], readings: dict[str, Reading]) -> Reading:
    for name in ("finance_days", "finance_date"):
        if name in readings:
            return replace(
                readings[name],
                value=True,
                confidence=min(readings[name].confidence, PLACED),
                unit=None,
                event=None,
                rivals=(),
            )
    if passage := safety_net.finance_in_passing(items):
        return state("finance_terms", False, UNSURE, passage).reading()
    return Reading(False, WORDED, "No finance condition on any page.", items[0].leaf.file)


def _without_idle_terms(readings: dict[str, Reading]) -> dict[str, Reading]:
    """A finance period means nothing once there is no finance condition."""
    terms = readings.get("finance_terms")
    if terms and terms.value is False and not terms.doubt:
        return {
            name: each
            for name, each in readings.items()
            if name not in ("finance_days", "finance_date")
        }
    return readings


def _merged(
    first: dict[str, Reading], second: dict[str, Reading], rules: Rules
) -> dict[str, Reading]:
    merged = second | first
    for name in first.keys() & second.keys():
        a, b = first[name], second[name]
        if a.value is None or b.value is None or not rules.same(name, a.value, b.value):
            merged[name] = in_conflict(name, a, [b])
        elif b.doubt and not a.doubt:
            merged[name] = b
    return merged


def _land_alone(readings: dict[str, Reading], *, has_building: bool) -> dict[str, Reading]:
    """With no house, the price of the land is the price."""
    land, total = readings.get("land_price"), readings.get("total_price")
    if land and not has_building and "build_price" not in readings:
        if total is None or total.value == land.value:
            readings.setdefault("total_price", readings.pop("land_price"))
    return readings
