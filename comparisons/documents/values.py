"""A JSON object of field names and values."""

import json
from decimal import Decimal

from comparisons.documents.characters import plain
from comparisons.documents.limits import FileFaultError
from comparisons.documents.model import Document
from comparisons.documents.text import decode


def read(name: str, data: bytes) -> Document:
    try:
        values = json.loads(
            decode(data), parse_float=Decimal, parse_constant=_refuse, object_pairs_hook=_object
        )
    except (ValueError, RecursionError) as error:
        raise FileFaultError(f"The file is not valid JSON: {error}.") from error
    if not isinstance(values, dict):
        raise FileFaultError("The JSON must be one object of field names and values.")
    return Document(name, values=values)


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values: dict[str, object] = {}
    for key, value in pairs:
        key, value = plain(key), plain(value) if isinstance(value, str) else value
        if values.setdefault(key, value) != value:
            raise FileFaultError(f"The JSON gives two different values for “{key}”. Keep one.")
    return values


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not a number")
