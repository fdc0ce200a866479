"""The real `particulars serve`, with its worker and scheduler, for tests that need them all."""

import os
import re
import subprocess
import sys
import time

COMMAND = [sys.executable, "-P", "-m", "config"]


def eventually(check, seconds=120):
    """The first true answer. The limit is there to end a hang, not to measure anything."""
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.1)
    return answer


class Server:
    def __init__(self, data, arguments=(), environment=None, folder=None):
        self.data = data
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            **{f"PARTICULARS_{name}": value for name, value in (environment or {}).items()},
            "PARTICULARS_DATA_DIR": str(data),
        }
        self.process = subprocess.Popen(
            [*COMMAND, "serve", "--port", "0", *arguments],
            env=self.environment,
            cwd=folder,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.welcome = "".join(self._lines_until("Ctrl-C"))
        self.url = re.search(r"http://\S+(?=/)", self.welcome)[0]
        password = re.search(r"Password: (\S+)", self.welcome)
        self.password = password and password[1]

    def run(self, *arguments):
        """Another `particulars` command, on the same data."""
        return subprocess.run(
            [*COMMAND, *arguments], env=self.environment, capture_output=True, text=True
        )

    def stop(self):
        self.process.terminate()
        code = self.process.wait(60)
        self.process.stdout.close()
        return code

    def _lines_until(self, text):
        for line in self.process.stdout:
            yield line
            if text in line:
                return
        raise AssertionError("The server stopped before it was ready.")
