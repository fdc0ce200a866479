"""What a comparison finds."""

import dataclasses
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from comparisons.fields.catalogue import Severity, title_of, to_json
from comparisons.fields.instructions import instruction_for
from comparisons.fields.readings import Reading, Side


def _fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Mismatch:
    """Two are equal if their first four attributes are. The rest is wording."""

    field: str
    eoi_value: Any
    contract_value: Any
    severity: Severity | str
    person: str | None = dataclasses.field(default=None, compare=False)
    """The purchaser whom the field belongs to."""
    warning: str | None = dataclasses.field(default=None, compare=False)
    request: str | None = dataclasses.field(default=None, compare=False)
    """The wording to use, where the two values alone would mislead."""

    @property
    def title(self) -> str:
        return title_of(self.field)

    @property
    def instruction(self) -> str:
        """The item in an amendment request."""
        plain = instruction_for(self.field, self.eoi_value, self.contract_value, self.person)
        return self.request or plain

    @property
    def key(self) -> str:
        """Stays the same for as long as both values do."""
        return _fingerprint(self.field, to_json(self.eoi_value), to_json(self.contract_value))

    def to_dict(self) -> dict[str, Any]:
        return {
            "field": self.field,
            "eoi_value": to_json(self.eoi_value),
            "contract_value": to_json(self.contract_value),
            "severity": str(self.severity),
        } | ({"warning": self.warning} if self.warning else {})


@dataclass(frozen=True)
class ReviewReason:
    field: str | None
    reason: str
    sides: tuple[Side, ...] = ()
    """Whose value a person should confirm or correct."""
    acknowledgeable: bool = True
    """False where only a value settles the question."""
    cause: str = ""
    """What raised it, where the sentence alone does not say."""

    @property
    def key(self) -> str:
        """An acknowledgement holds until this changes."""
        return _fingerprint(self.field, self.reason, self.cause)

    def to_dict(self) -> dict[str, Any]:
        return {"field": self.field, "reason": self.reason}


@dataclass(frozen=True)
class Note:
    field: str | None
    note: str
    restates_row: bool = False
    """Says no more than the field's row shows."""
    is_unchecked: bool = False
    """Both documents state the field, yet it was not compared."""

    def to_dict(self) -> dict[str, Any]:
        return {"field": self.field, "note": self.note}


Finding = Mismatch | ReviewReason | Note


class Status(StrEnum):
    MATCH = "match"
    MISMATCH = "mismatch"
    ACCEPTED = "accepted"
    UNSURE = "unsure"
    NOT_CHECKED = "not checked"


@dataclass(frozen=True)
class Row:
    """One field, as each document gives it. A purchaser's number may differ between them."""

    field: str
    severity: Severity
    eoi_field: str
    contract_field: str
    eoi: Reading | None
    contract: Reading | None
    person: str | None = None
    status: Status = Status.NOT_CHECKED

    @property
    def title(self) -> str:
        return title_of(self.field)

    def mismatch(self, warning: str | None = None) -> Mismatch:
        values = [reading.value if reading else None for reading in (self.eoi, self.contract)]
        return Mismatch(self.field, values[0], values[1], self.severity, self.person, warning)


@dataclass(frozen=True)
class ComparisonResult:
    contract_version: str
    is_valid: bool
    needs_human_review: bool
    mismatches: list[Mismatch]
    risk_score: str
    risk_score_rationale: str
    amendment_recommendation: str | None
    summary: str = ""
    """The verdict in a sentence."""
    review_reasons: list[ReviewReason] = dataclasses.field(default_factory=list)
    accepted: list[Mismatch] = dataclasses.field(default_factory=list)
    notes: list[Note] = dataclasses.field(default_factory=list)
    rows: list[Row] = dataclasses.field(default_factory=list)
    eoi: Mapping[str, Reading] = dataclasses.field(default_factory=dict)
    contract: Mapping[str, Reading] = dataclasses.field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return {
            "contract_version": self.contract_version,
            "summary": self.summary,
            "is_valid": self.is_valid,
            "needs_human_review": self.needs_human_review,
            "review_reasons": [reason.to_dict() for reason in self.review_reasons],
            "mismatches": [mismatch.to_dict() for mismatch in self.mismatches],
            "accepted": [mismatch.to_dict() for mismatch in self.accepted],
            "notes": [note.to_dict() for note in self.notes],
            "risk_score": self.risk_score,
            "risk_score_rationale": self.risk_score_rationale,
            "amendment_recommendation": self.amendment_recommendation,
            "eoi": {name: reading.to_dict() for name, reading in self.eoi.items()},
            "contract": {name: reading.to_dict() for name, reading in self.contract.items()},
        }
