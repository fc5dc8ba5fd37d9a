"""Stored results are made again only when ANALYSIS_VERSION rises."""

from pathlib import Path

from summarizer_plugin import ANALYSIS_VERSION, Frequencies, Summarizer
from summarizer_plugin.hashing import short_hash
from summarizer_plugin.readers import read_file

FIXTURES = Path(__file__).parents[1] / "fixtures"
# The hash of a released version never changes. Raise the version and add a line.
RESULTS = {1: "197d159838352da7", 2: "e4cdb98aee33f5f9"}


def test_results_change_only_with_the_version():
    summarizer, posts = Summarizer(), map(read_file, sorted(FIXTURES.glob("*.md")))
    documents = [summarizer.analyze(post.body, title=post.title) for post in posts]
    site = Frequencies.count(document.vocabulary for document in documents)
    results = [summarizer.summarize_document(each, statistics=site) for each in documents]
    found = short_hash([(each.summary, each.keywords) for each in results], dict(site.counts))
    assert found == RESULTS[ANALYSIS_VERSION]
