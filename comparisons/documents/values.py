"""A JSON object of field names and values."""

import json
from decimal import Decimal

from comparisons.documents.limits import FileFaultError
from comparisons.documents.model import Document


def read(name: str, data: bytes) -> Document:
    try:
        values = json.loads(data, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise FileFaultError(f"The file is not valid JSON: {error}.") from error
    if not isinstance(values, dict):
        raise FileFaultError("The JSON must be one object of field names and values.")
    return Document(name, values=values)
