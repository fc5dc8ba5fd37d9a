"""The status page, which stands in the admin where a list of entries would."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import quote
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import NoReverseMatch, URLPattern, path, reverse
from django.utils.translation import gettext as _

from ..content.sources import Source
from ..models import Entry, MissedSearch
from ..upkeep.health import health
from ..worker.editing import retry_failed

MISSES_SHOWN = 20


class StatusAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, name="summarizer_entry_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        can_retry = self.has_change_permission(request)
        if request.method == "POST":
            if not can_retry:
                raise PermissionDenied
            self.message_user(request, _("Posts tried again: %d.") % retry_failed())
            return HttpResponseRedirect(request.path)
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        report = health()
        context = {
            **self.admin_site.each_context(request),
            "title": _("Summaries and search"),
            "report": report,
            "rows": [(row, _plural_name(row.source)) for row in report.sources],
            "failures": [
                (entry, self.edit_url(row.source, entry))
                for row in report.sources
                for entry in row.failures
            ],
            "can_retry": can_retry,
            "misses": MissedSearch.objects.all()[:MISSES_SHOWN],
        }
        request.current_app = self.admin_site.name
        return TemplateResponse(request, "summarizer/admin/status.html", context)

    def edit_url(self, source: Source, entry: Entry) -> str:
        meta = source.registration.model._meta
        name = f"admin:{meta.app_label}_{meta.model_name}_change"
        try:
            return reverse(name, args=[quote(entry.key)], current_app=self.admin_site.name)
        except NoReverseMatch:  # The model is not in this admin site.
            return ""


def add_status_page(site: admin.AdminSite) -> None:
    if not site.is_registered(Entry):
        site.register(Entry, StatusAdmin)


def _plural_name(source: Source) -> str:
    return str(source.registration.model._meta.verbose_name_plural)
