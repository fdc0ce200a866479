import hashlib
import secrets

from django.contrib.auth.hashers import make_password
from django.db import transaction

from audits.accounts.models import User
from audits.api.models import Token
from audits.refusals import RefusedError

PREFIX = "par_"


@transaction.atomic
def issue_token(name: str) -> str:
    """A new token for the client of this name, which is created if need be."""
    name = " ".join(name.split())
    if not 0 < len(name) <= 150:
        raise RefusedError("Give the client a name of 1 to 150 characters.")
    client, _ = User.objects.get_or_create(
        username=name, defaults={"is_api_client": True, "password": make_password(None)}
    )
    if not client.is_api_client:
        raise RefusedError(f"“{name}” is a person's username. Give the client a name of its own.")
    if not client.is_active:
        raise RefusedError(f"The client “{name}” is inactive. An admin can make it active again.")
    secret = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(client=client, sha256=_hash(secret), hint=secret[:10])
    return secret


def client_for(secret: str) -> User | None:
    return User.objects.filter(tokens__sha256=_hash(secret), is_active=True).first()


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
