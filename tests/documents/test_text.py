from decimal import Decimal

import pytest

from comparisons.documents import count_pages, read_file
from tests.documents.builders import find, first_page, layout, rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["Zoë O’Neill", "José", "Li"])
def test_text_reads_the_same_however_it_was_saved(name, encoding, ending):
    data = f"Buyer: {name}{ending}Lot: 412".encode(encoding)
    assert rows(layout("a.txt", data)) == [f"Buyer: {name}", "Lot: 412"]


def test_text_has_no_pages_to_show():
    page = first_page("a.txt", b"Lot 412")
    assert (page.number, page.layout.to_shown, count_pages("a.txt", b"Lot 412")) == (None,) * 3


def test_tabs_line_up_in_columns():
    page = layout("a.txt", b"Lot\t\t412\nSettlement date\tMay")
    assert find(page, "412").left == find(page, "May").left > find(page, "date").right


def test_nul_characters_odd_spaces_and_ligatures_are_made_plain():
    page = first_page("a.txt", "Subject\0 to\u00a0\ufb01n\u200bance".encode())
    assert [page.text] == rows(page.layout) == ["Subject to finance"]


def test_typed_tick_boxes_are_words_but_a_tenth_paragraph_is_not():
    data = b"[X]Yes [ ]No\n(ix) rates (x) taxes"
    assert rows(layout("a.txt", data)) == ["☒ Yes ☐ No", "(ix) rates (x) taxes"]


def test_json_gives_exact_values_without_nul_characters():
    (document,) = read_file("a.json", rb'{"total_price": 640500.10, "lot_number": "4\u000012"}')
    assert document.values == {"total_price": Decimal("640500.10"), "lot_number": "412"}
