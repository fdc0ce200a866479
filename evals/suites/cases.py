"""The labelled EOI and contract pairs, and what the engine makes of each."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from comparisons.documents import read_file
from comparisons.extraction import File, read_deal
from comparisons.fields import ComparisonResult, Rules, compare

CASES = Path(__file__).parent.parent / "cases"


@dataclass(frozen=True)
class Case:
    folder: Path
    truth: Mapping[str, Any]

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def tags(self) -> list[str]:
        return list(self.truth["tags"])

    @property
    def has_scans(self) -> bool:
        files = [*self.files("eoi"), *self.files("contract")]
        return any(
            page.scanned for file in files for each in read_file(*file) for page in each.pages
        )

    def files(self, side: str) -> list[File]:
        names = self.truth[f"{side}_files"]
        return [File(name, (self.folder / name).read_bytes()) for name in names]

    def audit(self) -> ComparisonResult:
        rules = Rules()
        return compare(*read_deal(self.files("eoi"), self.files("contract"), rules), rules)


def load_cases(folder: Path = CASES) -> Iterator[Case]:
    for truth in sorted(folder.glob("*/truth.json")):
        yield Case(truth.parent, json.loads(truth.read_text(encoding="utf-8")))
