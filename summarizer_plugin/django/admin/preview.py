"""Summarises what is in an edit form, without saving any of it."""

from contextlib import suppress
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db.models import FileField, Model
from django.forms import ModelForm
from django.utils.translation import gettext as _

from summarizer_plugin import Document, Frequencies, Result
from summarizer_plugin.index import SearchUnavailable

from ..content.posts import Post
from ..content.registry import Registration
from ..indexes import get_index
from ..worker.lexicons import load_lexicons

MOST_CHARS = 200_000


@dataclass(frozen=True)
class Preview:
    document: Document
    result: Result
    max_chars: int | None


def unsaved(form: ModelForm) -> Model:
    """Return the form's instance with every value that is valid so far.

    Validating the whole form would run the host's own checks on a half-written post.
    """
    for field in form.instance._meta.concrete_fields:
        if field.name not in form.fields or field.primary_key or isinstance(field, FileField):
            continue
        bound = form[field.name]
        bound.field.required = False  # An emptied body is previewed as empty.
        if not bound.field.disabled:
            with suppress(ValidationError):
                field.save_form_data(form.instance, bound.field.clean(bound.data))
    return form.instance


def preview(registration: Registration, article: Model, max_chars: int | None) -> Preview:
    """Raises ValueError, with a message for the editor, if the text cannot be summarised."""
    post = Post(registration, article, key="", published=False)
    post.read_text()
    if post.error:  # The host's function may need rows that are not saved yet.
        message = _("This text cannot be read before it is saved (%s).")
        raise ValueError(message % type(post.error).__name__) from post.error
    if len(post.title) + len(post.body) > MOST_CHARS:
        message = _("The preview takes at most %d characters. Saving still writes a summary.")
        raise ValueError(message % MOST_CHARS)
    post.categories = list(filter(None, [_category(registration, article)]))
    document = post.analyze()
    try:
        statistics = get_index(patient=False).batch_frequencies([document.vocabulary], [])
    except SearchUnavailable:
        statistics = Frequencies()
    load_lexicons(registration)
    result = post.summarize(document, statistics, max_chars)
    return Preview(document, result, post.budget(document, max_chars))


def _category(registration: Registration, article: Model) -> str | None:
    value: object = article
    with suppress(ValueError):  # An unsaved post cannot follow a relation to many rows.
        for name in (registration.category or "").split("__"):
            value = getattr(value, name, None)
    return value if isinstance(value, str) else None
