from django.conf import settings

from comparisons.documents import MAX_FILES

TOO_MANY_FILES = (
    f"That is too many files, so none was kept. The limits are {MAX_FILES} files a version and "
    f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES} at a time."
)


class RefusedError(Exception):
    """An action that the rules do not allow. The message is for the person who tried it."""
