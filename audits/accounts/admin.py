from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.http import HttpRequest

from audits.accounts.models import User


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    list_display = ("username", "first_name", "last_name", "is_active", "is_api_client")
    list_filter = ("is_active", "is_superuser", "is_api_client")

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """People who leave are made inactive: their decisions still need an author."""
        return False
