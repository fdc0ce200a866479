"""Reading both sides of a deal."""

from collections.abc import Sequence
from typing import NamedTuple

from comparisons.documents import read_file
from comparisons.fields import Particulars, Rules


class File(NamedTuple):
    name: str
    data: bytes


def read_deal(
    eoi: Sequence[File], contract: Sequence[File], rules: Rules, second_reader: object = None
) -> tuple[Particulars, Particulars]:
    return _read(eoi), _read(contract)


def _read(files: Sequence[File]) -> Particulars:
    documents = [document for file in files for document in read_file(*file)]
    values = {key: value for each in documents for key, value in (each.values or {}).items()}
    return Particulars.from_values(values, files[0].name)
