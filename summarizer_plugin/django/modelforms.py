"""Lets a form say whether the editor changed the summary and keywords."""

from collections.abc import Iterator
from typing import Any

from django import forms

from .content.fields import OutputField
from .content.registry import Registration
from .content.sources import Source
from .worker.editing import CHOSEN


class SummarizerFormMixin(forms.ModelForm):
    """A field that was changed is the author's. One that was not keeps what the post has now.

    The admin mixin adds it by itself.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for _, output in self.summarizer_fields():
            self.fields[output.name].show_hidden_initial = True

    def summarizer_fields(self) -> Iterator[tuple[Registration, OutputField]]:
        for source in Source.of_article(self.instance).versions():
            if source.registration.version.is_open(self.instance):
                for output in source.registration.outputs.values():
                    if output.name in self.fields and not self.fields[output.name].disabled:
                        yield source.registration, output

    def full_clean(self) -> None:
        setattr(self.instance, CHOSEN, set())
        super().full_clean()

    def clean(self) -> dict[str, Any] | None:
        for registration, output in self.summarizer_fields():
            if output.name in self.cleaned_data:
                value = self.cleaned_data[output.name]
                edited = self.was_edited(output, value)
                if edited:
                    getattr(self.instance, CHOSEN).add(output.mark(value))
                elif edited is not None:
                    current = registration.version.get(self.instance, output.name)
                    self.cleaned_data[output.name] = current or output.blank()
        return super().clean()

    def was_edited(self, output: OutputField, value: Any) -> bool | None:
        """Return None where only the value's mark can tell, as in a new post."""
        bound = self[output.name]
        if bound.html_initial_name not in self.data:
            return None
        try:
            shown = output.mark(bound.field.to_python(self.data[bound.html_initial_name]))
        except forms.ValidationError:
            return None
        if self.instance._state.adding and shown in ("", output.mark(value)):
            return None
        return output.mark(value) != shown
