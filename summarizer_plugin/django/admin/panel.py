"""The requests that the panel on the edit page makes. Each carries the whole unsaved form."""

from dataclasses import asdict
from typing import Any

from django.contrib.admin import ModelAdmin
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Model
from django.forms import IntegerField
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import View

from ..content.owners import typed_parts
from ..content.results import entry_for
from ..content.sources import Source
from ..throttle import over_limit
from ..worker.editing import regenerate
from .form import PanelForm
from .preview import preview
from .wording import describe_owner, describe_state

REQUESTS_A_MINUTE = 120


class PanelView(View):
    model_admin: ModelAdmin = None  # type: ignore[assignment]

    def answer(self, form: PanelForm) -> dict[str, Any]:
        raise NotImplementedError

    def post(self, request: HttpRequest) -> HttpResponse:
        article = self.editable_article()
        if over_limit(f"panel {request.user.pk}", REQUESTS_A_MINUTE):
            message = _("Too many requests. Try again in a minute.")
            return JsonResponse({"error": message}, status=429)
        form_class: Any = self.model_admin.get_form(request, article, change=article is not None)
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


class PreviewView(PanelView):
    def answer(self, form: PanelForm) -> dict[str, Any]:
        registration = Source.of_article(form.instance).registration
        found = preview(form, form.max_chars())
        outputs, sentences = registration.outputs, found.result.sentences
        if "summary" in outputs and "_summarizer_toggle" in form.data:
            place = IntegerField(min_value=0, max_value=len(sentences) - 1)
            summary = found.toggled(place.clean(form.data["_summarizer_toggle"]))
            return {"stored": outputs["summary"].dump(summary)}
        generated = found.generated["summary"]
        return {
            "summary": found.published("summary"),
            "keywords": found.published("keywords"),
            "generated": generated,
            "stored": outputs["summary"].dump(generated) if "summary" in outputs else generated,
            "owners": {
                part: {
                    "typed": part in found.typed,
                    "outdated": part in found.outdated,
                    "label": describe_owner(part in found.typed, part in found.outdated),
                }
                for part in ("summary", "keywords")
            },
            "max_chars": found.max_chars,
            "sentences": [
                {"text": sentence.text, "chosen": chosen}
                for sentence, chosen in zip(sentences, found.chosen(), strict=True)
            ],
            "tags": [asdict(tag) for tag in form.tagger.suggest(found.result)],
        }


class StateView(PanelView):
    """Where the saved post stands, and what its generated fields hold now."""

    def answer(self, form: PanelForm) -> dict[str, Any]:
        if form.instance._state.adding:
            raise ValueError(_("Save the post first."))
        self.act(form.instance)
        article = self.editable_article()
        source, entry = Source.of_article(article), entry_for(article)
        outputs, stored = source.registration.outputs, source.registration.stored(article)
        return {
            "state": describe_state(article),
            "pending": bool(entry and entry.state == entry.State.PENDING),
            "values": {
                part: form.fields[outputs[part].name].prepare_value(stored[part]) or ""
                for part in stored.keys() - typed_parts(source, stored, entry)
                if outputs[part].name in form.fields
            },
        }

    def act(self, article: Model) -> None:
        pass


class RegenerateView(StateView):
    def act(self, article: Model) -> None:
        regenerate([article])
