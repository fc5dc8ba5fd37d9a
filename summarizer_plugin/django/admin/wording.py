"""How a post stands, in an editor's words."""

from django.db.models import Model
from django.utils.translation import gettext as _

from summarizer_plugin import MAX_TEXT_CHARS

from ..content.owners import typed_parts
from ..content.results import entry_for
from ..content.sources import Source
from ..models import Entry


def describe_state(article: Model) -> str:
    entry = entry_for(article)
    if entry is None:
        return _("Not summarised yet")
    state = str(entry.State(entry.state).label)
    return f"{state}: {describe_error(entry)}" if entry.error else state


def describe_error(entry: Entry) -> str:
    if entry.error.startswith("TextTooLong"):
        return too_long()
    if entry.state == Entry.State.PENDING:
        return _("It is waiting to be indexed.")
    return _("The post could not be read, or its summary could not be stored.")


def too_long() -> str:
    message = _(
        "The text is too long or too deeply nested to summarise. The limit is %s characters."
    )
    return message % f"{MAX_TEXT_CHARS:,}"


def describe_owner(is_typed: bool, is_outdated: bool) -> str:
    if not is_typed:
        return _("Generated")
    return _("The author’s; the text has changed since") if is_outdated else _("The author’s")


def describe_owners(article: Model) -> dict[str, str]:
    """Return whose each of a saved post's fields is."""
    source, entry = Source.of_article(article), entry_for(article)
    outputs, stored = source.registration.outputs, source.registration.stored(article)
    typed = typed_parts(source, stored, entry)
    return {
        part: describe_owner(part in typed, is_outdated(entry, outputs[part].mark(value)))
        for part, value in stored.items()
        if part in typed or outputs[part].mark(value)
    }


def is_outdated(entry: Entry | None, mark: str, body_hash: str | None = None) -> bool:
    """Tell whether the body has changed since the author wrote the value with this mark."""
    written_for = (entry.typed or {}).get(mark) if entry else None
    return bool(entry and written_for and written_for != (body_hash or entry.body_hash))
