import secrets

from django.db import transaction

from audits.accounts.models import User


@transaction.atomic
def create_first_admin() -> str | None:
    """Give a new installation a way in. Returns the password, or None if it has people already."""
    if User.objects.filter(is_api_client=False).exists():
        return None
    password = secrets.token_urlsafe(12)
    User.objects.create_superuser("admin", password=password)
    return password
