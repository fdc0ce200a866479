"""Celery processes that live exactly as long as the `serve` command that started them."""

import logging
import os
import subprocess
import sys
import threading
import warnings
from pathlib import Path

logger = logging.getLogger(__name__)

WORKER = ("worker", "--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat")
# The schedule is in settings, so there is no file for a crash to corrupt.
SCHEDULER = ("beat", "--scheduler=config.scheduler:Scheduler")
GRACE_SECONDS = 4


class BackgroundProcess:
    def __init__(self, arguments: tuple[str, ...], data_dir: Path) -> None:
        self.data_dir = data_dir
        self.arguments = arguments
        self.process = self._start()

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *self.arguments],
            # Celery imports from the working folder, where a stray config.py would shadow ours.
            cwd=self.data_dir,
            env=os.environ | {"PARTICULARS_DATA_DIR": str(self.data_dir)},
            stdin=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the parent, which stops its children in order
        )

    def revive(self) -> None:
        if (code := self.process.poll()) is not None:
            logger.warning("Celery's %s ended with %s; restarting it.", self.arguments[0], code)
            self.process.communicate()
            self.process = self._start()

    def stop(self) -> None:
        """A job that is cut short is safe in the database, and resumes at the next start."""
        self.process.terminate()
        try:
            self.process.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
        self.process.communicate()


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the parent's end closes, however it died
    os._exit(1)


if __name__ == "__main__":
    from config.celery import app

    # Its advice is an option that `serve` does not have.
    warnings.filterwarnings("ignore", message="You're running the worker with superuser")
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    app.start(["--quiet", *sys.argv[1:], "--loglevel=WARNING"])
