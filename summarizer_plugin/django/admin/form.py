"""What the panel adds to the host's edit form."""

from typing import Any

from django import forms
from django.contrib.admin import AdminSite
from django.http import HttpRequest

from ..content.fields import OutputField
from ..content.sources import Source
from ..modelforms import SummarizerFormMixin
from .tagging import NEW, Tagger

LENGTH = forms.IntegerField(required=False, min_value=1, max_value=10_000)


class PanelForm(SummarizerFormMixin):
    summarizer_site: AdminSite
    summarizer_request: HttpRequest

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.tagger = Tagger(self.summarizer_site, self.summarizer_request, self)
        self.new_tags: list[str] = []  # They become rows only when the post is saved.
        if self.is_bound and self.tagger.choices and self.tagger.field is not None:
            data: Any = self.data
            name = self.tagger.field.html_name
            values = data.getlist(name)
            self.new_tags = list(
                dict.fromkeys(v.removeprefix(NEW) for v in values if v.startswith(NEW))
            )
            if self.new_tags:
                self.data = data = data.copy()
                data.setlist(name, [value for value in values if not value.startswith(NEW)])
                self.tagger.choices.required = False

    def was_edited(self, output: OutputField, value: Any) -> bool | None:
        """What the editor took from the panel is theirs, even if the field held it already."""
        outputs = Source.of_article(self.instance).registration.outputs
        taken = self.data.get("_summarizer_accept", "").split()
        return any(outputs.get(part) is output for part in taken) or super().was_edited(
            output, value
        )

    def max_chars(self) -> int | None:
        return LENGTH.clean(self.data.get("_summarizer_length"))

    def clean(self) -> dict[str, Any] | None:
        self.max_chars()
        for name in self.new_tags:
            if (problem := self.tagger.problem_with(name)) and self.tagger.field is not None:
                self.add_error(self.tagger.field.name, problem)
        return super().clean()
