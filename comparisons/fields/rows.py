"""Setting two documents' readings side by side."""

from collections.abc import Iterator

from comparisons.fields.catalogue import FIELDS
from comparisons.fields.instructions import NAME_FIELDS
from comparisons.fields.purchasers import Pair, purchasers_in
from comparisons.fields.readings import Particulars
from comparisons.fields.results import Row
from comparisons.fields.rules import Rules


def side_by_side(
    eoi: Particulars, contract: Particulars, pairs: list[Pair], rules: Rules
) -> list[Row]:
    """A row for each field that either document states or the rules require."""
    rows: list[Row] = []
    for field in FIELDS:
        if field.name == NAME_FIELDS[0]:
            rows += _purchaser_rows(eoi, contract, pairs, rules)
        elif not field.per_purchaser:
            name = field.name
            wanted, found = eoi.readings.get(name), contract.readings.get(name)
            rows.append(Row(name, rules.severity(name), name, name, wanted, found))
    return [row for row in rows if row.eoi or row.contract or rules.requires(row.field)]


def _purchaser_rows(
    eoi: Particulars, contract: Particulars, pairs: list[Pair], rules: Rules
) -> Iterator[Row]:
    # Someone missing from the contract gets a number that a correction can safely use.
    spare = max((each.number for each in purchasers_in(contract)), default=0)
    for pair in pairs or [Pair(1, None, None)]:
        spare += pair.contract is None
        number = pair.contract.number if pair.contract else spare
        for field in (field for field in FIELDS if field.per_purchaser):
            name, contract_name = f"{field.name}_{pair.number}", f"{field.name}_{number}"
            yield Row(
                name,
                rules.severity(name),
                name,
                contract_name,
                eoi.readings.get(name) if pair.eoi else None,
                contract.readings.get(contract_name),
                pair.name or None,
            )
