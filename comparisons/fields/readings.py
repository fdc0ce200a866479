"""What was read from one side of a deal."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from comparisons.fields.catalogue import from_json, is_field, parse, to_json
from comparisons.fields.kinds import Value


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

    def to_dict(self) -> dict[str, Any]:
        extras = {
            "rivals": [rival.to_dict() for rival in self.rivals],
            "doubt": self.doubt,
            "unit": self.unit,
            "event": self.event,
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
        """From field names and values. Other keys, and empty values, are passed over."""
        readings = {}
        for key, given in values.items():
            name = re.sub(r"[\s-]+", "_", key.strip().lower())
            if is_field(name) and (reading := _given(name, given, file)):
                readings[name] = reading
        return cls(readings)


def _given(name: str, given: object, file: str | None) -> Reading | None:
    if isinstance(given, Reading):
        return given
    confidence = 1.0
    if isinstance(given, Mapping) and "value" in given:
        stated = given.get("confidence", 1.0)
        confidence = float(stated) if isinstance(stated, int | float) else 0.0
        given = given["value"]
    if given is None or not str(given).strip():
        return None
    quote = str(given).replace("\0", "")
    try:
        value = parse(name, given)
    except ValueError as error:
        return Reading(None, 0.0, quote, file, doubt=str(error))
    unit = re.search(r"(business|calendar) days", quote.lower())
    return Reading(value, confidence, quote, file, unit=unit[1] if unit else None)
