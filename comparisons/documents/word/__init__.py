"""Word documents."""

from io import BytesIO

import docx
from docx.table import Table as WordTable

from comparisons.documents.model import Document
from comparisons.documents.typesetter import Block, Cell, Paragraph, Run, Table, typeset


def read(name: str, data: bytes) -> Document:
    blocks: list[Block] = []
    for item in docx.Document(BytesIO(data)).iter_inner_content():
        if isinstance(item, WordTable):
            rows = [[Cell([Paragraph([Run(c.text)])]) for c in row.cells] for row in item.rows]
            blocks.append(Table(rows))
        else:
            blocks.append(Paragraph([Run(run.text, bool(run.bold)) for run in item.runs]))
    return Document(name, (typeset(blocks),))
