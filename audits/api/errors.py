from typing import Any

from django.core.exceptions import TooManyFilesSent
from rest_framework import status, views
from rest_framework.response import Response

from audits.refusals import TOO_MANY_FILES, RefusedError


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RefusedError):
        return Response({"detail": str(error)}, status.HTTP_409_CONFLICT)
    if isinstance(error, TooManyFilesSent):
        return Response({"detail": TOO_MANY_FILES}, status.HTTP_400_BAD_REQUEST)
    return views.exception_handler(error, context)
