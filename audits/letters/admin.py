from django.contrib import admin
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from audits.letters.models import Letter, LetterTemplate
from audits.letters.stationery import PLACEHOLDERS
from audits.rules.admin import FixedRowsAdmin


@admin.register(LetterTemplate)
class LetterTemplateAdmin(FixedRowsAdmin):
    list_display = ("__str__", "subject")
    fields = ("subject", "body", "placeholders")
    readonly_fields = ("placeholders",)

    def add_missing_rows(self) -> None:
        standard = [LetterTemplate.standard(kind) for kind in Letter.Kind]
        LetterTemplate.objects.bulk_create(standard, ignore_conflicts=True)

    def placeholders(self, template: LetterTemplate) -> SafeString:
        return format_html_join("", "<div><code>{{{}}}</code> {}</div>", PLACEHOLDERS.items())
