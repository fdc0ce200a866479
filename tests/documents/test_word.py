from io import BytesIO

import docx
import pytest
from docx.shared import Pt

from comparisons.documents import Origin, read_file
from tests.documents.builders import (
    find,
    image_file,
    layout,
    paragraph,
    rows,
    run,
    saved,
    scan,
    struck,
    word_file,
)


def read(markup):
    return layout("a.docx", word_file(markup))


def test_tracked_changes_read_as_accepted_with_a_note():
    deleted = "<w:del><w:r><w:delText>95</w:delText></w:r></w:del>"
    data = word_file(paragraph(run("Lot "), deleted, f"<w:ins>{run('59')}</w:ins>"))
    (document,) = read_file("a.docx", data)
    assert rows(document.pages[0].layout) == ["Lot 59"]
    assert "Tracked changes are pending" in document.notes[0]


def test_a_deleted_paragraph_mark_joins_two_paragraphs():
    joined = paragraph("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", run("Lot "))
    assert rows(read(joined + paragraph(run("59")))) == ["Lot 59"]


def test_a_deleted_row_is_left_out():
    gone = f"<w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph(run('Old'))}</w:tc></w:tr>"
    kept = f"<w:tr><w:tc>{paragraph(run('New'))}</w:tc></w:tr>"
    assert rows(read(f"<w:tbl>{gone}{kept}</w:tbl>")) == ["New"]


def test_content_controls_give_their_values_but_not_their_prompts():
    filled = f"<w:sdt><w:sdtContent>{run('412')}</w:sdtContent></w:sdt>"
    prompt = (
        "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>"
        f"<w:sdtContent>{run('Click here')}</w:sdtContent></w:sdt>"
    )
    page = read(paragraph(run("Lot "), filled, run(" Plan "), prompt))
    assert rows(page) == ["Lot 412 Plan"]
    assert find(page, "412").origin is Origin.FILLED


@pytest.mark.parametrize(
    "tick",
    [
        '<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="1"/></w14:checkbox></w:sdtPr></w:sdt>',
        '<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:checked/></w:checkBox>'
        '</w:ffData></w:fldChar></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>',
        '<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>',
        run("R", '<w:rFonts w:ascii="Wingdings 2"/>'),
        run("☑"),
    ],
    ids=["control", "legacy field", "symbol", "symbol font", "character"],
)
def test_every_kind_of_tick_box_is_one_word(tick):
    assert rows(read(paragraph(tick, run("Finance")))) == ["☒ Finance"]


def test_a_text_box_is_read_once():
    content = f"<w:txbxContent>{paragraph(run('Lot 412'))}</w:txbxContent>"
    both = f"<mc:Choice>{content}</mc:Choice><mc:Fallback>{content}</mc:Fallback>"
    markup = paragraph(f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>")
    assert rows(read(markup)) == ["Lot 412"]


def test_merged_cells_are_read_once_and_cells_are_ruled_apart():
    document = docx.Document()
    table = document.add_table(3, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Purchasers"
    table.cell(1, 0).merge(table.cell(2, 0)).text = "Names"
    table.cell(1, 1).text, table.cell(2, 1).text = "Maria", "Tom"
    page = layout("a.docx", saved(document))
    assert rows(page) == ["Purchasers", "Names Maria", "Tom"]
    label, value = find(page, "Names"), find(page, "Maria")
    assert value.left == find(page, "Tom").left
    assert any(label.right < left == right < value.left for left, _, right, _ in page.borders)


def test_automatic_numbers_are_written_out():
    document = docx.Document()
    for text in ("Finance", "Settlement"):
        document.add_paragraph(text, style="List Number")
    document.add_paragraph("Blinds", style="List Bullet")
    assert rows(layout("a.docx", saved(document))) == ["1. Finance", "2. Settlement", "• Blinds"]


def test_bold_comes_from_styles_and_headers_are_read():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Lot 412"
    document.add_heading("Particulars")
    page = layout("a.docx", saved(document))
    assert rows(page) == ["Lot 412", "Particulars"]
    assert [word.text for word in page.words if word.bold] == ["Particulars"]


def test_struck_text_is_marked_and_hidden_text_dropped():
    hidden = run(" secret", "<w:vanish/>") + run(" white", '<w:color w:val="FFFFFF"/>')
    page = read(paragraph(run("is", "<w:strike/>"), run("/is not"), hidden))
    assert (rows(page), struck(page)) == (["is /is not"], ["is"])


def test_a_field_gives_its_result_not_its_code():
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    assert rows(read(paragraph(begin, run("MERGEFIELD"), separate, run("412"), end))) == ["412"]


def test_an_embedded_file_is_reported_unread():
    assert "embedded" in read_file("a.docx", word_file("<w:altChunk/>"))[0].unread[0]


def test_a_pasted_scan_becomes_a_page_for_ocr():
    document = docx.Document()
    document.add_picture(BytesIO(image_file(scan(["The deposit is released early"]))), Pt(450))
    _, pasted = read_file("a.docx", saved(document))[0].pages
    assert (pasted.scanned, rows(pasted.layout)) == (True, ["The deposit is released early"])
