"""The status page, which stands in the admin where a list of entries would."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import quote
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from ..conf import is_inline
from ..content.sources import sources
from ..models import Entry
from ..queries.misses import still_missed
from ..upkeep.health import SourceHealth, health
from ..upkeep.sweep import sweep_now
from ..worker.editing import retry_failed
from .wording import describe_error

MISSES_SHOWN = 20
MOST_VERIFIED = 5000  # Posts. In a larger index, searches and `status` find damage.


class StatusAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, name="summarizer_entry_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        can_act = self.has_change_permission(request)
        if request.method == "POST":
            if not can_act:
                raise PermissionDenied
            if "check" in request.POST:
                self.check_now(request)
            else:
                self.retry(request)
            return HttpResponseRedirect(request.path)
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        report = health(MOST_VERIFIED)
        context = {
            **self.admin_site.each_context(request),
            "title": _("Summaries and search"),
            "report": report,
            "failures": [each for row in report.sources for each in self.failures(request, row)],
            "can_act": can_act,
            "misses": still_missed(MISSES_SHOWN),
        }
        request.current_app = self.admin_site.name
        return TemplateResponse(request, "summarizer/admin/status.html", context)

    def check_now(self, request: HttpRequest) -> None:
        sweep_now()
        if is_inline():
            self.message_user(request, _("The posts were checked."), messages.INFO)
        else:
            self.message_user(request, _("A worker will check the posts."), messages.INFO)

    def retry(self, request: HttpRequest) -> None:
        tried = retry_failed()
        if not is_inline():
            self.message_user(request, _("Posts queued for a worker: %d.") % tried, messages.INFO)
        elif left := sum(source.entries().exclude(error="").count() for source in sources()):
            self.message_user(request, _("Posts that still fail: %d.") % left, messages.ERROR)
        else:
            self.message_user(request, _("Posts tried again: %d.") % tried)

    def failures(self, request: HttpRequest, row: SourceHealth) -> Iterator[dict[str, Any]]:
        registration = row.source.registration
        rows = row.source.articles(entry.key for entry in row.failures)
        articles = {registration.key_of(article): article for article in rows}
        for entry in row.failures:
            article = articles.get(entry.key)
            name, url = f"{capfirst(registration.model._meta.verbose_name)} {entry.key}", ""
            if article and self.may_view(request, article):  # A draft's title is not for all.
                with suppress(Exception):  # Reading it may be the very thing that fails.
                    name = row.source.title_of(article) or name
                meta = article._meta
                view = f"admin:{meta.app_label}_{meta.model_name}_change"
                url = reverse(view, args=[quote(entry.key)], current_app=self.admin_site.name)
            yield {"entry": entry, "name": name, "url": url, "reason": describe_error(entry)}

    def may_view(self, request: HttpRequest, article: Model) -> bool:
        site, model = self.admin_site, type(article)
        return site.is_registered(model) and site.get_model_admin(
            model
        ).has_view_or_change_permission(request, article)


def add_status_page(site: admin.AdminSite) -> None:
    if not site.is_registered(Entry):
        site.register(Entry, StatusAdmin)
