"""Each installation makes its own secret key, so there is no default to forget to change."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def load_or_create(path: Path) -> str:
    if not path.exists():
        # Linked into place whole, so that processes starting together all read the same key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()
