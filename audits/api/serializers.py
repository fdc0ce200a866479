from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from audits.api.result_schema import ResultSerializer
from audits.deals.models import Deal
from audits.runs.models import Audit


def _files(help_text: str) -> serializers.ListField:
    # An empty file is let through, to be named on the audit like any other that cannot be used.
    file = serializers.FileField(allow_empty_file=True)
    return serializers.ListField(child=file, allow_empty=False, help_text=help_text)


class NewVersionSerializer(serializers.Serializer[Any]):
    contract = _files("One version of the contract. Repeat the field for each of its files.")


class NewAuditSerializer(NewVersionSerializer):
    eoi = _files("The Expression of Interest.")
    reference = serializers.CharField(
        required=False, allow_blank=True, max_length=60, help_text="Your matter number."
    )
    vendor_email = serializers.EmailField(
        required=False, allow_blank=True, max_length=254, help_text="For an amendment request."
    )


@extend_schema_field(ResultSerializer)
class ResultField(serializers.JSONField):
    pass


class AuditSerializer(serializers.ModelSerializer[Audit]):
    version = serializers.CharField(read_only=True, help_text="Such as V1.")
    error = serializers.SerializerMethodField(help_text="Why it failed, naming the file.")
    result = ResultField(read_only=True, allow_null=True, help_text="Null until it is done.")
    page = serializers.SerializerMethodField(help_text="Where a person reviews it.")

    class Meta:
        model = Audit
        fields = read_only_fields = (
            "id",
            "status",
            "deal",
            "version",
            "is_current",
            "created_at",
            "finished_at",
            "page",
            "error",
            "result",
        )

    def get_error(self, audit: Audit) -> str | None:
        return audit.error or None

    def get_page(self, audit: Audit) -> str:
        return str(self.context["request"].build_absolute_uri(audit.get_absolute_url()))


class DealSerializer(serializers.ModelSerializer[Deal]):
    class Meta:
        model = Deal
        fields = read_only_fields = (
            "id",
            "reference",
            "stage",
            "buyers",
            "address",
            "vendor",
            "audits",
            "created_at",
        )
