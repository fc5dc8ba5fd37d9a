"""Suggests tags for a post, the site's own first, and creates the ones that an editor takes."""

from dataclasses import dataclass
from typing import Any

from django.contrib.admin import AdminSite, ModelAdmin
from django.db.models import Model
from django.forms import ModelForm, ModelMultipleChoiceField
from django.http import HttpRequest
from django.utils.text import slugify
from django.utils.translation import gettext as _

from summarizer_plugin import Result
from summarizer_plugin.readers.keywords import split_keywords

from ..content.sources import Source

MOST_SUGGESTIONS = 10
MOST_KNOWN = 5000
NEW = "summarizer-new:"  # In a list of keys, it starts the name of a tag that has no row yet.


@dataclass(frozen=True)
class Tag:
    name: str
    existing: bool
    value: str  # What the form's field takes.


class Tagger:
    """Works on the form's tags field or, if it has none, on its keywords field."""

    def __init__(self, site: AdminSite, request: HttpRequest, form: ModelForm) -> None:
        self.site, self.request = site, request
        self.source = Source.of_article(form.instance)
        registration = self.source.registration
        self.path = registration.tags or registration.keywords
        root, self.column = (registration.tags or "").partition("__")[::2]
        name = next((n for n in (root, registration.keywords) if n and n in form.fields), None)
        self.field = form[name] if name else None
        field = form.fields.get(root)
        self.choices = field if isinstance(field, ModelMultipleChoiceField) else None

    def suggest(self, result: Result) -> list[Tag]:
        known, may_add = self.known(), not self.choices or self.tag_admin()
        tags = []
        for name in result.suggest_tags(known, limit=MOST_SUGGESTIONS):
            if name in known:
                tags.append(Tag(name, True, known[name]))
            elif may_add:
                tags.append(Tag(name, False, NEW + name if self.choices else name))
        return sorted(tags, key=lambda tag: not tag.existing)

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

    def problem_with(self, name: str) -> str:
        """Return why this user cannot add a tag of this name, or nothing."""
        if self._row(name):
            return ""
        if not self.tag_admin():
            return _("You may not add tags.")
        errors = self._form_for(name).errors
        return " ".join(f"{name}: {messages[0]}" for messages in errors.values())

    def create(self, name: str) -> Model:
        """Add a tag through its own admin form, as the "+" beside the field would."""
        admin: Any = self.tag_admin()
        if existing := self._row(name):
            return existing
        form = self._form_for(name)
        form.full_clean()
        tag = admin.save_form(self.request, form, change=False)
        admin.save_model(self.request, tag, form, change=False)
        admin.log_addition(self.request, tag, [{"added": {}}])
        return tag

    def _row(self, name: str) -> Model | None:
        rows: Any = self.choices and self.choices.queryset
        return rows.filter(**{f"{self.column or 'pk'}__iexact": name}).first()

    def _form_for(self, name: str) -> ModelForm:
        admin: Any = self.tag_admin()
        slugs = dict.fromkeys(
            admin.get_prepopulated_fields(self.request), slugify(name, allow_unicode=True)
        )
        return admin.get_form(self.request)({**slugs, self.column: name})
