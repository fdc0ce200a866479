"""Reading documents in a child process, so that a file that hangs or crashes it fails alone.

The child outlives each job, because loading OCR takes longer than most audits do. It imports this
module, which therefore stays free of Django.
"""

import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Callable, Container, Sequence
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar, cast

from comparisons import File, Particulars, Rules, read_deal
from comparisons.documents import Layout, UnreadableFileError, read_file
from comparisons.extraction.language_model import LanguageModel

logger = logging.getLogger(__name__)

T = TypeVar("T")


class CrashedError(Exception):
    """The reader broke. Another try may succeed."""


class TooSlowError(Exception):
    """The reader ran out of time, and would again."""


def read(
    eoi: Sequence[File], contract: Sequence[File], rules: Rules
) -> tuple[Particulars, Particulars]:
    return read_deal(eoi, contract, rules, LanguageModel.from_environment())


def next_scanned_page(
    file: File, done: Container[tuple[str, int]]
) -> tuple[str, int, Layout] | None:
    """The document's name, the page's number and its words."""
    for document in read_file(*file):
        for page in document.pages:
            if page.scanned and page.number and (document.name, page.number) not in done:
                return document.name, page.number, page.layout
    return None


class Reader:
    def __init__(self) -> None:
        self._child: tuple[BaseProcess, Connection] | None = None

    def run(
        self, work: Callable[[], T], *, limit: float, pulse: Callable[[], object], every: float
    ) -> T:
        """Do the work in the child, calling `pulse` every so many seconds until it ends."""
        pipe = self._pipe()
        deadline = time.monotonic() + limit
        try:
            pipe.send(work)
            while not pipe.poll(min(every, limit)):
                if time.monotonic() >= deadline:
                    raise TooSlowError
                pulse()
            outcome = pipe.recv()
        except BaseException as error:
            self.stop()  # or its answer could be taken for the next job's
            if isinstance(error, EOFError | OSError):
                raise CrashedError("The reader crashed.") from error
            raise
        if isinstance(outcome, Exception):
            raise outcome
        return cast(T, outcome)

    def stop(self) -> None:
        if self._child:
            process, pipe = self._child
            self._child = None
            process.kill()
            process.join()
            pipe.close()

    def _pipe(self) -> Connection:
        if self._child is None or not self._child[0].is_alive():
            self.stop()
            ours, theirs = multiprocessing.Pipe()
            # Not forked, which would share the worker's database connection.
            context = multiprocessing.get_context("spawn")
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._child = process, ours
        return self._child[1]


reader = Reader()


def _serve(pipe: Connection) -> None:
    threading.Thread(target=_exit_with_worker, daemon=True).start()
    while True:
        try:
            work = pipe.recv()
        except EOFError:
            return
        pipe.send(_outcome(work))
        del work  # it holds the files


def _outcome(work: Callable[[], object]) -> object:
    try:
        return work()
    except UnreadableFileError as error:
        return error
    except Exception as error:
        logger.exception("The reader failed.")
        return CrashedError(f"The reader met an error ({type(error).__name__}).")


def _exit_with_worker() -> None:
    if worker := multiprocessing.parent_process():
        worker.join()
        os._exit(1)
