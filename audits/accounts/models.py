from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A member of staff, or another system that calls the API."""

    is_api_client = models.BooleanField("API client", default=False, editable=False)

    def __str__(self) -> str:
        return self.get_full_name() or self.username
