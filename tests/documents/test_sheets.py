import datetime as dt

import pytest
from openpyxl.styles import Font

from comparisons.documents import read_file
from tests.documents.builders import find, layout, rows, saved, struck, workbook


@pytest.mark.parametrize(
    ("value", "pattern", "shown"),
    [
        (640500, "General", "640500"),
        (640500, '"$"#,##0.00', "$640,500.00"),
        (640500, '_-[$$-C09]* #,##0_-;-[$$-C09]* #,##0_-;_-* "-"_-', "$640,500"),
        (1000.5, "$#,##0", "$1,000.50"),
        (0.1 + 0.2, "General", "0.3"),
        (0.9, "0%", "90%"),
        (491570156, "0000\\ 000\\ 000", "0491570156"),
        (21, '0 "days"', "21 days"),
        (dt.datetime(2026, 4, 3), "mm-dd-yy", "3 April 2026"),
    ],
)
def test_a_cell_is_spelt_as_excel_shows_it(value, pattern, shown):
    book = workbook([value])
    book.active["A1"].number_format = pattern
    assert rows(layout("a.xlsx", saved(book))) == [shown]


def test_empty_rows_and_columns_change_nothing():
    clean = workbook(["Lot", 412], ["Plan", "PS1"])
    spaced = workbook([], [None, "Lot", None, 412], [], [None, "Plan", None, "PS1"])
    spaced.active["XFD1000000"].font = Font(bold=True)
    assert layout("a.xlsx", saved(spaced)) == layout("a.xlsx", saved(clean))


def test_a_merged_heading_is_read_once_and_styles_are_kept():
    book = workbook(["Property"], ["Lot", 412])
    book.active.merge_cells("A1:B1")
    book.active["A1"].font, book.active["B2"].font = Font(bold=True), Font(strike=True)
    page = layout("a.xlsx", saved(book))
    assert rows(page) == ["Property", "Lot 412"]
    assert (find(page, "Property").bold, struck(page)) == (True, ["412"])


def test_each_sheet_is_a_page_and_hidden_cells_are_left_out_with_a_note():
    book = workbook(["Lot", 412], ["Lot", 999])
    book.active.row_dimensions[2].hidden = True
    book.create_sheet("Buyers").append(["Maria"])
    (document,) = read_file("a.xlsx", saved(book))
    assert [rows(page.layout) for page in document.pages] == [["Lot 412"], ["Maria"]]
    assert "Hidden cells" in document.notes[0]


def test_a_formula_without_a_saved_result_is_reported_unread():
    (document,) = read_file("a.xlsx", saved(workbook(["Total", "=1+2"])))
    assert "no saved result" in document.unread[0]


CLEAN = 'Buyer,Zoë O’Neill\nPrice,"$640,500"\nLot,412\n'
SEMICOLONS = "Buyer;Zoë O’Neill\nPrice;$640,500\nLot;412\n"


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(SEMICOLONS.encode(), id="semicolons"),
        pytest.param(f"sep=;\n{SEMICOLONS}".encode(), id="declared separator"),
        pytest.param(SEMICOLONS.replace(";", "\t").encode("utf-16"), id="Unicode text"),
        pytest.param(CLEAN.encode("utf-8-sig"), id="byte order mark"),
        pytest.param(CLEAN.encode("cp1252"), id="Windows encoding"),
        pytest.param(CLEAN.replace("\n", "\r\n").encode(), id="Windows line endings"),
        pytest.param(CLEAN.replace("\n", "\r").encode(), id="old Mac line endings"),
        pytest.param(CLEAN.replace("\n", ",,\n\n,,,\n").encode(), id="empty rows and columns"),
    ],
)
def test_a_csv_reads_the_same_however_it_was_saved(data):
    page = layout("a.CSV", data)
    assert rows(page) == ["Buyer Zoë O’Neill", "Price $640,500", "Lot 412"]
    assert page == layout("a.csv", CLEAN.encode())


def test_a_title_above_the_header_does_not_hide_the_separator():
    page = layout("a.csv", f"Sales advice, March\n{SEMICOLONS}".encode())
    assert rows(page)[:3] == ["Sales advice, March", "Buyer Zoë O’Neill", "Price $640,500"]
