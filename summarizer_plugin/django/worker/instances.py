"""Brings results to an instance that is in memory, such as one that an API is about to return."""

from typing import Any

from django.db.models import Model

from summarizer_plugin import Frequencies
from summarizer_plugin.index import SearchUnavailable

from ..content.posts import read_posts
from ..content.sources import Source
from ..indexes import get_index
from ..models import Entry
from .jobs import make_jobs
from .lexicons import load_lexicons
from .pipeline import batch_statistics


def summarize_now(article: Model) -> None:
    """Fill a saved instance's fields with what the worker will store. It writes nothing."""
    source = Source.of_article(article)
    registration, key = source.registration, source.registration.key_of(article)
    posts = read_posts(source, source.articles([key]))
    entry = source.entries([key]).first() or Entry(key=key, typed={})
    (job,) = make_jobs(source, [entry], posts)
    if job.post and entry.state != Entry.State.DONE:
        job.analyze()
        try:
            statistics = batch_statistics([job], get_index(patient=False))
        except SearchUnavailable:
            statistics = Frequencies()
        load_lexicons(registration)
        job.summarize(statistics)
    for part, value in (job.post.stored() | job.changes).items() if job.post else ():
        if value is not None:
            registration.version.set(article, registration.outputs[part].name, value)


def refresh_results(source: Source, article: Model, key: str, saved: dict[str, Any]) -> None:
    """Give an instance the results of its save, in the fields that still hold what was `saved`."""
    registration = source.registration
    held = registration.stored(article)
    for part, value in registration.stored_in(source.articles([key])).get(key, {}).items():
        if value is not None and part in saved and held.get(part) == saved[part] != value:
            registration.version.set(article, registration.outputs[part].name, value)
