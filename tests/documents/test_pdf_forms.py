from io import BytesIO

import pypdfium2
import pytest
from PIL import Image

from comparisons.documents import Origin, read_file, render_page
from tests.documents.builders import (
    annotated,
    find,
    first_page,
    layout,
    pdf,
    raw_pdf,
    rows,
    saved,
    shown_text,
    write,
)


def filled_form(canvas):
    write(canvas, "Price", "Finance", "Tenancy", "State")
    form = canvas.acroForm
    form.textfield(value="$640,000", x=150, y=696, width=120, height=16, borderWidth=0)
    form.checkbox(checked=True, x=150, y=674, size=11)
    form.checkbox(checked=False, x=200, y=674, size=11)
    for x, value in ((150, "joint"), (200, "common")):
        form.radio(name="held", value=value, selected=value == "common", x=x, y=650, size=11)
    form.choice(value="2", options=[("NSW", "1"), ("VIC", "2")], x=150, y=624, height=16)


def has_ink(data, area):
    picture = Image.open(BytesIO(render_page("a.pdf", data, 1, scale=1))).convert("L")
    return picture.crop(area).getextrema()[0] < 140


def test_form_values_and_ticks_sit_beside_their_labels():
    page = first_page("a.pdf", pdf(filled_form))
    assert rows(page.layout) == ["Price $640,000", "Finance ☒ ☐", "Tenancy ☐ ☒", "State VIC"]
    assert find(page.layout, "$640,000").origin is Origin.FILLED
    assert "$640,000" in page.text


def test_form_values_are_drawn_in_page_images():
    assert has_ink(pdf(filled_form), (152, 131, 200, 145))


def test_fields_that_lost_their_form_in_a_merge_are_still_read():
    data = annotated(
        shown_text("Lot"),
        "/Subtype /Widget /FT /Tx /V (412) /Rect [100 696 160 712]",
        "/Subtype /Widget /FT /Btn /AS /Yes /Rect [200 698 211 709]",
    )
    assert rows(layout("a.pdf", data)) == ["Lot 412 ☒"]


def test_a_hidden_field_is_left_out():
    field = "/Subtype /Widget /F 2 /FT /Tx /V (412) /Rect [100 696 160 712]"
    assert rows(layout("a.pdf", annotated(shown_text("Lot"), field))) == ["Lot"]


def test_a_typed_annotation_is_read_and_drawn():
    typed = "/Subtype /FreeText /Rect [100 694 200 712] /Contents (412) /DA (/Helv 11 Tf)"
    data = annotated(shown_text("Lot"), typed)
    assert rows(layout("a.pdf", data)) == ["Lot 412"]
    assert has_ink(data, (102, 132, 130, 146))


def test_handwriting_in_ink_is_unexplained():
    ink = "/Subtype /Ink /Rect [100 690 180 720] /InkList [[100 690 140 720 180 690]]"
    assert layout("a.pdf", annotated(shown_text("Lot"), ink)).unexplained == ((100, 122, 180, 152),)


def test_a_sticky_note_is_reported():
    note = "/Subtype /Text /Rect [200 700 220 720] /Contents (Price to be confirmed)"
    (document,) = read_file("a.pdf", annotated(shown_text("Price"), note))
    assert document.notes == ("Page 1 has a comment: “Price to be confirmed”",)


def test_a_file_attached_inside_a_pdf_is_reported_unread():
    with pypdfium2.PdfDocument(pdf(["Lot 12"])) as document:
        document.new_attachment("addendum.pdf").set_data(pdf(["Lot 13"]))
        data = saved(document)
    assert "addendum.pdf" in read_file("a.pdf", data)[0].unread[0]


SQUARE = "72 699 10 10 re S "
CROSS = "72 699 m 82 709 l 72 709 m 82 699 l S "
FOUR_SIDES = "72 699 10 .6 re 72 708.4 10 .6 re 72 699 .6 10 re 81.4 699 .6 10 re f "


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        pytest.param(SQUARE, "☐", id="empty"),
        pytest.param(FOUR_SIDES, "☐", id="four separate sides"),
        pytest.param(SQUARE + CROSS, "☒", id="cross"),
        pytest.param(SQUARE + "74 704 m 77 700 l 85 712 l S ", "☒", id="tick that overshoots"),
        pytest.param(SQUARE + "74 701 6 6 re f ", "☒", id="filled in"),
        pytest.param(SQUARE + shown_text("X", x=73.5), "☒", id="typed cross"),
        pytest.param(SQUARE + shown_text("7", x=74), "7", id="a cell around a digit"),
        pytest.param(shown_text("[ ]"), "☐", id="empty brackets"),
        pytest.param(shown_text("[x]"), "☒", id="crossed brackets"),
    ],
)
def test_a_drawn_tick_box_is_one_word(drawing, expected):
    page = layout("a.pdf", raw_pdf(drawing + shown_text("Finance", x=92)))
    assert (rows(page), page.unexplained) == ([f"{expected} Finance"], ())


def test_drawn_radio_buttons_are_tick_boxes():
    def draw(canvas):
        for x, label in ((72, "Yes"), (150, "No")):
            canvas.circle(x, 704, 5)
            canvas.drawString(x + 10, 700, label)
        canvas.circle(150, 704, 2, fill=1)

    assert rows(layout("a.pdf", pdf(draw))) == ["☐ Yes ☒ No"]


def test_a_tick_box_in_a_symbol_font_is_read():
    def draw(canvas):
        canvas.drawString(90, 700, "Yes")
        canvas.drawString(150, 700, "No")
        canvas.setFont("ZapfDingbats", 11)
        for x, symbol in ((72, "❏"), (132, "❏"), (132, "✔")):
            canvas.drawString(x, 700, symbol)

    assert rows(layout("a.pdf", pdf(draw))) == ["☐ Yes ☒ No"]


def test_a_cross_typed_over_a_printed_box_ticks_it():
    typed = "/Subtype /FreeText /Rect [71 697 84 711] /Contents (X)"
    data = annotated(SQUARE + shown_text("Finance", x=92), typed)
    assert rows(layout("a.pdf", data)) == ["☒ Finance"]
