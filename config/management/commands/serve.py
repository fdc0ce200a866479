import signal
import threading
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from waitress.server import create_server

from audits.accounts.services import create_first_admin
from audits.workflow.demo import load_demo
from comparisons.documents import MAX_FILE_BYTES, MAX_FILES
from config.background import SCHEDULER, WORKER, BackgroundProcess
from config.celery import prune_broker
from config.wsgi import application


class Command(BaseCommand):
    help = "Migrate, then run the web server, a worker and the scheduler until interrupted."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="add demo deals if there are none")

    def handle(self, *, host: str, port: int, demo: bool, **options: Any) -> None:
        stopping = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopping.set())

        try:
            server = create_server(
                application,
                host=host,
                port=port,
                threads=8,
                url_scheme="https" if settings.BEHIND_HTTPS else "http",
                max_request_body_size=2 * MAX_FILES * MAX_FILE_BYTES,
            )
        except (OSError, ValueError) as error:
            message = f"Cannot listen on {host}:{port} ({error}). Choose another with --port."
            raise CommandError(message) from error

        call_command("migrate", interactive=False, verbosity=0)
        prune_broker()  # now, before three processes race to create its tables
        if demo:
            load_demo()
        password = create_first_admin()  # last, so that nothing fails before it is shown

        with ExitStack() as stack:
            children = [BackgroundProcess(each, settings.DATA_DIR) for each in (WORKER, SCHEDULER)]
            for child in children:
                stack.callback(child.stop)
            threading.Thread(target=server.run, daemon=True).start()
            self.welcome(f"http://{host}:{getattr(server, 'effective_port', port)}/", password)
            while not stopping.wait(1):
                for child in children:
                    child.revive()
            server.task_dispatcher.shutdown()

    def welcome(self, url: str, password: str | None) -> None:
        self.stdout.write(f"Particulars is running at {url}")
        if password:
            self.stdout.write(f"  Username: admin\n  Password: {password}  (shown only once)")
        else:
            self.stdout.write("  Lost a password? Run: particulars changepassword USERNAME")
        self.stdout.write(f"  Data is in {settings.DATA_DIR}. Stop with Ctrl-C.")
        self.stdout.flush()
