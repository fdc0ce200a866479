from django.core.exceptions import TooManyFilesSent
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.template.loader import render_to_string

from audits.refusals import TOO_MANY_FILES


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    too_many = isinstance(exception, TooManyFilesSent)
    cause = TOO_MANY_FILES if too_many else "The request was not understood."
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": cause}, status=400)
    return HttpResponseBadRequest(render_to_string("400.html", {"cause": cause}))
