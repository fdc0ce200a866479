from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption

from comparisons.documents import count_pages, read_file, render_page
from tests.documents.builders import (
    box,
    find,
    first_page,
    layout,
    pdf,
    raw_pdf,
    rows,
    shown_text,
    write,
)


def test_words_know_their_place_and_weight():
    def draw(canvas):
        canvas.drawString(200, 700, "$640,000")
        canvas.setFont("Helvetica-Bold", 11)
        canvas.drawString(72, 700, "Price")

    page = layout("a.pdf", pdf(draw))
    assert box(find(page, "Price")) == pytest.approx((72, 133, 99, 144), abs=1)
    assert (find(page, "Price").bold, find(page, "$640,000").bold) == (True, False)


def test_every_page_has_its_text_and_number():
    data = pdf(["Lot 12"], [], ["Special conditions"])
    (document,) = read_file("a.PDF", data)
    assert [(page.number, page.text, page.scanned) for page in document.pages] == [
        (1, "Lot 12", False),
        (2, "", False),
        (3, "Special conditions", False),
    ]
    assert count_pages("a.pdf", data) == 3


def test_table_rules_and_panel_edges_are_borders():
    def draw(canvas):
        canvas.grid([70, 200, 400], [712, 690])
        canvas.setFillGray(0.9)
        canvas.rect(70, 500, 330, 40, stroke=0, fill=1)

    borders = {tuple(map(round, border)) for border in layout("a.pdf", pdf(draw)).borders}
    assert {(200, 130, 200, 152), (70, 130, 400, 130), (70, 302, 400, 302)} <= borders


@pytest.mark.parametrize("by_letter", [False, True])
def test_bold_faked_by_printing_twice_keeps_real_double_letters(by_letter):
    def draw(canvas):
        x = 72
        for piece in "Lee 1100 Will" if by_letter else ["Lee 1100 Will"]:
            canvas.drawString(x, 700, piece)
            canvas.drawString(x + 0.3, 700, piece)
            x += canvas.stringWidth(piece)

    assert rows(layout("a.pdf", pdf(draw))) == ["Lee 1100 Will"]


def test_ligatures_are_expanded():
    font = "/Encoding << /Differences [1 /fi] >>"
    page = first_page("a.pdf", raw_pdf(shown_text(r"subject to \001nance"), font=font))
    assert [page.text] == rows(page.layout) == ["subject to finance"]


def test_spaced_out_letters_stay_one_word():
    page = layout("a.pdf", pdf(lambda canvas: canvas.drawString(72, 700, "THE BUYER", charSpace=2)))
    assert rows(page) == ["THE BUYER"]


def test_a_gap_without_a_space_character_parts_words():
    page = layout("a.pdf", raw_pdf("BT /F1 11 Tf 72 700 Td [(Lot) -280 (12)] TJ ET"))
    assert rows(page) == ["Lot 12"]


def test_a_value_typed_over_a_blank_is_a_word_of_its_own():
    page = layout("a.pdf", raw_pdf(shown_text("Lot__________") + shown_text("412", x=100)))
    assert sorted(word.text for word in page.words) == ["412", "Lot", "__________"]


def test_text_inside_a_scaled_form_is_placed_on_the_page():
    def draw(canvas):
        canvas.beginForm("sheet")
        canvas.drawString(100, 600, "Deposit")
        canvas.endForm()
        canvas.scale(0.5, 0.5)
        canvas.doForm("sheet")

    word = find(layout("a.pdf", pdf(draw)), "Deposit")
    assert (word.left, word.bottom) == pytest.approx((50, 543), abs=1)


@pytest.mark.parametrize("crop", ["", "/CropBox [50 400 400 800]"])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_rotated_or_cropped_page_gives_the_same_words_and_true_highlights(rotation, crop):
    content = shown_text("Lot 12") + shown_text("Price $640,000", y=676)
    data = raw_pdf(content, page=f"/Rotate {rotation} {crop}")
    page = layout("a.pdf", data)
    assert rows(page) == ["Lot 12", "Price $640,000"]

    picture = Image.open(BytesIO(render_page("a.pdf", data, 1))).convert("L")
    for word in page.words:
        left, top, right, bottom = page.shown(box(word))
        x, y = picture.size
        picture.paste(255, (int(left * x), int(top * y), int(right * x) + 2, int(bottom * y) + 2))
    assert picture.getextrema()[0] > 200


def test_a_page_drawn_sideways_is_turned_upright():
    content = "0 1 -1 0 600 0 cm " + shown_text("Lot 12", y=500) + shown_text("Plan 9", y=476)
    assert rows(layout("a.pdf", raw_pdf(content))) == ["Lot 12", "Plan 9"]


def test_text_outside_the_crop_is_left_out():
    content = shown_text("Lot 12") + shown_text("Lot 99", y=100)
    assert rows(layout("a.pdf", raw_pdf(content, page="/CropBox [0 400 595 842]"))) == ["Lot 12"]


def test_a_file_locked_against_editing_only_is_read():
    lock = StandardEncryption("", ownerPassword="vendor", canModify=0, canCopy=0)
    assert rows(layout("a.pdf", pdf(["Lot 12"], encrypt=lock))) == ["Lot 12"]


def test_a_signed_file_is_read():
    signature = (
        "<< /Subtype /Widget /FT /Sig /T (Vendor) /Rect [72 100 272 140] "
        "/V << /Type /Sig /Filter /Adobe.PPKLite /ByteRange [0 1 2 3] /Contents <00> >> >>"
    )
    data = raw_pdf(
        shown_text("Lot 12"),
        page="/Annots [6 0 R]",
        catalog="/AcroForm << /Fields [6 0 R] /SigFlags 3 >>",
        objects=[signature],
    )
    assert rows(layout("a.pdf", data)) == ["Lot 12"]


def test_nul_characters_never_reach_the_text():
    page = first_page("a.pdf", raw_pdf(shown_text(r"Lot 12 \000 on the plan")))
    assert "\0" not in page.text + "".join(rows(page.layout))
    assert rows(page.layout) == ["Lot 12 on the plan"]


def test_threads_each_get_their_own_files_words():
    files = [pdf(lambda canvas, lot=lot: write(canvas, f"Lot {lot}")) for lot in range(24)]
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda data: rows(layout("a.pdf", data)), files))
    assert found == [[f"Lot {lot}"] for lot in range(24)]
