"""`particulars compare`: an audit with the default rules and no database."""

import argparse
import json
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

from comparisons.documents import MAX_FILE_BYTES, UnreadableFileError
from comparisons.extraction import File, read_deal
from comparisons.extraction.language_model import LanguageModel
from comparisons.fields import ComparisonResult, Reading, Rules, Status, compare, show

VALID, NOT_VALID, COULD_NOT_RUN = range(3)

_WIDTH = 100
_COLUMNS = (24, 30, 30, 14)
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="particulars compare",
        description="Check a contract of sale against the buyer's Expression of Interest.",
        epilog="Exits with 0 if the contract is valid, 1 if it is not, and 2 if a file is unusable.",
    )
    parser.add_argument("eoi", metavar="EOI", type=Path)
    parser.add_argument(
        "contract", metavar="CONTRACT", type=Path, nargs="+", help="the files of one version"
    )
    parser.add_argument("--json", action="store_true", help="print the whole result as JSON")
    arguments = parser.parse_intermixed_args(argv)

    rules = Rules()
    try:
        eoi, contract = [_load(arguments.eoi)], [_load(path) for path in arguments.contract]
        sides = read_deal(eoi, contract, rules, LanguageModel.from_environment())
    except UnreadableFileError as error:
        print(_CONTROL.sub("", " ".join(str(error).split())), file=sys.stderr)
        return COULD_NOT_RUN
    result = compare(*sides, rules)
    if arguments.json:
        print(json.dumps(result.to_dict(), indent=2))
    else:
        print(_CONTROL.sub("", "\n".join(_report(result))))
    return VALID if result.is_valid else NOT_VALID


def _load(path: Path) -> File:
    try:
        with path.open("rb") as file:
            # One byte past the limit is enough for the refusal.
            return File(path.name, file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise UnreadableFileError(str(path), f"{error.strerror}.") from error


def _report(result: ComparisonResult) -> Iterator[str]:
    yield result.summary
    yield ""
    yield from _table_row("Item", "EOI", "Contract", "Result")
    yield " ".join("-" * width for width in _COLUMNS)
    for row in result.rows:
        verdict = {
            Status.MISMATCH: f"DIFFERS {row.severity}",
            Status.UNSURE: "UNSURE",
            Status.MATCH: "same",
        }.get(row.status, "not checked")
        title = row.title[0].upper() + row.title[1:]
        yield from _table_row(title, _cell(row.field, row.eoi), _cell(row.field, row.contract), verdict)
    sections = {
        "For a person to check": [each.reason for each in result.review_reasons],
        "Warnings": [each.warning for each in result.mismatches if each.warning],
        f"Risk: {result.risk_score}": [result.risk_score_rationale] if result.mismatches else [],
        "Amendment": [result.amendment_recommendation or ""] if result.mismatches else [],
        "Notes": [each.note for each in result.notes],
    }
    for heading, sentences in sections.items():
        if sentences:
            yield f"\n{heading}"
        for sentence in sentences:
            yield textwrap.fill(sentence, _WIDTH, initial_indent="- ", subsequent_indent="  ")


def _cell(field: str, reading: Reading | None) -> str:
    if reading is None:
        return "-"
    value = "unreadable" if reading.value is None else show(field, reading.value)
    return f"{value} (p.{reading.page})" if reading.page and reading.page > 1 else value


def _table_row(*cells: str) -> Iterator[str]:
    wrapped = [textwrap.wrap(cell, width) for cell, width in zip(cells, _COLUMNS, strict=True)]
    for line in range(max(map(len, wrapped))):
        parts = (lines[line] if line < len(lines) else "" for lines in wrapped)
        yield " ".join(map(str.ljust, parts, _COLUMNS)).rstrip()
