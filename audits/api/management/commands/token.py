from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from audits.api.tokens import issue_token
from audits.refusals import RefusedError


class Command(BaseCommand):
    help = "Create an API client and print its token, which is shown only once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="what history calls the client, such as “Practice CRM”")

    def handle(self, *, name: str, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)  # this may come before `serve`
        try:
            self.stdout.write(issue_token(name))
        except RefusedError as refusal:
            raise CommandError(str(refusal)) from refusal
