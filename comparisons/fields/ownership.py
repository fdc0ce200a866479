"""Whether each purchaser holds the same share, whatever order the documents list them in."""

from collections.abc import Iterator
from dataclasses import replace

from comparisons.fields.deal import Deal
from comparisons.fields.results import Finding, Note, Row
from comparisons.fields.shares import IN_COMMON, JOINT, same_shares, show_shares


def compare_shares(deal: Deal, row: Row, wanted: str, printed: str) -> Iterator[Finding]:
    found = _in_eoi_order(deal, printed)
    reordered = None
    if found != printed:
        reordered = (
            f"The contract lists the purchasers in another order, so its {printed} is {found}."
        )
    if JOINT not in (wanted, found) and wanted != found:
        if IN_COMMON in (wanted, found):
            side = "contract" if wanted == IN_COMMON else "EOI"
            note = f"Both documents say tenants in common, but only the {side} gives the shares."
            yield Note(row.field, note, is_unchecked=True)
            return
        if not deal.same_purchasers:
            note = "Shares were not compared, because the purchasers differ."
            yield Note(row.field, note, is_unchecked=True)
            return
    if not same_shares(wanted, found):
        request = f"{row.title} from {_by_name(deal, found)} to {_by_name(deal, wanted)}"
        yield replace(row.mismatch(reordered), contract_value=found, request=request)
    elif reordered:
        yield Note(row.field, reordered)


def _in_eoi_order(deal: Deal, split: str) -> str:
    shares = split.split("/")
    numbers = [pair.contract.number for pair in deal.pairs if pair.contract and pair.name]
    if len(numbers) != len(shares):
        return split
    return "/".join(shares[sorted(numbers).index(number)] for number in numbers)


def _by_name(deal: Deal, split: str) -> str:
    """A bare "90/10" could be put right the wrong way round."""
    names = [pair.name for pair in deal.pairs if pair.eoi and pair.name]
    if "/" not in split or len(names) != len(split.split("/")):
        return show_shares(split)
    return f"{split} ({' / '.join(names)})"
