"""Ordinary ways of saving or typing one EOI all give the same result."""

import csv
from datetime import date
from io import StringIO

import docx
import pytest

from comparisons.extraction import File
from tests.documents.builders import email, paragraph, pdf, run, saved, word_file, workbook
from tests.extraction.deals import (
    EOI_TERMS,
    EOI_TITLE,
    audit,
    contract,
    eoi_page,
    findings,
)

ROWS = [list(term) for term in EOI_TERMS.items()]
COLUMNS = [list(EOI_TERMS), list(EOI_TERMS.values())]
TITLE = [[EOI_TITLE], ["Exported from the sales register"], []]
NATIVE = {"Lot": 95, "Price": 565000, "Settlement date": date(2027, 3, 15)}
TEXT = "\n".join(eoi_page())


def text(content=TEXT, encoding="utf-8"):
    return File("eoi.txt", content.encode(encoding))


def written(label, value):
    return text("\n".join(eoi_page({label: value})))


def delimited(rows, encoding="utf-8", **dialect):
    output = StringIO()
    csv.writer(output, **dialect).writerows(rows)
    return File("eoi.csv", output.getvalue().encode(encoding))


def sheet(rows):
    return File("eoi.xlsx", saved(workbook(*rows)))


def word_table(rows):
    document = docx.Document()
    document.add_heading(EOI_TITLE)
    table = document.add_table(0, len(rows[0]))
    for row in rows:
        for cell, value in zip(table.add_row().cells, row, strict=True):
            cell.text = value
    return File("eoi.docx", saved(document))


def word_paragraphs(page):
    return File("eoi.docx", word_file("".join(paragraph(run(line)) for line in page)))


def mail(*content, **parts):
    return File("eoi.eml", email(*content, **parts).as_bytes())


def spaced(rows):
    return [each for row in rows for each in (row, [""] * len(row))]


def html_table():
    cells = "".join(f"<tr><td>{label}</td><td>{value}</td></tr>" for label, value in ROWS)
    return f"<table>{cells}</table>"


DATES = (
    "15/03/2027",
    "15/3/27",
    "15-03-2027",
    "15.03.2027",
    "2027-03-15",
    "2027/03/15",
    "2027-03-15 00:00:00",
    "15-Mar-27",
    "15th March 2027",
    "March 15, 2027",
    "Monday, 15 March 2027",
)
PRICES = ("565000", "565,000.00", "$ 565,000", "$565 000", "AUD 565,000", "A$565,000", "$565K")
VARIANTS = {
    "txt": text,
    "txt, CRLF": lambda: text(TEXT.replace("\n", "\r\n")),
    "txt, CR": lambda: text(TEXT.replace("\n", "\r")),
    "txt, byte order mark": lambda: text(encoding="utf-8-sig"),
    "txt, UTF-16": lambda: text(encoding="utf-16"),
    "txt, upper case": lambda: text(TEXT.upper()),
    "txt, lower case": lambda: text(TEXT.lower()),
    "txt, blank lines": lambda: text("\n\n" + TEXT.replace("\n", "\n\n\n")),
    "txt, trailing spaces": lambda: text(TEXT.replace("\n", "  \n")),
    "txt, no-break spaces": lambda: text(TEXT.replace(" ", "\N{NO-BREAK SPACE}")),
    "txt, bullets": lambda: text(TEXT.replace("\n", "\n- ")),
    "txt, tabs": lambda: text(TEXT.replace(": ", "\t")),
    "txt, dashes": lambda: text(TEXT.replace(": ", " - ")),
    "txt, equals signs": lambda: text(TEXT.replace(": ", " = ")),
    "txt, no space after colons": lambda: text(TEXT.replace(": ", ":")),
    "txt, space before colons": lambda: text(TEXT.replace(": ", " : ")),
    "csv": lambda: delimited(ROWS),
    "csv, semicolons": lambda: delimited(ROWS, delimiter=";"),
    "csv, tabs": lambda: delimited(ROWS, delimiter="\t"),
    "csv, all quoted": lambda: delimited(ROWS, "utf-8-sig", quoting=csv.QUOTE_ALL),
    "csv, blank rows": lambda: delimited(spaced(ROWS)),
    "csv, field and value header": lambda: delimited([["Field", "Value"], *ROWS]),
    "csv, columns": lambda: delimited(COLUMNS),
    "csv, columns under a title": lambda: delimited(TITLE + COLUMNS),
    "csv, columns with semicolons under a title": lambda: delimited(TITLE + COLUMNS, delimiter=";"),
    "csv, columns with blank rows": lambda: delimited(spaced(COLUMNS)),
    "csv, columns in snake case": lambda: delimited(
        [[label.lower().replace(" ", "_") for label in COLUMNS[0]], COLUMNS[1]]
    ),
    "xlsx": lambda: sheet(ROWS),
    "xlsx, numbers and dates": lambda: sheet(map(list, (EOI_TERMS | NATIVE).items())),
    "xlsx, blank rows and column": lambda: sheet([None, *row] for row in spaced(ROWS)),
    "xlsx, columns under a title": lambda: sheet(TITLE + COLUMNS),
    "docx": lambda: word_paragraphs(eoi_page()),
    "docx, table": lambda: word_table(ROWS),
    "docx, table with blank rows": lambda: word_table(spaced(ROWS)),
    "docx, columns": lambda: word_table(COLUMNS),
    "eml": lambda: mail(f"Hello,\n\n{TEXT}\n\nRegards,\nAda Quill"),
    "eml, HTML table": lambda: mail("", html=html_table()),
    "eml, attachment": lambda: mail(attachments=[("eoi.pdf", pdf(eoi_page()))]),
    **{f"date {each}": lambda each=each: written("Settlement date", each) for each in DATES},
    **{f"price {each}": lambda each=each: written("Price", each) for each in PRICES},
    **{
        f"finance {each}": lambda each=each: written("Subject to finance", each)
        for each in ("Y", "TRUE")
    },
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_eoi_gives_the_same_result_however_it_is_saved_or_typed(variant):
    result = audit(VARIANTS[variant](), contract({"Lot": "96"}))
    assert findings(result) == {"lot_number": ("95", "96")}
    # An optional field that went unread would raise no finding.
    assert result.eoi["settlement_date"].value == date(2027, 3, 15)
