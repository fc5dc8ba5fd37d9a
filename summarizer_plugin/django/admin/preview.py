"""What saving an edit form would publish, without saving any of it."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import compress
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import FileField, Model
from django.forms import ModelForm
from django.utils.translation import gettext as _

from summarizer_plugin import MAX_TEXT_CHARS, Frequencies, Result, TextTooLong
from summarizer_plugin.index import SearchUnavailable
from summarizer_plugin.ranking.selection import join

from ..content.charsets import storable
from ..content.owners import generated_on_site, marks_of, typed_parts
from ..content.posts import Post
from ..content.registry import Registration
from ..content.results import entry_for
from ..content.sources import Source
from ..indexes import get_index
from ..modelforms import SummarizerFormMixin
from ..models import Entry
from ..worker.learning import learnt_for
from ..worker.lexicons import load_lexicons
from .wording import is_outdated, too_long

MOST_CHARS = 200_000


@dataclass(frozen=True)
class Preview:
    result: Result
    max_chars: int | None
    # By part: what would be generated, what the author has written instead, and which of that was
    # written for an earlier text.
    generated: dict[str, Any]
    typed: dict[str, Any]
    outdated: set[str]

    def published(self, part: str) -> Any:
        return self.typed.get(part, self.generated[part])

    def chosen(self) -> list[bool]:
        """Tell for each sentence whether the summary to be published has it."""
        if "summary" in self.typed:
            return [each.text in self.typed["summary"] for each in self.result.sentences]
        return [each.chosen for each in self.result.sentences]

    def toggled(self, index: int) -> str:
        """Return the summary with one sentence put in or taken out."""
        texts, chosen = [each.text for each in self.result.sentences], self.chosen()
        summary = own_words = self.typed.get("summary", "")
        for text in compress(texts, chosen):
            own_words = own_words.replace(text, "")
        if not any(map(str.isalnum, own_words)):
            picked = set(compress(texts, chosen)) ^ {texts[index]}
            return join([text for text in dict.fromkeys(texts) if text in picked])
        if chosen[index]:
            return " ".join(summary.replace(texts[index], "").split())
        return join([summary.strip(), texts[index]])


def preview(form: SummarizerFormMixin, max_chars: int | None) -> Preview:
    """Raises ValueError, with a message for the editor, if the text cannot be summarised."""
    source = Source.of_article(form.instance)
    registration, entry = source.registration, entry_for(form.instance)
    saved = registration.stored(form.instance)
    post = _unsaved_post(registration, form)
    try:
        document = post.analyze()
    except TextTooLong:
        raise ValueError(too_long()) from None
    vocabularies = [document.vocabulary]
    try:
        new = [] if entry and entry.indexed else vocabularies
        statistics = get_index(patient=False).batch_frequencies(vocabularies, new)
    except SearchUnavailable:
        statistics = Frequencies()
    load_lexicons(registration)
    result = post.summarize(document, statistics, learnt_for(registration), max_chars)
    generated = {"summary": storable(source)(result.summary), "keywords": result.keywords}
    outputs, typed = registration.outputs, _typed(source, form, saved, entry)
    generated |= {part: each.load(each.dump(generated[part])) for part, each in outputs.items()}
    marks = marks_of(source, typed)
    return Preview(
        result,
        post.budget(document, max_chars),
        generated,
        {part: outputs[part].load(value) for part, value in typed.items()},
        {part for part in typed if is_outdated(entry, marks[part], post.body_hash())},
    )


def _typed(
    source: Source, form: SummarizerFormMixin, saved: dict[str, Any], entry: Entry | None
) -> dict[str, Any]:
    """Return the author's values, as saving the form would leave them."""
    values, edited = source.registration.stored(form.instance), set()
    for part, output in source.registration.outputs.items():
        change = form.was_edited(output, values[part]) if output.name in form.fields else False
        if change and output.mark(values[part]):
            edited.add(part)
        elif change is False:
            values[part] = saved[part]
    on_site = generated_on_site(source, list(marks_of(source, values).values()))
    return {part: values[part] for part in edited | typed_parts(source, values, entry, on_site)}


def _unsaved_post(registration: Registration, form: ModelForm) -> Post:
    post = Post(registration, _filled_in(form), key="", published=False)
    post.read_text()
    if post.error:  # The host's function may need rows that are not saved yet.
        message = _("This text cannot be read before it is saved (%s).")
        raise ValueError(message % type(post.error).__name__) from post.error
    if len(post.body) > MAX_TEXT_CHARS:
        raise ValueError(too_long())
    if len(post.title) + len(post.body) > MOST_CHARS:
        message = _("The preview takes at most %s characters. Saving still writes a summary.")
        raise ValueError(message % f"{MOST_CHARS:,}")
    post.categories = list(filter(None, [_category(registration, post.article)]))
    return post


def _filled_in(form: ModelForm) -> Model:
    """Return the form's instance with every value that is valid so far.

    Validating the whole form would run the host's own checks on a half-written post.
    """
    translated = getattr(form, "_translated_fields", ())  # django-parler's
    version = Source.of_article(form.instance).registration.version
    for field in [*form.instance._meta.concrete_fields, *map(version.field, translated)]:
        if field.name not in form.fields or field.primary_key or isinstance(field, FileField):
            continue
        bound = form[field.name]
        bound.field.required = False  # An emptied body is previewed as empty.
        if not bound.field.disabled:
            with suppress(ValidationError):
                field.save_form_data(form.instance, bound.field.clean(bound.data))
    return form.instance


def _category(registration: Registration, article: Model) -> str | None:
    value: object = article
    with suppress(ValueError):  # An unsaved post cannot follow a relation to many rows.
        for name in (registration.category or "").split("__"):
            value = getattr(value, name, None)
    return value if isinstance(value, str) else None
