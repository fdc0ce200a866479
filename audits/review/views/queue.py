from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from audits.deals.models import Deal, Stage
from audits.review import figures, queue
from audits.review.export import as_csv
from audits.review.forms import colleagues
from audits.review.views.common import attachment, person

PAGE_SIZE = 50


@dataclass(frozen=True)
class Selection:
    tab: str
    sort: str
    search: str
    deals: QuerySet[Deal]

    @classmethod
    def of(cls, request: HttpRequest) -> "Selection":
        search, tab, sort = (request.GET.get(name, "").strip() for name in ("q", "tab", "sort"))
        usual_tab = "all" if search else queue.TO_DO
        return cls(
            tab if tab in queue.TABS else usual_tab,
            sort if sort in queue.SORTS else "risk",
            search,
            queue.matching(search, person(request) if request.GET.get("mine") else None),
        )

    def listed(self) -> QuerySet[Any]:
        return queue.listed(self.deals, self.tab, self.sort)


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    selection = Selection.of(request)
    counts = queue.counts(selection.deals)
    page = Paginator(selection.listed(), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "selection": selection,
        "tab": queue.TABS[selection.tab],
        "tabs": [(key, tab.label, counts[key]) for key, tab in queue.TABS.items()],
        "sorts": queue.SORTS,
        "page": page,
        "is_moving": any(deal.stage == Stage.CHECKING or _is_unread(deal) for deal in page),
        "colleagues": list(colleagues()),
        "today": timezone.localdate(),
    }
    return render(request, "queue/queue.html", context)


@require_safe
def export(request: HttpRequest) -> HttpResponse:
    sheet = as_csv(Selection.of(request).listed())
    return attachment(sheet, "text/csv; charset=utf-8", f"deals-{timezone.localdate()}.csv")


@require_safe
def next_deal(request: HttpRequest) -> HttpResponse:
    after = request.GET.get("after", "")[:18]
    if audit_id := queue.next_audit_id(person(request), int(after) if after.isdecimal() else None):
        return redirect("audit", audit_id)
    messages.success(request, "There is no other deal waiting for you.")
    return redirect("queue")


@require_safe
def dashboard(request: HttpRequest) -> HttpResponse:
    context = {"dashboard": figures.dashboard(timezone.now()), "weeks": figures.WEEKS}
    return render(request, "queue/dashboard.html", context)


def _is_unread(deal: Deal) -> bool:
    return deal.stage == Stage.AWAITING_CONTRACT and deal.terms is None
