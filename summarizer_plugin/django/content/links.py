"""What pages show of a post, whatever its model."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Model

from .sources import Source


@dataclass(frozen=True)
class Link:
    object: Model
    title: str
    url: str  # Empty for a model that has none.
    date: date | None


def link_to(article: Model, source: Source | None = None) -> Link:
    registration = (source or _readers_version(article)).registration
    return Link(
        article,
        title=registration.title_of(article) or str(article),
        url=registration.url_of(article),
        date=getattr(article, registration.date, None) if registration.date else None,
    )


def _readers_version(article: Model) -> Source:
    *preferred, last = Source.of_article(article).versions()
    return next((source for source in preferred if source.title_of(article)), last)
