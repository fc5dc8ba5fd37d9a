"""The requests that the panel on the edit page makes. Each carries the whole unsaved form."""

from dataclasses import asdict
from typing import Any

from django.contrib.admin import ModelAdmin
from django.core.exceptions import PermissionDenied, ValidationError
from django.forms import IntegerField, ModelForm
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import View

from ..content.registry import registration_for
from ..content.results import entry_for
from ..throttle import over_limit
from ..worker.editing import regenerate
from .preview import preview, unsaved
from .tagging import Tagger

REQUESTS_A_MINUTE = 120
LENGTH = IntegerField(required=False, min_value=1, max_value=10_000)


class PanelView(View):
    model_admin: ModelAdmin = None  # type: ignore[assignment]

    def answer(self, form: ModelForm) -> dict[str, Any]:
        raise NotImplementedError

    def post(self, request: HttpRequest) -> HttpResponse:
        article = self.editable_article()
        if over_limit(f"panel {request.user.pk}", REQUESTS_A_MINUTE):
            message = _("Too many requests. Try again in a minute.")
            return JsonResponse({"error": message}, status=429)
        form_class = self.model_admin.get_form(request, article, change=article is not None)
        try:
            return JsonResponse(self.answer(form_class(request.POST, instance=article)))
        except ValidationError as error:
            return JsonResponse({"error": " ".join(error.messages)}, status=400)
        except ValueError as error:
            return JsonResponse({"error": str(error)}, status=400)

    def editable_article(self) -> Any:
        """Return the post being changed, or None for one being added."""
        admin, request = self.model_admin, self.request
        key = request.POST.get("_summarizer_object")
        article = admin.get_object(request, key) if key else None
        if not (
            admin.has_change_permission(request, article)
            if key
            else admin.has_add_permission(request)
        ):
            raise PermissionDenied
        if key and article is None:
            raise Http404
        return article

    def tagger(self, form: ModelForm) -> Tagger:
        return Tagger(self.model_admin.admin_site, self.request, form)


class PreviewView(PanelView):
    def answer(self, form: ModelForm) -> dict[str, Any]:
        registration = registration_for(self.model_admin.model)
        length = LENGTH.clean(self.request.POST.get("_summarizer_length"))
        found = preview(registration, unsaved(form), length)
        summary, field = found.result.summary, registration.summary_field
        return {
            "summary": summary,
            "stored": field.dump(summary) if field else summary,
            "max_chars": found.max_chars,
            "sentences": [{"text": s.text, "chosen": s.chosen} for s in found.result.sentences],
            "tags": [asdict(tag) for tag in self.tagger(form).suggest(found)],
        }


class TagView(PanelView):
    def answer(self, form: ModelForm) -> dict[str, Any]:
        return asdict(self.tagger(form).create(self.request.POST.get("_summarizer_tag", "")))


class RegenerateView(PanelView):
    def answer(self, form: ModelForm) -> dict[str, Any]:
        if form.instance._state.adding:
            raise ValueError(_("Save the post first."))
        regenerate([form.instance])
        return {"state": describe_state(form.instance)}


def describe_state(article: Any) -> str:
    entry = entry_for(article)
    if entry is None:
        return _("Not summarised yet")
    state = str(entry.State(entry.state).label)
    return f"{state}: {entry.error}" if entry.error else state
