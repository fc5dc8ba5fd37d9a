"""A post, with what its author wrote about it."""

from dataclasses import dataclass

from ..errors import check_text
from ..readers import Record
from ..readers.keywords import split_keywords
from ..readers.labels import keywords_of, summary_of, tags_of
from ..topics import Article


@dataclass(frozen=True)
class Example:
    """No method sees `summary` or `keywords`. Without either, a post only lends statistics."""

    article: Article
    category: str | None = None
    summary: str = ""
    keywords: tuple[str, ...] = ()

    @classmethod
    def of(cls, record: Record) -> "Example":
        summary, keywords = record.fields.get("summary") or "", record.fields.get("keywords") or []
        if record.path:
            summary, keywords = summary_of(record), keywords_of(record) or tags_of(record)
        check_text('"summary"', summary)
        if not isinstance(keywords, list | str):
            raise ValueError(f'"keywords" must be a list, not {keywords!r}')
        # Only a digest reads dates, so their spelling is no reason to refuse any other record.
        clustered = record.fields.get("cluster") not in (None, "")
        plain = Article(record.id, record.body, record.title, record.format)
        article = Article.of(record) if clustered else plain
        return cls(article, record.category, summary.strip(), tuple(split_keywords(keywords)))
