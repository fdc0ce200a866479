"""What a firm may tune."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from comparisons.fields import kinds
from comparisons.fields.catalogue import FIELDS, Severity, field_for
from comparisons.fields.kinds import Value


@dataclass(frozen=True)
class Rules:
    """Fields are named without a purchaser's number."""

    severities: Mapping[str, Severity] = field(default_factory=dict)
    """Departures from the catalogue's severities."""
    required: frozenset[str] = frozenset(field.name for field in FIELDS if field.required)
    min_confidence: float = 0.8
    high_limit: int = 3
    """This many HIGH mismatches suggest the wrong EOI, so a person looks."""
    labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The firm's own labels, which add to the catalogue's."""
    ignore_email_case: bool = False

    def severity(self, name: str) -> Severity:
        declared = field_for(name)
        return Severity(self.severities.get(declared.name, declared.severity))

    def requires(self, name: str) -> bool:
        return field_for(name).name in self.required

    def same(self, name: str, first: Value, second: Value) -> bool:
        kind = field_for(name).kind
        if kind is kinds.EMAIL and self.ignore_email_case:
            return str(first).lower() == str(second).lower()
        return kind.same(first, second)

    def to_dict(self) -> dict[str, Any]:
        # Every severity is written out, so that a stored audit outlasts a change of default.
        return {
            "severities": {field.name: self.severity(field.name).value for field in FIELDS},
            "required": sorted(self.required),
            "min_confidence": self.min_confidence,
            "high_limit": self.high_limit,
            "labels": {name: list(labels) for name, labels in self.labels.items()},
            "ignore_email_case": self.ignore_email_case,
        }

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Rules":
        return cls(
            severities={name: Severity(level) for name, level in stored["severities"].items()},
            required=frozenset(stored["required"]),
            min_confidence=stored["min_confidence"],
            high_limit=stored["high_limit"],
            labels={name: tuple(labels) for name, labels in stored["labels"].items()},
            ignore_email_case=stored["ignore_email_case"],
        )


DEFAULT_RULES = Rules()
