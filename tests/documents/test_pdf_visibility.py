import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from tests.documents.builders import (
    annotated,
    layout,
    pdf,
    raw_pdf,
    rows,
    shown_text,
    stream,
    struck,
    write,
)


@pytest.mark.parametrize(
    "hiding",
    ["3 Tr", "1 g", "0 0 10 10 re W n"],
    ids=["unpainted", "white on white", "clipped away"],
)
def test_invisible_text_is_dropped(hiding):
    content = shown_text("Price $640,000") + f"q {hiding} {shown_text('Price $1', y=600)} Q"
    assert rows(layout("a.pdf", raw_pdf(content))) == ["Price $640,000"]


def test_white_text_on_a_dark_bar_is_kept():
    page = layout("a.pdf", raw_pdf("60 690 300 26 re f 1 g " + shown_text("Purchaser")))
    assert (rows(page), page.unexplained) == (["Purchaser"], ())


def test_a_value_painted_over_gives_only_the_new_one():
    content = shown_text("Lot 95") + "1 g 89 696 30 14 re f 0 g " + shown_text("96", x=90.3)
    assert rows(layout("a.pdf", raw_pdf(content))) == ["Lot 96"]


def test_a_digit_painted_over_rejoins_its_number():
    content = shown_text("$640,000") + "1 g 84.2 696 6.1 14 re f 0 g " + shown_text("9", x=84.2)
    assert rows(layout("a.pdf", raw_pdf(content))) == ["$690,000"]


def test_text_under_a_see_through_highlight_is_kept():
    def draw(canvas):
        write(canvas, "Price $640,000")
        canvas.setFillColorRGB(1, 1, 0, alpha=0.4)
        canvas.rect(70, 695, 100, 16, stroke=0, fill=1)

    assert rows(layout("a.pdf", pdf(draw))) == ["Price $640,000"]


def test_a_blacked_out_value_is_unexplained():
    page = layout("a.pdf", raw_pdf(shown_text("Price $640,000") + "99 695 60 16 re f"))
    assert rows(page) == ["Price"]
    assert page.unexplained[0] == pytest.approx((100, 133, 146, 144), abs=2)


def test_a_value_under_a_pasted_picture_is_unexplained():
    def draw(canvas):
        write(canvas, "Price $640,000")
        canvas.drawImage(ImageReader(Image.new("L", (60, 16), 220)), 99, 695, 60, 16)

    page = layout("a.pdf", pdf(draw))
    assert (rows(page), len(page.unexplained)) == (["Price"], 1)


def test_a_value_under_an_opaque_annotation_gives_way_to_the_typed_one():
    patch = stream("1 g 0 0 70 16 re f", "/Subtype /Form /BBox [0 0 70 16]")
    data = annotated(
        shown_text("Price $640,000"),
        "/Subtype /FreeText /Rect [99 695 169 711] /Contents ($650,000) /AP << /N 6 0 R >>",
        objects=[patch],
    )
    assert rows(layout("a.pdf", data)) == ["Price $650,000"]


@pytest.mark.parametrize("angle", [0, 45])
def test_a_watermark_is_dropped(angle):
    def draw(canvas):
        write(canvas, "Lot 12 on the plan")
        canvas.setFont("Helvetica", 90)
        canvas.setFillGray(0.85)
        canvas.translate(100, 400)
        canvas.rotate(angle)
        canvas.drawString(0, 0, "DRAFT")

    assert rows(layout("a.pdf", pdf(draw))) == ["Lot 12 on the plan"]


@pytest.mark.parametrize(
    "line",
    ["72 703.5 m 93 703.5 l S", "72 703 21 0.7 re f", "72 699 m 93 708 l S"],
    ids=["line", "thin rectangle", "slash"],
)
def test_struck_out_text_is_marked_even_within_a_word(line):
    page = layout("a.pdf", raw_pdf(shown_text("joint/common") + line))
    assert struck(page) == ["joint"]
    assert page.borders == ()


def test_an_underline_is_not_a_strike():
    assert struck(layout("a.pdf", raw_pdf(shown_text("joint") + "72 698.5 m 93 698.5 l S"))) == []


@pytest.mark.parametrize(
    "annotation",
    [
        "/Subtype /StrikeOut /QuadPoints [72 709 93 709 72 697 93 697]",
        "/Subtype /Line /L [72 703 93 703]",
        "/Subtype /Ink /InkList [[72 703 80 704 93 703]]",
    ],
    ids=["strike-out", "line", "ink"],
)
def test_an_annotation_can_strike_text(annotation):
    data = annotated(shown_text("joint or common"), f"{annotation} /Rect [72 697 93 709]")
    assert struck(layout("a.pdf", data)) == ["joint"]


def test_a_slash_across_a_paragraph_is_unexplained():
    def draw(canvas):
        write(canvas, "This contract is subject", "to a loan being approved", "by the lender")
        canvas.line(70, 645, 200, 712)

    assert len(layout("a.pdf", pdf(draw)).unexplained) == 1


def test_a_word_drawn_letter_by_letter_stays_whole_under_part_of_a_strike():
    letters = shown_text("n") + shown_text("o", x=78.1) + shown_text("t", x=84.2)
    content = letters + shown_text("due", x=90.4) + "72 703 15.3 0.7 re f 85 703 2 0.7 re f"
    assert struck(layout("a.pdf", raw_pdf(content))) == ["not"]
