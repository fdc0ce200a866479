from io import BytesIO

from PIL import Image

from comparisons.documents import read_file, render_page
from tests.documents.builders import (
    email,
    find,
    image_file,
    layout,
    outlook_file,
    pdf,
    rows,
    struck,
)


def body(**parts):
    return layout("a.eml", email(**parts).as_bytes())


def test_an_email_gives_its_body_and_then_its_attachments():
    message = email("Lot 412", attachments=[("eoi.pdf", pdf(["Price $640,000"]))])
    first, second = read_file("a.eml", message.as_bytes())
    assert rows(first.pages[0].layout) == [
        "From: Ada Quill <ada@agency.example>",
        "Subject: Sales advice",
        "Lot 412",
    ]
    assert (second.name, second.container, second.pages[0].text) == (
        "eoi.pdf",
        "a.eml",
        "Price $640,000",
    )


def test_the_html_body_is_preferred_and_keeps_its_table():
    html = (
        "<style>p {color: red}</style><p style='display: none'>Preview</p><table>"
        "<tr><th rowspan=2>Buyers<td>Maria&nbsp;Okafor<tr><td>Tom"
        "<tr><td>Lot<td><s>95</s> 59 <input type=checkbox checked></table>"
    )
    page = body(text="Open this in another program", html=html)
    assert rows(page)[2:] == ["Buyers Maria Okafor", "Tom", "Lot 95 59 ☒"]
    assert find(page, "Maria").left == find(page, "Tom").left
    assert (find(page, "Buyers").bold, struck(page)) == (True, ["95"])


def test_quoted_lines_are_marked_alike_in_text_and_html():
    plain = body(text="Now $650,000\n>>Was $640,000")
    html = body(html="Now $650,000<blockquote>Was $640,000</blockquote>")
    assert rows(plain)[2:] == rows(html)[2:] == ["Now $650,000", "> Was $640,000"]


def test_an_attachment_that_cannot_be_read_is_named_and_the_rest_kept():
    message = email(attachments=[("terms.doc", b"old"), ("eoi.txt", b"Lot 412")])
    first, second = read_file("a.eml", message.as_bytes())
    assert "terms.doc" in first.unread[0] and ".docx" in first.unread[0]
    assert second.pages[0].text == "Lot 412"


def test_a_forwarded_message_is_opened_too():
    outer = email()
    outer.add_attachment(email(attachments=[("eoi.txt", b"Lot 412")]))
    names = [document.name for document in read_file("a.eml", outer.as_bytes())]
    assert names == ["a.eml", "forwarded.eml", "eoi.txt"]


def test_a_logo_in_the_signature_is_not_a_document():
    message = email()
    logo = image_file(Image.new("L", (200, 60)))
    message.add_related(logo, "image", "png", cid="<logo>")
    assert [(d.name, d.unread) for d in read_file("a.eml", message.as_bytes())] == [("a.eml", ())]


def test_attachments_with_one_name_are_told_apart_and_each_is_drawn():
    small = image_file(Image.new("L", (30, 20)))
    data = email(attachments=[("p.png", image_file(Image.new("L", (9, 9)))), ("p.png", small)])
    second = read_file("a.eml", data.as_bytes())[2]
    drawn = render_page("a.eml", data.as_bytes(), 1, attachment=second.name)
    assert (second.name, Image.open(BytesIO(drawn)).size) == ("p (2).png", (30, 20))


def test_an_outlook_message_gives_its_body_and_attachment():
    data = outlook_file("Sales advice", "Buyer: Zoë", ("eoi.pdf", pdf(["Lot 412"])))
    first, second = read_file("a.msg", data)
    assert rows(first.pages[0].layout) == ["Subject: Sales advice", "Buyer: Zoë"]
    assert (second.name, second.pages[0].text) == ("eoi.pdf", "Lot 412")
