"""A folder of JSONL corpora, and scores against their authors' summaries and keywords."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import mean

from summarizer_plugin import Document, Frequencies, Summarizer
from summarizer_plugin.evaluation.metrics import keyword_f1, rouge_n, tokens
from summarizer_plugin.ranking.selection import DEFAULT_CHARS
from summarizer_plugin.readers import Record, read_corpus

BLOGS = ("blog-zh", "blog-zh-more", "blog-en", "blog-en-more")
NAMES = (*BLOGS, "news-en", "topics-zh", "keys-zh", "keys-en")
SUMMARIZER = Summarizer()

Output = tuple[str, list[str]]  # a summary and keywords


@dataclass(frozen=True, eq=False)
class Post:
    corpus: str
    record: Record

    @property
    def site(self) -> str:
        return self.record.fields.get("site") or self.corpus

    @property
    def language(self) -> str:
        return self.corpus.split("-")[1]

    @property
    def budget(self) -> int:
        return DEFAULT_CHARS[self.language]

    @property
    def copies_opening(self) -> bool:
        return bool(self.record.fields.get("summary_is_lead"))

    @cached_property
    def reference(self) -> list[str]:
        return tokens(self.record.fields.get("summary") or "")

    @property
    def keywords(self) -> list[str]:
        return self.record.fields.get("keywords") or []

    @cached_property
    def document(self) -> Document:
        record = self.record
        return SUMMARIZER.analyze(
            record.body, title=record.title, format=record.format, category=record.category
        )

    def rouge(self, summary: str) -> float:
        return rouge_n(tokens(summary[: self.budget]), self.reference, 2)


def load(folder: Path) -> dict[str, list[Post]]:
    paths = {name: folder / f"{name}.jsonl" for name in NAMES}
    if missing := [path.name for path in paths.values() if not path.is_file()]:
        raise SystemExit(f"{folder} lacks {', '.join(missing)}")
    return {name: [Post(name, each) for each in read_corpus(paths[name])] for name in NAMES}


def by_site(posts: Iterable[Post]) -> dict[str, list[Post]]:
    sites = defaultdict(list)
    for post in posts:
        sites[post.site].append(post)
    return sites


def statistics(posts: Iterable[Post]) -> Frequencies:
    return Frequencies.count(post.document.vocabulary for post in posts)


def score(outputs: Mapping[Post, Output]) -> dict[str, float]:
    """Means × 100. "Own" leaves out the posts whose reference copies their opening."""
    columns = defaultdict(list)
    for post, (summary, keywords) in outputs.items():
        if post.reference:
            columns["ROUGE-2"].append(rouge := post.rouge(summary))
            if not post.copies_opening:
                columns["own"].append(rouge)
        text = f"{post.record.title} {post.record.body}"
        if (f1 := keyword_f1(keywords, post.keywords, text)) is not None:
            columns["keywords"].append(f1)
    return {name: 100 * mean(values) for name, values in columns.items() if values}


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        cells = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
