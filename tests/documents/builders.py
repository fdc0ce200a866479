"""Makes the files that the tests read. PDF positions are in points from the bottom left."""

import struct
from email.message import EmailMessage
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import openpyxl
import pypdfium2
from docx.oxml.parser import parse_xml
from PIL import Image, ImageFilter
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from comparisons.documents import read_file

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def first_page(name, data):
    return read_file(name, data)[0].pages[0]


def layout(name, data):
    return first_page(name, data).layout


def rows(page_layout):
    """The words as lines of text, top to bottom."""
    lines = []
    for word in sorted(page_layout.words, key=lambda word: word.top + word.bottom):
        if lines and (word.top + word.bottom) / 2 < lines[-1][0].bottom:
            lines[-1].append(word)
        else:
            lines.append([word])
    return [" ".join(w.text for w in sorted(line, key=lambda w: w.left)) for line in lines]


def find(page_layout, text):
    (word,) = (word for word in page_layout.words if word.text == text)
    return word


def box(word):
    return (word.left, word.top, word.right, word.bottom)


def struck(page_layout):
    return [word.text for word in page_layout.words if word.struck]


def pdf(*pages, **options):
    """Each page is a list of lines, or a function that draws on a reportlab canvas."""
    output = BytesIO()
    canvas = Canvas(output, pagesize=A4, **options)
    for page in pages:
        canvas.setFont("Helvetica", 11)
        if callable(page):
            page(canvas)
        else:
            write(canvas, *page)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def write(canvas, *lines):
    for row, line in enumerate(lines):
        canvas.drawString(72, 700 - 24 * row, line)


def raw_pdf(content="", *, page="", catalog="", font="", objects=()):
    """One page in PDF's own syntax, for what reportlab will not write. `objects` start at 6."""
    bodies = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R "
        f"/Resources << /Font << /F1 5 0 R >> >> {page} >>",
        stream(content),
        f"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica {font} >>",
        *objects,
    ]
    text, table = "%PDF-1.7\n", "0000000000 65535 f \n"
    for number, body in enumerate(bodies, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(bodies) + 1
    text += (
        f"xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\n"
        f"startxref\n{len(text)}\n%%EOF\n"
    )
    return text.encode("latin-1")


def stream(content, entries=""):
    return f"<< /Length {len(content)} {entries} >>\nstream\n{content}\nendstream"


def shown_text(text, x=72, y=700):
    return f"BT /F1 11 Tf {x} {y} Td ({text}) Tj ET "


def annotated(content, *annotations, objects=()):
    listed = " ".join(f"<< /Type /Annot {annotation} >>" for annotation in annotations)
    return raw_pdf(content, page=f"/Annots [{listed}]", objects=objects)


def scan(page, *, skew=0.0, blur=0.5):
    """A page as a scanner would see it."""
    with pypdfium2.PdfDocument(pdf(page)) as document:
        picture = document[0].render(scale=2.5).to_pil().convert("L")
    picture = picture.rotate(skew, Image.Resampling.BICUBIC, fillcolor=255)
    return picture.filter(ImageFilter.GaussianBlur(blur))


def paste(canvas, picture):
    canvas.drawImage(ImageReader(picture), 0, 0, *A4)


def image_file(picture, kind="PNG", **options):
    output = BytesIO()
    picture.save(output, kind, **options)
    return output.getvalue()


def saved(document):
    output = BytesIO()
    document.save(output)
    return output.getvalue()


def word_file(markup):
    """A Word document whose body is this WordprocessingML."""
    document = docx.Document()
    document.element.body[:0] = list(parse_xml(f"<w:body {NAMESPACES}>{markup}</w:body>"))
    return saved(document)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts):
    return f"<w:p>{''.join(parts)}</w:p>"


def workbook(*table):
    book = openpyxl.Workbook()
    for row in table:
        book.active.append(row)
    return book


def zip_file(parts):
    output = BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return output.getvalue()


def email(text="See attached.", *, html=None, attachments=()):
    message = EmailMessage()
    message["From"] = "Ada Quill <ada@agency.example>"
    message["Subject"] = "Sales advice"
    message.set_content(text)
    if html:
        message.add_alternative(html, subtype="html")
    for name, data in attachments:
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return message


def outlook_file(subject, body, attachment):
    """An Outlook message with one attachment, given as (name, data)."""

    def properties(header, values):
        streams, table = {}, bytes(header)
        for tag, value in values.items():
            if isinstance(value, int):
                table += struct.pack("<IIQ", tag, 6, value)
            else:
                data = value.encode("utf-16-le") if isinstance(value, str) else value
                table += struct.pack("<IIQ", tag, 6, len(data))
                streams[f"__substg1.0_{tag:08X}"] = data
        return streams | {"__properties_version1.0": table}

    counts = struct.pack("<8x4I8x", 0, 1, 0, 1)
    name, data = attachment
    attached = properties(8, {0x37050003: 1, 0x3707001F: name, 0x37010102: data})
    return compound_file(
        properties(counts, {0x001A001F: "IPM.Note", 0x0037001F: subject, 0x1000001F: body})
        | {"__attach_version1.0_#00000000": attached}
    )


def compound_file(tree):
    """Microsoft's container, for streams under 4,096 bytes that total less than 8,192."""
    free, end = 0xFFFFFFFF, 0xFFFFFFFE
    entries, small, small_chain = [], bytearray(), []

    def chain(first, count):
        return [*range(first + 1, first + count), end]

    def add(name, content, kind):
        entry = {"name": name, "kind": kind, "next": free, "child": free, "start": end, "size": 0}
        entries.append(entry)
        if isinstance(content, dict):
            link = (entry, "child")
            for inner, value in content.items():
                link[0][link[1]] = len(entries)
                link = (add(inner, value, 1 if isinstance(value, dict) else 2), "next")
        else:
            count = -(-len(content) // 64)
            entry.update(start=len(small_chain), size=len(content))
            small_chain.extend(chain(len(small_chain), count))
            small.extend(content.ljust(count * 64, b"\0"))
        return entry

    def sector(numbers):
        return struct.pack(f"<{len(numbers)}I", *numbers).ljust(512, b"\xff")

    root = add("Root Entry", tree, 5)
    directory_sectors, small_sectors = -(-len(entries) // 4), -(-len(small) // 512)
    root.update(start=2 + directory_sectors, size=len(small))
    directory = b"".join(
        struct.pack("<64sHBB", e["name"].encode("utf-16-le"), 2 * len(e["name"]) + 2, e["kind"], 1)
        + struct.pack("<3I36xIQ", free, e["next"], e["child"], e["start"], e["size"])
        for e in entries
    )
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 2, 0, 4096, 1, 1, end, 0, 0
    )
    table = [0xFFFFFFFD, end, *chain(2, directory_sectors), *chain(root["start"], small_sectors)]
    return (
        header.ljust(512, b"\xff")
        + sector(table)
        + sector(small_chain)
        + directory.ljust(512 * directory_sectors, b"\0")
        + small.ljust(512 * small_sectors, b"\0")
    )
