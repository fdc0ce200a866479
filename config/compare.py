"""`particulars compare`: an audit with the default rules and no database."""

import argparse
import json
import os
import re
import sys
from pathlib import Path
from typing import TextIO

from comparisons.documents import MAX_FILE_BYTES, UnreadableFileError, read_file
from comparisons.extraction import File, read_deal
from comparisons.extraction.language_model import LanguageModel
from comparisons.fields import Rules, compare
from comparisons.fields.comparison import version_in
from comparisons.fields.readings import field_name
from comparisons.fields.report import report

VALID, NOT_VALID, COULD_NOT_RUN = range(3)

# A document's text must not be able to steer the terminal.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def main(argv: list[str]) -> int:
    arguments = _parser().parse_intermixed_args(argv)
    paths = [arguments.eoi, *arguments.contract]
    rules = Rules()
    try:
        eoi, *contract = (_load(path, paths) for path in paths)
        sides = read_deal([eoi], contract, rules, LanguageModel.from_environment())
        result = compare(*sides, rules, version=_version_of(contract))
    except UnreadableFileError as error:
        return _refuse(str(error))
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        # Python would exit with 1, which says that the contract was checked and found wanting.
        return _refuse(f"{', '.join(map(str, paths))}: The comparison failed with {error!r}.")
    _write(json.dumps(result.to_dict(), indent=2) if arguments.json else report(result), sys.stdout)
    return VALID if result.is_valid else NOT_VALID


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="particulars compare",
        description="Check a contract of sale against the buyer's Expression of Interest.",
        epilog="Exits with 0 if the contract is valid, 1 if it differs or needs a person, "
        "and 2 if it could not be checked.",
    )
    parser.add_argument("eoi", metavar="EOI", type=Path, help="the signed Expression of Interest")
    parser.add_argument(
        "contract", metavar="CONTRACT", type=Path, nargs="+", help="the files of one version"
    )
    parser.add_argument("--json", action="store_true", help="print the whole result as JSON")
    return parser


def _load(path: Path, paths: list[Path]) -> File:
    # Files are told apart by name, so namesakes keep their folders.
    has_namesake = any(other.name == path.name and other != path for other in paths)
    try:
        with path.open("rb") as file:
            # One byte past the limit is enough for the refusal.
            return File(str(path) if has_namesake else path.name, file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise UnreadableFileError(str(path), f"{error.strerror}.") from error


def _version_of(contract: list[File]) -> str:
    """Only JSON states a version. The first file to do so is taken at its word."""
    given = (file for file in reversed(contract) if file.name.lower().endswith(".json"))
    stated = (read_file(*file)[0].values or {} for file in given)
    return version_in({field_name(key): value for each in stated for key, value in each.items()})


def _refuse(cause: str) -> int:
    _write(" ".join(cause.split()), sys.stderr)
    return COULD_NOT_RUN


def _write(text: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    printable = _CONTROL.sub("", text).encode(encoding, "backslashreplace").decode(encoding)
    try:
        print(printable, file=stream, flush=True)
    except BrokenPipeError:
        # As under `| head`. Python flushes again as it exits, which would replace the exit code.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
