"""Adds summaries to a registered model's admin."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core import checks
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html_join
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from ..content.registry import registration_for
from ..content.results import entry_for, prefetch_results
from ..content.sources import Source
from ..worker.editing import regenerate, set_length
from .form import PanelForm
from .panel import PreviewView, RegenerateView, StateView
from .status import add_status_page
from .tagging import NEW, Tag
from .wording import describe_owners, describe_state

VIEWS = {"preview": PreviewView, "state": StateView, "regenerate": RegenerateView}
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

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, *args, **kwargs)
        context = {"summarizer_site": self.admin_site, "summarizer_request": request}
        return type(form.__name__, (PanelForm, form), context)

    def get_autocomplete_fields(self, request: HttpRequest) -> Any:
        """The box for tags answers 403 to those who may not view tags, so they get a list."""
        names = super().get_autocomplete_fields(request)
        root = (registration_for(self.model).tags or "").partition("__")[0]
        if root in names:
            tags: Any = self.opts.get_field(root).related_model
            if not self.admin_site.get_model_admin(tags).has_view_permission(request):
                return [name for name in names if name != root]
        return names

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
        names = {"summary": _("Summary"), "keywords": _("Keywords")}
        whose = describe_owners(article)
        owners = [f"{names[part]}: {owner}" for part, owner in whose.items()]
        if len(whose) > 1 and len(set(whose.values())) == 1:
            owners = [whose["summary"]]
        state = Truncator(describe_state(article)).chars(80)
        return format_html_join("", "<div>{}</div>", ([line] for line in [state, *owners]))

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
                "summarizer": self._panel(context["adminform"].form, None if add else obj),
            }
            response.template_name = "summarizer/admin/change_form.html"
        return response

    def _panel(self, form: PanelForm, article: Model | None) -> dict[str, Any]:
        registration, tags = Source.of_article(form.instance).registration, form.tagger.field
        names = {part: output.name for part, output in registration.outputs.items()}
        if isinstance(registration.body, str):
            names["body"] = registration.version.column(registration.body)
        entry = None if article is None else entry_for(article)
        request = form.summarizer_request
        query = f"?{request.GET.urlencode()}" if "language" in request.GET else ""  # parler's
        return {
            "key": "" if article is None else str(article.pk),
            "state": "" if article is None else describe_state(article),
            "longest": registration.max_chars(LONGEST_ON_SLIDER),
            "has_field": names.get("summary") in form.fields,
            # These two survive a form with errors.
            "accepted": form.data.get("_summarizer_accept", ""),
            "length": form.data.get("_summarizer_length", entry and entry.max_chars) or "",
            "options": {
                "urls": {name: self._url(name) + query for name in VIEWS},
                "fields": {p: form.add_prefix(n) for p, n in names.items() if n in form.fields},
                "tags": None if tags is None else tags.html_name,
                "tagsAreJson": tags is not None and isinstance(tags.field, forms.JSONField),
                "newTags": [asdict(Tag(name, False, NEW + name)) for name in form.new_tags],
                "pending": bool(entry and entry.state == entry.State.PENDING),
                "mostBytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            },
        }

    def _url(self, view: str) -> str:
        return reverse(f"admin:{self._url_name(view)}", current_app=self.admin_site.name)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if not isinstance(form, PanelForm):  # The list's own form has no panel.
            return
        if form.new_tags and form.tagger.field is not None:
            getattr(form.instance, form.tagger.field.name).add(
                *map(form.tagger.create, form.new_tags)
            )
        if "_summarizer_length" in form.data:
            # Even if nothing has changed, so that what was previewed is what is stored.
            set_length(form.instance, form.max_chars())
