from typing import cast

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.pagination import CursorPagination
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from audits.accounts.models import User
from audits.api.serializers import (
    AuditSerializer,
    DealSerializer,
    NewAuditSerializer,
    NewVersionSerializer,
)
from audits.deals.models import Deal
from audits.runs.models import Audit
from audits.workflow import submissions


class NewestFirst(CursorPagination):
    ordering = "-id"
    page_size = 50


class AuditViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Audit]):
    """One check of one version of a contract. Fetch it until its status is done or failed."""

    queryset = Audit.objects.select_related("version")
    serializer_class = AuditSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(request=NewAuditSerializer, responses={202: AuditSerializer})
    def create(self, request: Request) -> Response:
        """Open a deal and queue the check of its first contract."""
        given = NewAuditSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        deal = submissions.open_deal(**given.validated_data, by=cast(User, request.user))
        return _accepted(request, deal.audits.get())


class DealViewSet(viewsets.ReadOnlyModelViewSet[Deal]):
    """One sale: an EOI, and an audit for each version of its contract."""

    queryset = Deal.objects.prefetch_related("audits")
    serializer_class = DealSerializer
    parser_classes = [MultiPartParser]
    pagination_class = NewestFirst

    @extend_schema(request=NewVersionSerializer, responses={202: AuditSerializer})
    @action(detail=True, methods=["post"])
    def versions(self, request: Request, pk: str) -> Response:
        """Add the next version of the contract, and queue its check."""
        deal, given = self.get_object(), NewVersionSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        audit = submissions.add_version(deal, **given.validated_data, by=cast(User, request.user))
        return _accepted(request, audit)


def _accepted(request: Request, audit: Audit) -> Response:
    body = AuditSerializer(audit, context={"request": request}).data
    location = request.build_absolute_uri(reverse("api:audit-detail", args=[audit.pk]))
    return Response(body, status.HTTP_202_ACCEPTED, headers={"Location": location})
