"""The wording of one item in an amendment request."""

from comparisons.fields.catalogue import show, split_name, title_of
from comparisons.fields.kinds import Value

NAME_FIELDS = ("purchaser_first_name", "purchaser_last_name")


def instruction_for(
    field: str, wanted: Value | None, found: Value | None, person: str | None
) -> str:
    """Completes "Request vendor to correct: ...", asking only for what the EOI says."""
    base, number = split_name(field)
    title = f"purchaser {title_of(base)}" if number else title_of(field)
    if base in NAME_FIELDS and person and wanted is None:
        return f"purchasers by removing {person}, who is not in the EOI"
    if base in NAME_FIELDS and person and found is None:
        return f"purchasers by adding {person}"
    if wanted is None:
        return f"{title} by removing {_quoted(field, found)}, which is not in the EOI"
    whose = f" for {person}" if person else ""
    if found is None:
        return f"{title} by adding {_quoted(field, wanted)}{whose}"
    return f"{title} from {_quoted(field, found)} to {_quoted(field, wanted)}{whose}"


def _quoted(field: str, value: Value | None) -> str:
    return f"'{show(field, value)}'" if isinstance(value, bool) else show(field, value)
