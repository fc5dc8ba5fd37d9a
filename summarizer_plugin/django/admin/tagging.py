"""Suggests tags for a post, the site's own first, and creates the ones that an editor takes."""

from dataclasses import dataclass
from typing import Any

from django.contrib.admin import AdminSite, ModelAdmin
from django.core.exceptions import PermissionDenied
from django.forms import ModelForm, ModelMultipleChoiceField
from django.http import HttpRequest
from django.utils.text import slugify

from summarizer_plugin.keywords.tags import suggest_tags
from summarizer_plugin.readers.keywords import split_keywords

from ..content.sources import Source
from .preview import Preview

MOST_SUGGESTIONS = 10
MOST_KNOWN = 5000


@dataclass(frozen=True)
class Tag:
    name: str
    existing: bool
    value: str | None  # What the form's field takes. None for a row that is yet to be created.


class Tagger:
    """Works on the form's tags field or, if it has none, on its keywords field."""

    def __init__(self, site: AdminSite, request: HttpRequest, form: ModelForm) -> None:
        self.site, self.request = site, request
        self.source = Source.of_article(form.instance)
        registration = self.source.registration
        self.path = registration.tags or registration.keywords
        root, _, self.column = (registration.tags or "").partition("__")
        name = next((n for n in (root, registration.keywords) if n and n in form.fields), None)
        self.field = form[name] if name else None
        field = form.fields.get(root)
        self.choices = field if isinstance(field, ModelMultipleChoiceField) else None

    def suggest(self, preview: Preview) -> list[Tag]:
        known, terms = self.known(), self.source.registration.summarizer.terms
        may_add = not self.choices or self.tag_admin()
        tags = []
        for name in suggest_tags(preview.document, preview.result.keywords, known, terms):
            if name in known:
                tags.append(Tag(name, True, known[name]))
            elif may_add:
                tags.append(Tag(name, False, None if self.choices else name))
        return tags[:MOST_SUGGESTIONS]

    def known(self) -> dict[str, str]:
        """Return the site's tags by name."""
        if self.choices:
            rows: Any = self.choices.queryset
            pairs = rows.values_list(self.column or "pk", self.choices.to_field_name or "pk")
            return {str(name): str(value) for name, value in pairs[:MOST_KNOWN] if name}
        if not self.path:
            return {}
        values = self.source.published().order_by("-pk").values_list(self.path, flat=True)
        names = (name for value in values[:MOST_KNOWN] for name in split_keywords(value))
        return {name: name for name in list(dict.fromkeys(names))[:MOST_KNOWN]}

    def tag_admin(self) -> ModelAdmin | None:
        """Return the tag model's admin, if this user may add tags there."""
        rows = self.choices.queryset if self.choices else None
        if rows is None or not self.site.is_registered(rows.model):
            return None
        admin = self.site.get_model_admin(rows.model)
        return admin if admin.has_add_permission(self.request) else None

    def create(self, name: str) -> Tag:
        """Add a tag through its own admin form, as the "+" beside the field would."""
        admin: Any = self.tag_admin()
        if not (admin and self.choices):
            raise PermissionDenied
        slugs = dict.fromkeys(admin.get_prepopulated_fields(self.request), slugify(name, True))
        form = admin.get_form(self.request)({**slugs, self.column: name})
        if name not in (known := self.known()):
            if not form.is_valid():
                raise ValueError(" ".join(f"{k}: {v[0]}" for k, v in form.errors.items()))
            tag = admin.save_form(self.request, form, change=False)
            admin.save_model(self.request, tag, form, change=False)
            admin.log_addition(self.request, tag, [{"added": {}}])
            known[name] = str(self.choices.prepare_value(tag))
        return Tag(name, True, known[name])
