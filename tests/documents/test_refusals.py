import subprocess
import sys

import pytest
from PIL import Image

from comparisons.documents import (
    ACCEPTED_SUFFIXES,
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_PAGES,
    MAX_UNZIPPED_BYTES,
    UnreadableFileError,
    check_file,
    read_file,
    render_page,
)
from tests.documents import builders
from tests.documents.builders import pdf, raw_pdf, shown_text, stream, zip_file


def cause(name, data):
    """The quick check and the full reading must refuse alike."""
    with pytest.raises(UnreadableFileError) as checked:
        check_file(name, data)
    with pytest.raises(UnreadableFileError) as read:
        read_file(name, data)
    assert str(checked.value) == str(read.value) == f"{name}: {read.value.cause}"
    return read.value.cause


@pytest.mark.parametrize("suffix", ACCEPTED_SUFFIXES)
def test_an_empty_file(suffix):
    assert cause(f"a{suffix}", b"") == "The file is empty."


@pytest.mark.parametrize(
    ("name", "build"),
    [
        ("a.pdf", lambda: pdf(["Lot 12"], ["Lot 13"])),
        ("a.docx", lambda: builders.word_file("")),
        ("a.xlsx", lambda: builders.saved(builders.workbook(["Lot"]))),
        ("a.jpg", lambda: builders.image_file(builders.scan(["Lot 12"]), "JPEG")),
        ("a.png", lambda: builders.image_file(builders.scan(["Lot 12"]))),
        ("a.eml", lambda: builders.email(attachments=[("a.pdf", pdf([]))]).as_bytes()),
        ("a.msg", lambda: builders.outlook_file("Offer", "Lot 12", ("a.pdf", pdf([])))),
    ],
)
def test_a_truncated_file(name, build):
    data = build()
    assert "cut short" in cause(name, data[: len(data) * 2 // 3])


@pytest.mark.parametrize("suffix", [".pdf", ".docx", ".xlsx", ".png", ".eml", ".msg", ".txt"])
def test_a_file_that_is_not_what_its_name_says(suffix):
    assert "not really" in cause(f"a{suffix}", bytes(range(256)) * 3 + b"\x81")


def test_a_pdf_that_needs_a_password():
    assert "password" in cause("a.pdf", pdf(["Lot 12"], encrypt="secret"))


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_an_office_file_that_needs_a_password(name):
    assert "password" in cause(name, builders.compound_file({"EncryptedPackage": b"cipher"}))


@pytest.mark.parametrize("dynamic", ["", "/NeedsRendering true"])
def test_an_xfa_form_that_shows_only_please_wait(dynamic):
    data = raw_pdf(
        shown_text("Please wait..."),
        catalog=f"/AcroForm << /Fields [] /XFA 6 0 R >> {dynamic}",
        objects=[stream("<xdp/>")],
    )
    assert "print it to PDF" in cause("a.pdf", data)


@pytest.mark.parametrize(
    ("name", "advice"),
    [("a.doc", ".docx"), ("a.xls", ".xlsx"), ("a.HEIC", ".jpg"), ("a.zip", "Unzip"), ("a", "PDF")],
)
def test_an_unsupported_file_is_told_what_to_be_saved_as(name, advice):
    assert advice in cause(name, b"data")


def test_a_file_past_the_size_limit():
    assert "100 MB" in cause("a.pdf", bytes(MAX_FILE_BYTES + 1))


def test_a_pdf_past_the_page_limit():
    assert "1,501 pages" in cause("a.pdf", pdf(*[[]] * (MAX_PAGES + 1)))


def test_text_past_the_page_limit():
    assert "1,500 pages" in cause("a.txt", b"The vendor sells. " * 400_000)


def test_a_file_past_the_unzipped_limit():
    assert "250 MB" in cause("a.docx", zip_file({"media": bytes(MAX_UNZIPPED_BYTES + 1)}))


def test_an_image_past_the_pixel_limit():
    assert "megapixels" in cause("a.png", builders.image_file(Image.new("1", (9000, 9000))))


def test_an_email_with_too_many_attachments():
    message = builders.email(attachments=[("a.txt", b"Lot")] * (MAX_FILES + 1))
    assert "20 attachments" in cause("a.eml", message.as_bytes())


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b'{"lot_number": ', "line 1"),
        (b"[1]", "one object"),
        (b'{"total_price": NaN}', "not a number"),
        (b'{"lot_number": "1", "lot_number": "2"}', "two different values"),
    ],
)
def test_json_that_is_not_one_clear_object(data, reason):
    assert reason in cause("a.json", data)


@pytest.mark.parametrize("number", [0, 2])
def test_drawing_a_page_that_is_not_there(number):
    with pytest.raises(UnreadableFileError, match=f"no page {number}"):
        render_page("a.pdf", pdf(["Lot 12"]), number)


def test_importing_the_package_loads_no_heavy_library():
    script = "import sys, comparisons.documents; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"cv2", "numpy", "onnxruntime", "pypdfium2", "openpyxl", "docx"} & set(loaded)
