"""Reading both sides of a deal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz import fuzz

from comparisons.documents import MAX_FILES, Document, UnreadableFileError, read_file
from comparisons.extraction.language_model import LanguageModel
from comparisons.extraction.linking import Cast
from comparisons.extraction.second_reading import verify
from comparisons.extraction.side import SideReader, SideReading
from comparisons.extraction.statements import PLACED, UNSURE
from comparisons.fields import Particulars, Reading, Rules, Severity, Side, show, title_of
from comparisons.fields.addresses import Address

_BUYER = ("purchaser_entity", "purchaser_first_name", "purchaser_last_name")
_SAME_STREET = 80


class File(NamedTuple):
    name: str
    data: bytes


def read_deal(
    eoi: Sequence[File],
    contract: Sequence[File],
    rules: Rules,
    second_reader: LanguageModel | None = None,
) -> tuple[Particulars, Particulars]:
    """Raises UnreadableFileError, naming the first file that cannot be used."""
    opened = {Side.EOI: _open(eoi), Side.CONTRACT: _open(contract)}
    readers = {side: SideReader(documents, side, rules) for side, documents in opened.items()}
    casts = {side: Cast.of(reader.read(Cast()).particulars) for side, reader in readers.items()}
    read = {side: reader.read(casts[side.other]) for side, reader in readers.items()}
    found = {side: _with_hints(read[side], read[side.other].particulars, rules) for side in read}
    verified = verify(found, opened, rules, second_reader)
    return verified[Side.EOI], verified[Side.CONTRACT]


def _open(files: Sequence[File]) -> list[Document]:
    if len(files) > MAX_FILES:
        cause = f"One version can have at most {MAX_FILES} files."
        raise UnreadableFileError(files[MAX_FILES].name, cause)
    return [document for file in files for document in read_file(*file)]


def _with_hints(own: SideReading, other: Particulars, rules: Rules) -> Particulars:
    """Where the other document states a field that matters, a passing mention is worth asking about."""
    particulars = own.particulars
    for name, hint in own.hints.items():
        term = name.partition("_")[0]
        given_otherwise = term in ("finance", "settlement") and any(
            f"{term}_{form}" in particulars.readings for form in ("days", "date", "terms")
        )
        if name == "property_address":
            hint = _likeliest_address(hint, other.value(name))
        matters = name in other.readings and rules.severity(name) is not Severity.LOW
        if matters and not given_otherwise:
            particulars = particulars.with_reading(
                name, replace(hint, value=None) if hint.rivals else hint
            )
    for part, rest in (("land_price", "build_price"), ("build_price", "land_price")):
        total, known, wanted = (
            particulars.value("total_price"),
            particulars.value(rest),
            other.value(part),
        )
        if (
            total
            and known
            and wanted
            and part not in particulars.readings
            and total - known != wanted
        ):
            doubt = f"It is not stated, but the total less the {title_of(rest)} is {show(part, total - known)}."
            implied = replace(
                particulars.readings[rest], value=total - known, confidence=UNSURE, doubt=doubt
            )
            particulars = particulars.with_reading(part, implied)
    knows_buyer = any(name.startswith(_BUYER) for name in particulars.readings)
    if "purchaser_entity" in other.readings and not knows_buyer:
        particulars = particulars.with_reading("purchaser_entity", Reading(None, 0.0))
    return particulars


def _likeliest_address(hint: Reading, wanted: str | None) -> Reading:
    """Of the addresses that have no label, the one in the same street is the land's."""
    alike = [
        each
        for each in (hint, *hint.rivals)
        if wanted
        and fuzz.ratio(*(Address.of(str(a)).place for a in (each.value, wanted))) >= _SAME_STREET
    ]
    return replace(alike[0], confidence=PLACED, rivals=(), doubt=None) if len(alike) == 1 else hint
