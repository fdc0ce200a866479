"""PDFs, set by Typst. Data goes in as JSON, so nobody's text is ever read as markup."""

import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings


def typeset(template: str, data: object, images: Mapping[str, bytes] | None = None) -> bytes:
    import typst  # large, and seldom needed

    source = settings.ASSETS_DIR / "templates" / template
    with TemporaryDirectory() as folder:
        files = {"main.typ": source.read_bytes(), "data.json": json.dumps(data).encode()}
        for name, content in (files | dict(images or {})).items():
            Path(folder, name).write_bytes(content)
        return bytes(typst.compile(str(Path(folder, "main.typ"))))
