"""What an editor can ask for."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Model

from ..conf import BATCH, is_inline
from ..content import wagtail
from ..content.owners import forget, generated_on_site, marks_of, typed_parts
from ..content.posts import Post
from ..content.sources import Source, sources
from ..models import Entry
from . import claims
from .dispatch import run_on_commit

# On an instance that came through a form: the marks of what the editor typed there.
CHOSEN = "_summarizer_chosen"


def regenerate(articles: Iterable[Model]) -> int:
    """Summarise and index posts again, and return their number. What authors typed stays."""
    keys = defaultdict(list)
    for article in articles:
        for source in Source.of_article(article).versions():
            keys[source].append(source.registration.key_of(article))
    counts = {source: _queue(source, some) for source, some in keys.items()}
    return sum(count for source, count in counts.items() if source.registration.version.is_main)


def retry_failed() -> int:
    """Try every post that has an error again now, and return their number."""
    return sum(
        _queue(source, list(source.entries().exclude(error="").values_list("key", flat=True)))
        for source in sources()
    )


def accept(article: Model, parts: Collection[str] = ("summary", "keywords")) -> None:
    """Make what a saved post's fields hold the author's, even if the plugin wrote it.

    Call it in the transaction that saves the post.
    """
    source = Source.of_article(article)
    marks = marks_of(source, source.registration.stored(article))
    keep(source, source.registration.key_of(article), {marks[p] for p in marks if p in parts})


def keep(source: Source, key: str, marks: set[str]) -> None:
    """Note that these values are the author's."""
    with claims.writing(source):
        claims.mark(source, key)  # Voids the claim of a worker that read the old ownership.
        entry: Entry = source.entries([key]).get()
        source.entries([key]).update(
            generated=[mark for mark in entry.generated if mark not in marks],
            **({} if entry.typed is None else {"typed": dict.fromkeys(marks, "") | entry.typed}),
        )
        forget(source, marks)
    run_on_commit(source, [key])


def set_length(article: Model, max_chars: int | None) -> None:
    """Summarise a saved post again, and from now on at this length."""
    source = Source.of_article(article)
    key = source.registration.key_of(article)
    with claims.writing(source):
        claims.mark(source, key)
        source.entries([key]).update(max_chars=max_chars)
    run_on_commit(source, [key])


def protect_typed_text(source: Source, article: Model, saved: Collection[str] | None) -> None:
    """Before a save, keep stale generated text from replacing what was typed since."""
    registration, version = source.registration, source.registration.version
    outputs, chosen = registration.outputs, getattr(article, CHOSEN, None)
    if not version.is_open(article) or (article.pk is None and chosen is None):
        return
    incoming = {
        part: value
        for part, value in registration.stored(article).items()
        if (saved is None or outputs[part].name in saved)
        and isinstance(value, str | list)
        and outputs[part].mark(value) not in {"", *(chosen or ())}
    }
    keys = [] if article.pk is None or not incoming else [registration.key_of(article)]
    current = next(iter(registration.stored_in(source.articles(keys)).values()), {})
    incoming = {part: value for part, value in incoming.items() if value != current.get(part)}
    if not incoming or (not current and chosen is None):
        return
    entry = source.entries(keys).first()
    marks = [*marks_of(source, incoming).values(), *marks_of(source, current).values()]
    on_site = generated_on_site(source, marks)
    for part in incoming.keys() - typed_parts(source, incoming, entry, on_site):
        if not current:  # "Save as new": the other post's words must not show even for a moment.
            version.set(article, outputs[part].name, outputs[part].blank())
        elif part in typed_parts(source, current, entry, on_site):
            version.set(article, outputs[part].name, current[part])
        elif chosen is None and _was_cut(source, article, entry, part, current[part]):
            vars(article).setdefault(CHOSEN, set()).add(outputs[part].mark(incoming[part]))


def _was_cut(source: Source, article: Model, entry: Entry | None, part: str, current: Any) -> bool:
    """Tell, with no form to ask, an editor's deletion from an earlier value that was saved again.

    An instance with today's body is up to date, unless a worker or a revision may lag behind it.
    """
    registration, output = source.registration, source.registration.outputs[part]
    if not (entry and is_inline()) or wagtail.is_page(registration.model):
        return False
    post = Post(registration, article, key=entry.key, published=False)
    post.read_text()
    kept, whole = output.essence(post.stored()[part]), output.essence(current)
    is_part = set(kept) < set(whole) if isinstance(kept, list) else kept != whole and kept in whole
    return is_part and post.body_hash() == entry.body_hash


def _queue(source: Source, keys: list[str]) -> int:
    claims.mark_many(source, keys)
    # With no worker, a person waits for this, so the sweep takes all but the first batch.
    run_on_commit(source, keys[:BATCH] if is_inline() else keys)
    return len(keys)
