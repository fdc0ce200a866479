from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from audits.deals.models import Deal, LooseFile, Original, Side, Stage
from audits.deals.naming import buyers_in, land_in
from audits.refusals import RefusedError
from audits.review.forms import TrayForm
from audits.review.views.common import cleaned, person, telling_refusals
from audits.runs.models import Audit
from audits.workflow import tray
from comparisons.fields import Particulars


def show(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with telling_refusals(request):
            uploads = cleaned(TrayForm(request.POST, request.FILES))["documents"]
            tray.drop(uploads, by=person(request))
        return redirect("tray")
    files = list(person(request).tray.all())
    earlier = Original.objects.filter(sha256__in=[each.sha256 for each in files if each.sha256])
    seen_in = {each.sha256: each.deal for each in earlier.select_related("deal")}
    context = {
        "form": TrayForm(),
        "unread": sum(each.is_unread for each in files),
        "rows": [
            {
                "file": loose,
                "choice": _choice_for(proposal) if proposal and loose.sha256 not in seen_in else "",
                "own_choice": _choice_for(loose),
                "buyers": buyers_in(Particulars.from_values(loose.terms or {})),
                "land": land_in(Particulars.from_values(loose.terms or {})),
                "seen_in": seen_in.get(loose.sha256),
            }
            for loose, proposal in tray.propose(files).items()
        ],
        "eois": [(_choice_for(e), e) for e in files if e.side != Side.CONTRACT and not e.refusal],
        "deals": [(_choice_for(each), each) for each in _live_deals()],
        "audits": [(_choice_for(each), each) for each in _live_audits()],
    }
    return render(request, "deals/tray.html", context)


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    unread = sum(each.is_unread for each in person(request).tray.all())
    if str(unread) == request.GET.get("unread"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return HttpResponseClientRefresh()


@require_POST
def file_away(request: HttpRequest) -> HttpResponse:
    files = list(person(request).tray.filter(refusal=""))
    destinations: list[tray.Destination] = [*files, *_live_deals(), *_live_audits()]
    offered = {_choice_for(each): each for each in destinations}
    chosen = {each: choice for each in files if (choice := request.POST.get(f"to-{each.pk}"))}
    with telling_refusals(request):
        if not chosen:
            raise RefusedError("Choose where at least one file goes.")
        if not set(chosen.values()) <= set(offered):
            raise RefusedError("A deal changed or a file was filed meanwhile. Choose again.")
        choices = {loose: offered[choice] for loose, choice in chosen.items()}
        deals = len(tray.file_away(choices, by=person(request)))
        filed = f"{len(chosen)} file{pluralize(len(chosen))} to {deals} deal{pluralize(deals)}"
        messages.success(request, f"Filed {filed}.")
    return redirect("tray" if person(request).tray.exists() else "queue")


@require_POST
def discard(request: HttpRequest) -> HttpResponse:
    chosen = request.POST.getlist("discard")
    tray.discard([each for each in person(request).tray.all() if str(each.pk) in chosen])
    return redirect("tray")


def _live_deals() -> list[Deal]:
    return list(Deal.objects.exclude(stage=Stage.CLOSED).order_by("-pk"))


def _live_audits() -> list[Audit]:
    current = Audit.objects.filter(is_current=True).exclude(deal__stage=Stage.CLOSED)
    named = current.select_related("deal", "version").defer("eoi", "contract", "result", "rules")
    return list(named.order_by("-deal_id"))


def _choice_for(destination: tray.Destination) -> str:
    kind = {LooseFile: "file", Deal: "deal", Audit: "audit"}[type(destination)]
    return f"{kind}-{destination.pk}"
