"""What people have decided about an audit. It sits beside the readings, never over them."""

from dataclasses import dataclass, replace

from comparisons.fields.kinds import Value
from comparisons.fields.readings import Particulars, Reading, Side


@dataclass(frozen=True)
class Correction:
    """A person's reading of a field. Confirming is correcting to the same value."""

    side: Side | str
    field: str
    value: Value | None
    """None says that the document does not state the field."""


@dataclass(frozen=True)
class Decisions:
    corrections: tuple[Correction, ...] = ()
    """Oldest first: a later correction of a field replaces an earlier one."""
    acknowledged: frozenset[str] = frozenset()
    """Keys of review reasons."""
    accepted: frozenset[str] = frozenset()
    """Keys of mismatches."""

    def corrected(self, side: Side, particulars: Particulars) -> Particulars:
        for correction in self.corrections:
            if correction.side == side:
                read = particulars.readings.get(correction.field, Reading(None))
                particulars = particulars.with_reading(
                    correction.field, _settled(read, correction.value)
                )
        return particulars

    def has_checked(self, side: Side, field: str) -> bool:
        return any(each.side == side and each.field == field for each in self.corrections)


def _settled(read: Reading, value: Value | None) -> Reading | None:
    if value is None:
        return None
    # Choosing a rival moves the highlight to where that rival was read.
    chosen = next((each for each in (read, *read.rivals) if each.value == value), read)
    return replace(chosen, value=value, confidence=1.0, rivals=(), doubt=None, is_unconfirmed=False)


NO_DECISIONS = Decisions()
