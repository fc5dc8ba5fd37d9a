"""What a reader may ask of the search views."""

from django import forms
from django.utils.translation import gettext_lazy as _

from summarizer_plugin.search import MAX_QUERY_CHARS
from summarizer_plugin.search.parsing import readable


class ReadableField(forms.Field):
    """Text in which a control character is a space, not an error."""

    def to_python(self, value: str | None) -> str:
        if len(value or "") > MAX_QUERY_CHARS:
            message = _("That is too long. Use at most %(limit)d characters.")
            raise forms.ValidationError(message, params={"limit": MAX_QUERY_CHARS})
        return readable(value or "").strip()


class DayField(forms.DateField):
    widget = forms.TextInput({"type": "date"})
    input_formats = ["%Y-%m-%d"]  # 01/02/2026 means different days to different readers.


class SearchForm(forms.Form):
    q = ReadableField(label=_("Search"), required=False)
    category = ReadableField(label=_("Category"), required=False)
    tag = ReadableField(label=_("Tag"), required=False)
    year = forms.IntegerField(label=_("Year"), required=False, min_value=1, max_value=9999)
    since = DayField(label=_("From date"), required=False)
    until = DayField(label=_("To date"), required=False)
    order = forms.ChoiceField(
        label=_("Order"),
        required=False,
        choices=[("relevance", _("Best match first")), ("date", _("Newest first"))],
    )
    literal = forms.BooleanField(required=False)

    def first_error(self) -> str:
        name, errors = next(iter(self.errors.items()))
        return str(errors[0]) if name == "q" else f"{self[name].label}: {errors[0]}"
