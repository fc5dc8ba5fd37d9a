import pytest

from summarizer_plugin import Summarizer
from summarizer_plugin.index import IndexedPost, open_index
from summarizer_plugin.search import Results, Scope
from tests.conftest import BACKENDS

summarizer = Summarizer()


class Shelf:
    """Some posts in an index, with no Django. A post's key is its number."""

    def __init__(self, index):
        self.index, self.posts = index, []
        self.scopes = [Scope(index, "posts", summarizer)]

    def add(self, *posts, **more):
        """Each post is its Markdown, or "title | Markdown"."""
        first = len(self.posts)
        for number, post in enumerate(posts, first):
            title, _, body = post.rpartition(" | ")
            document = summarizer.analyze(body, title=title)
            self.posts.append(IndexedPost.of(str(number), document, **more))
        assert self.index.write("posts", self.posts[first:]) == {}

    def search(self, query, *filters, **options):
        return Results(self.scopes, query, *filters, **options)

    def found(self, query, *filters, **options):
        results = self.search(query, *filters, **options)
        numbers = [int(hit.post.key) for hit in results]
        assert results.count() == len(numbers)
        return numbers


@pytest.fixture(params=BACKENDS)
def shelf(request, new_index):
    return Shelf(open_index(new_index(request.param)))
