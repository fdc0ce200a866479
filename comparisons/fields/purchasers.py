"""Pairing the purchasers in two documents by likeness, whatever order they are printed in."""

from dataclasses import dataclass
from itertools import count, product

from rapidfuzz import fuzz

from comparisons.fields import kinds
from comparisons.fields.catalogue import split_name
from comparisons.fields.names import fold
from comparisons.fields.readings import Particulars

# Two people with one of their two names in common reach this; strangers do not.
_ALIKE = 0.8


@dataclass(frozen=True)
class Purchaser:
    """A person or, with no name, the contact details of a purchasing entity."""

    number: int
    first: str
    last: str
    email: str
    mobile: str

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}".strip()


@dataclass(frozen=True)
class Pair:
    number: int
    """Their position in the EOI, or the next free number for one who is only in the contract."""
    eoi: Purchaser | None
    contract: Purchaser | None

    @property
    def name(self) -> str:
        return next((each.name for each in (self.eoi, self.contract) if each and each.name), "")

    def agreeing_names(self) -> set[str]:
        """Where given names end is often a guess, so the names are also compared as one run."""
        if not (self.eoi and self.contract):
            return set()
        wanted, found = fold(self.eoi.name).split(), fold(self.contract.name).split()
        if wanted == found:
            return {"purchaser_first_name", "purchaser_last_name"}
        surnames = (fold(each.last).split() for each in (self.eoi, self.contract))
        longest = max(surnames, key=len)
        if longest and wanted[-len(longest) :] == found[-len(longest) :] == longest:
            return {"purchaser_last_name"}
        return set()


def purchasers_in(particulars: Particulars) -> list[Purchaser]:
    numbers = {number for name in particulars.readings if (number := split_name(name)[1])}
    details = ("first_name", "last_name", "email", "mobile")
    return [
        Purchaser(n, *(particulars.value(f"purchaser_{each}_{n}") or "" for each in details))
        for n in sorted(numbers)
    ]


def pair_purchasers(eoi: Particulars, contract: Particulars) -> list[Pair]:
    wanted, found = purchasers_in(eoi), purchasers_in(contract)
    partners: dict[Purchaser, Purchaser] = {}
    # Names break ties, so that the order of printing cannot.
    ranked = sorted(
        ((_likeness(a, b), a, b) for a, b in product(wanted, found)),
        key=lambda each: (-each[0], fold(each[1].name), fold(each[2].name)),
    )
    for likeness, a, b in ranked:
        if likeness >= _ALIKE and a not in partners and b not in partners.values():
            partners[a] = b
    added = [b for b in found if b not in partners.values()]
    # An entity's contact details hold number 1 without being a purchaser.
    taken = {a.number for a in wanted if a.name or a in partners}
    free = (number for number in count(1) if number not in taken)
    pairs = {a.number: Pair(a.number, a, partners.get(a)) for a in wanted}
    pairs |= {number: Pair(number, None, b) for b, number in zip(added, free, strict=False)}
    return [pairs[number] for number in sorted(pairs)]


def _likeness(a: Purchaser, b: Purchaser) -> float:
    same_email = bool(a.email) and a.email.lower() == b.email.lower()
    same_mobile = bool(a.mobile and b.mobile) and kinds.PHONE.same(a.mobile, b.mobile)
    contact = 0.4 * same_email + 0.4 * same_mobile
    if not (a.name and b.name):
        return contact + (0 if a.name or b.name else _ALIKE)
    whole = fuzz.token_sort_ratio(fold(a.name), fold(b.name)) / 100
    first = fuzz.token_set_ratio(fold(a.first), fold(b.first)) / 100
    last = fuzz.ratio(fold(a.last), fold(b.last)) / 100
    names = sum(score for score in (whole, first, last) if score >= _ALIKE)
    # Couples share addresses and phones, so contact details never outweigh an exact name.
    return names + contact + (fold(a.name) == fold(b.name))
