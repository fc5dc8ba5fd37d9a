"""Adds summaries to a registered model's admin."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core import checks
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path, reverse
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from ..content.registry import registration_for
from ..content.results import prefetch_results
from ..worker.editing import accept, regenerate
from .panel import PreviewView, RegenerateView, TagView, describe_state
from .status import add_status_page
from .tagging import Tagger

VIEWS = {"preview": PreviewView, "tag": TagView, "regenerate": RegenerateView}
LONGEST_ON_SLIDER = 600


class SummarizerAdminMixin(admin.ModelAdmin):
    """Put it before `ModelAdmin`: `class ArticleAdmin(SummarizerAdminMixin, admin.ModelAdmin)`."""

    def __init__(self, model: type[Model], admin_site: admin.AdminSite) -> None:
        super().__init__(model, admin_site)
        if self.actions is not None:
            self.actions = [*self.actions, "regenerate_summaries"]
        add_status_page(admin_site)

    def check(self, **options: Any) -> list[checks.CheckMessage]:
        problems = super().check(**options)
        try:
            registration_for(self.model)
        except ImproperlyConfigured as error:
            problems.append(checks.Error(str(error), obj=type(self), id="summarizer.E100"))
        return problems

    def get_urls(self) -> list[URLPattern]:
        protect = self.admin_site.admin_view  # Staff only, with a CSRF check.
        return [
            path(
                f"summarizer/{name}/",
                protect(view.as_view(model_admin=self)),
                name=self._url_name(name),
            )
            for name, view in VIEWS.items()
        ] + super().get_urls()

    def _url_name(self, view: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_summarizer_{view}"

    def get_list_display(self, request: HttpRequest) -> Any:
        columns = list(super().get_list_display(request))
        return columns if "summary_state" in columns else [*columns, "summary_state"]

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        prefetch_results(changelist.result_list)
        return changelist

    @admin.display(description=_("Summary status"))
    def summary_state(self, article: Model) -> str:
        return Truncator(describe_state(article)).chars(80)

    @admin.action(description=_("Regenerate summaries and keywords"), permissions=["change"])
    def regenerate_summaries(self, request: HttpRequest, queryset: QuerySet) -> None:
        def permitted(article: Model) -> Model:
            if not self.has_change_permission(request, article):
                raise PermissionDenied
            return article

        count = regenerate(map(permitted, queryset.iterator(chunk_size=200)))
        message = _("Posts regenerated or queued: %d. What authors typed is kept.")
        self.message_user(request, message % count)

    def render_change_form(
        self,
        request: HttpRequest,
        context: dict[str, Any],
        add: bool = False,
        change: bool = False,
        form_url: str = "",
        obj: Model | None = None,
    ) -> Any:
        response: Any = super().render_change_form(request, context, add, change, form_url, obj)
        if add or self.has_change_permission(request, obj):
            # Extending whichever template was chosen leaves the host's own changes in place.
            response.context_data |= {
                "summarizer_parent": response.resolve_template(response.template_name),
                "summarizer": self._panel(request, context["adminform"].form, None if add else obj),
            }
            response.template_name = "summarizer/admin/change_form.html"
        return response

    def _panel(self, request: HttpRequest, form: Any, article: Model | None) -> dict[str, Any]:
        registration, tags = (
            registration_for(self.model),
            Tagger(self.admin_site, request, form).field,
        )
        return {
            "urls": {
                name: reverse(f"admin:{self._url_name(name)}", current_app=self.admin_site.name)
                for name in VIEWS
            },
            "key": "" if article is None else str(article.pk),
            "state": "" if article is None else describe_state(article),
            "summary": form[registration.summary] if registration.summary in form.fields else None,
            "tags": tags,
            "tags_are_json": tags is not None and isinstance(tags.field, forms.JSONField),
            "tags_part": "keywords"
            if tags is not None and tags.name == registration.keywords
            else "",
            "longest": registration.max_chars(LONGEST_ON_SLIDER),
            "accepted": request.POST.get("_summarizer_accept", ""),  # Survives a form with errors.
        }

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if parts := request.POST.get("_summarizer_accept", "").split():
            accept(form.instance, parts)
