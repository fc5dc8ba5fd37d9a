"""What `learn` adds: half of a site's posts are the examples for the other half, and back."""

import json
import time
from statistics import mean

from summarizer_plugin import Summarizer
from summarizer_plugin.text.rouge import f1, tokens

from .corpora import BLOGS, Post, by_site, print_table, statistics


def report(corpora: dict[str, list[Post]]) -> None:
    rows = []
    for name in BLOGS:
        sites = [_marks(posts) for posts in by_site(corpora[name]).values()]
        marks = [mark for site in sites for mark in site]
        columns = [_mean(marks, key) for key in ("shipped", "learnt", "keywords", "tags")]
        gains = [_mean(site, "learnt") - _mean(site, "shipped") for site in sites]
        rows.append([name, *columns, min(gains), max(gains)])
    header = ["", "ROUGE-2", "learnt", "keywords as tags", "tags", "worst site", "best site"]
    print_table("Learning from half of each site", header, rows)

    examples = [post.record for name in BLOGS for post in corpora[name]]
    started = time.process_time()
    learnt = Summarizer().learn(examples)
    row = [len(examples), time.process_time() - started, len(json.dumps(learnt.to_json())) / 1e6]
    print_table("Learning from all the blogs as one site", ["posts", "seconds", "MB"], [row])


def _marks(posts: list[Post]) -> list[dict[str, float]]:
    marks = []
    for half in (0, 1):
        tried = posts[1 - half :: 2]
        summarizer = Summarizer(max_chars=posts[0].budget, statistics=statistics(tried))
        before = [summarizer.summarize_document(post.document) for post in tried]
        summarizer.learn(post.record for post in posts[half::2])
        for post, shipped in zip(tried, before, strict=True):
            learnt = summarizer.summarize_document(post.document)
            mark = {"shipped": post.rouge(shipped.summary), "learnt": post.rouge(learnt.summary)}
            if post.keywords:
                mark["keywords"] = _tag_f1(shipped.keywords, post)
                mark["tags"] = _tag_f1(learnt.tags, post)
            marks.append(mark)
    return marks


def _tag_f1(suggested: list[str], post: Post) -> float:
    given, wanted = ({tuple(tokens(tag)) for tag in tags} for tags in (suggested, post.keywords))
    return f1(len(given & wanted), 5, len(wanted))


def _mean(marks: list[dict[str, float]], key: str) -> float:
    return 100 * mean(mark[key] for mark in marks if key in mark)
