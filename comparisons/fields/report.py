"""A comparison as plain text, for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from comparisons.fields.catalogue import show
from comparisons.fields.readings import Reading
from comparisons.fields.results import ComparisonResult, Row, Status

_WIDTH = 100
_WIDEST_COLUMNS = (23, 28, 28, 14)


def report(result: ComparisonResult) -> str:
    sections = {
        "For a person to check": [each.reason for each in result.review_reasons],
        "Warnings": [
            f"{_sentence(each.title)}: {each.warning}" for each in result.mismatches if each.warning
        ],
        "Where to look": [*_places(result.rows)],
        f"Risk: {result.risk_score}": (
            [f"{_sentence(result.risk_score_rationale)}."] if result.mismatches else []
        ),
        "Amendment": [result.amendment_recommendation] if result.amendment_recommendation else [],
        "Notes": [each.note for each in result.notes if not each.restates_row],
    }
    blocks = [textwrap.fill(result.summary, _WIDTH), "\n".join(_table(result))]
    for heading, sentences in sections.items():
        if sentences:
            bullets = (_wrap(each, _WIDTH - 2) for each in dict.fromkeys(sentences))
            blocks.append("\n- ".join([heading, *("\n  ".join(lines) for lines in bullets)]))
    return "\n\n".join(blocks)


def _table(result: ComparisonResult) -> Iterator[str]:
    rows = [("Item", "EOI", "Contract", "Result")] + [
        (_sentence(row.title), _cell(row, row.eoi), _cell(row, row.contract), _verdict(row))
        for row in result.rows
        if row.eoi or row.contract or row.status is Status.UNSURE
    ]
    wrapped = [list(map(_wrap, row, _WIDEST_COLUMNS)) for row in rows]
    widths = [
        max(len(line) for cell in column for line in cell) for column in zip(*wrapped, strict=True)
    ]
    wrapped.insert(1, [["-" * width] for width in widths])
    for cells in wrapped:
        for line in range(max(map(len, cells))):
            parts = (cell[line] if line < len(cell) else "" for cell in cells)
            yield "  ".join(map(str.ljust, parts, widths)).rstrip()


def _cell(row: Row, reading: Reading | None) -> str:
    if reading is None:
        return "-"
    if reading.value is None:
        return "unreadable"
    candidates = (reading, *reading.rivals) if reading.doubt else (reading,)
    shown = (show(row.field, each.value) for each in candidates if each.value is not None)
    return " or ".join(dict.fromkeys(shown))


def _verdict(row: Row) -> str:
    words = {
        Status.MISMATCH: f"DIFFERS {row.severity}",
        Status.UNSURE: "UNSURE",
        Status.MATCH: "same",
    }
    return words.get(row.status, str(row.status))


def _places(rows: Sequence[Row]) -> Iterator[str]:
    for row in rows:
        readings = [
            each for side in (row.eoi, row.contract) if side for each in (side, *side.rivals)
        ]
        pages = dict.fromkeys(f"{each.file} page {each.page}" for each in readings if each.page)
        if pages and row.status in (Status.MISMATCH, Status.UNSURE):
            yield f"{_sentence(row.title)}: {', '.join(pages)}"


def _wrap(text: str, width: int) -> list[str]:
    # An email address stays whole, so that it can be compared by eye and copied.
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False) or [""]


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
