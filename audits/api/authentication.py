from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from audits.accounts.models import User
from audits.api.tokens import client_for


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if client := client_for(key):
            return client, None
        raise AuthenticationFailed("The token is unknown or has been revoked.")
