"""What was read from one side of a deal."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any

from comparisons.fields.catalogue import field_for, from_json, is_field, parse, to_json
from comparisons.fields.kinds import DAYS, Value

_ABOUT_THE_DOCUMENT = ("document_id", "contract_version")
# Left as text, two of these would match each other.
_NOT_STATED = re.compile(r"[-–—]*|n/a|none|null|not (?:stated|applicable)", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"[\W_]+|t\.?b\.?[acd]\.?|unknown|illegible|unreadable", re.IGNORECASE)


class Side(StrEnum):
    EOI = "eoi"
    CONTRACT = "contract"

    @property
    def other(self) -> "Side":
        return Side.CONTRACT if self is Side.EOI else Side.EOI

    @property
    def noun(self) -> str:
        return "EOI" if self is Side.EOI else "contract"


class Paper(StrEnum):
    """What a file appears to be."""

    EOI = "eoi"
    CONTRACT = "contract"
    BUILDING_CONTRACT = "building contract"
    OTHER = "other"


@dataclass(frozen=True)
class Reading:
    value: Value | None
    """None where the document seems to state the field but it could not be read."""
    confidence: float = 1.0
    quote: str = ""
    file: str | None = None
    page: int | None = None
    box: tuple[float, float, float, float] | None = None
    rivals: tuple["Reading", ...] = ()
    """Other values that the document gives, or may give, for the field."""
    doubt: str | None = None
    """Why a person must look, whatever the confidence."""
    unit: str | None = None
    """For a period: "calendar" or "business", where the document says."""
    event: str | None = None
    """For a period: what it runs from, where the document says."""
    is_unconfirmed: bool = False
    """A second reading was needed, and was unsure."""

    def to_dict(self) -> dict[str, Any]:
        extras = {
            "rivals": [rival.to_dict() for rival in self.rivals],
            "doubt": self.doubt,
            "unit": self.unit,
            "event": self.event,
            "is_unconfirmed": self.is_unconfirmed,
        }
        return {
            "value": to_json(self.value),
            "confidence": round(self.confidence, 3),
            "quote": self.quote,
            "file": self.file,
            "page": self.page,
            "box": list(self.box) if self.box else None,
        } | {key: extra for key, extra in extras.items() if extra}

    @classmethod
    def from_dict(cls, name: str, stored: Mapping[str, Any]) -> "Reading":
        return cls(
            from_json(name, stored["value"]),
            stored["confidence"],
            stored["quote"],
            stored["file"],
            stored["page"],
            tuple(stored["box"]) if stored["box"] else None,
            tuple(cls.from_dict(name, rival) for rival in stored.get("rivals", ())),
            stored.get("doubt"),
            stored.get("unit"),
            stored.get("event"),
            stored.get("is_unconfirmed", False),
        )


@dataclass(frozen=True)
class Particulars:
    """The readings from an EOI, or from all the files of one version of a contract."""

    readings: Mapping[str, Reading] = field(default_factory=dict)
    papers: Mapping[str, Paper] = field(default_factory=dict)
    """By file name. Values given as data have none."""
    concerns: tuple[str, ...] = ()
    """Review reasons that belong to no field, such as a page that could not be read."""
    notes: tuple[str, ...] = ()

    def value(self, name: str) -> Any:
        return self.readings[name].value if name in self.readings else None

    def with_reading(self, name: str, reading: Reading | None) -> "Particulars":
        readings = {**self.readings, name: reading}
        return replace(self, readings={key: kept for key, kept in readings.items() if kept})

    def to_dict(self) -> dict[str, Any]:
        return {
            "readings": {name: reading.to_dict() for name, reading in self.readings.items()},
            "papers": {file: paper.value for file, paper in self.papers.items()},
            "concerns": list(self.concerns),
            "notes": list(self.notes),
        }

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Particulars":
        return cls(
            {name: Reading.from_dict(name, each) for name, each in stored["readings"].items()},
            {file: Paper(paper) for file, paper in stored["papers"].items()},
            tuple(stored["concerns"]),
            tuple(stored["notes"]),
        )

    @classmethod
    def from_values(cls, values: Mapping[str, object], file: str | None = None) -> "Particulars":
        """From field names and values. A key that names no field is noted as not checked."""
        readings: dict[str, Reading] = {}
        unknown = []
        for key, given in values.items():
            name = field_name(key)
            if not is_field(name):
                unknown += [] if name in _ABOUT_THE_DOCUMENT else [str(key)]
            elif reading := _given(name, given, file):
                first = readings.setdefault(name, reading)
                if first.value != reading.value:
                    doubt = f"It is given twice, as “{first.quote}” and “{reading.quote}”."
                    readings[name] = replace(first, rivals=(reading,), doubt=doubt)
        note = f"Not checked, because no field has the name: {', '.join(unknown)}."
        return cls(readings, notes=(note,) if unknown else ())


def field_name(key: object) -> str:
    return re.sub(r"[\s-]+", "_", str(key).strip().lower())


def _given(name: str, given: object, file: str | None) -> Reading | None:
    if isinstance(given, Reading):
        return given
    confidence = 1.0
    if isinstance(given, Mapping) and "value" in given:
        confidence = as_confidence(given.get("confidence", 1.0))
        given = given["value"]
    quote = str(given).replace("\0", "")
    if _NOT_STATED.fullmatch(quote.strip()):
        return None
    if _PLACEHOLDER.fullmatch(quote.strip()):
        return Reading(None, 0.0, quote, file, doubt=f"“{quote}” is only a placeholder.")
    try:
        value = parse(name, given)
    except ValueError as error:
        return Reading(None, 0.0, quote, file, doubt=str(error))
    unit = re.search(r"(business|calendar) day", quote.lower())
    is_period = field_for(name).kind is DAYS
    return Reading(value, confidence, quote, file, unit=unit[1] if unit and is_period else None)


def as_confidence(stated: object) -> float:
    """Anything but a number from 0 to 1 vouches for nothing."""
    number = float(stated) if isinstance(stated, int | float | Decimal) else 0.0
    return number if 0 <= number <= 1 else 0.0
