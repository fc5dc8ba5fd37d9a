"""What `fill` does on every platform: which posts need work, and what each is to get."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from ..hashing import short_hash
from ..ownership import Value, mark_of
from ..readers.marks import Entry
from ..readers.publication import is_protected
from .base import Change, Platform, Post, Problem

if TYPE_CHECKING:
    from .writer import Writer

BATCH = 200
ATTEMPTS = 3  # at a post that others keep editing


class Filled(NamedTuple):
    place: str
    before: Mapping[str, Value]
    after: Mapping[str, Value]  # the parts that changed; empty if none did


def fill(
    platform: Platform, *, dry_run: bool = False, **options: Any
) -> Iterator[Filled | Problem]:
    """One outcome a post, as the work is done. The options are `Summarizer`'s."""
    planner = _Planner(platform, options)
    listed = iter(platform.posts())
    while batch := list(islice(listed, BATCH)):
        yield from _settle(batch, planner.plan, list if dry_run else platform.write)


def _settle(
    posts: list[Post | Problem],
    plan: Callable[[Post], Change | Filled | Problem],
    write: Callable[[list[Change]], Iterable[Change | Post | Problem]],
) -> Iterator[Filled | Problem]:
    for _ in range(ATTEMPTS):
        plans = [plan(post) if isinstance(post, Post) else post for post in posts]
        yield from (each for each in plans if not isinstance(each, Change))
        changes, posts = [each for each in plans if isinstance(each, Change)], []
        for outcome in write(changes) if changes else ():
            if isinstance(outcome, Change):
                yield Filled(outcome.post.place, outcome.post.values, outcome.values)
            elif isinstance(outcome, Problem):
                yield outcome
            else:
                posts.append(outcome)
    yield from (Problem(post.place, "it kept changing, so it was left as it is") for post in posts)


class _Planner:
    def __init__(self, platform: Platform, options: Mapping[str, Any]) -> None:
        self.platform, self.options = platform, options
        # Not the site's statistics or our own version: no post changes unless it was edited.
        self.settings = short_hash(options, platform.fields.tags)

    @cached_property
    def writer(self) -> "Writer":
        """Made for the first post that needs it, so a run with nothing to do studies nothing."""
        from .writer import Writer

        return Writer(self.platform, self.options)

    @cached_property
    def typed(self) -> set[str]:
        """The marks of authors' text, where one post's marks can be taken for another's."""
        posts = self.platform.posts() if self.platform.shares_marks else ()
        return {
            mark_of(post.values[part])
            for post in posts
            if isinstance(post, Post)
            for part in post.marks.authors(post.key, post.values)
        }

    def plan(self, post: Post) -> Change | Filled | Problem:
        record = post.record
        is_closed = is_protected(record) or not record.body
        source = short_hash(self.settings, record.title, is_closed, text=record.body)[:12]
        authors = post.marks.authors(post.key, post.values, source)
        ours = {part: value for part, value in post.values.items() if part not in authors}
        if is_closed:  # and what it was given while it was open must go
            wanted: dict[str, Value] = {part: value[:0] for part, value in ours.items() if value}
        else:
            wanted = {p: v for p, v in ours.items() if not post.marks.is_current(source, p, v)}
        is_renamed = any(ours.values()) and not post.marks.knows(post.key)
        if not wanted and not is_renamed:
            return Filled(post.place, post.values, {})
        if wanted and not is_closed:
            writer = self.writer
            try:
                wanted = writer.write(record, wanted)
            except ValueError as error:
                return Problem(post.place, str(error))
        changed = {part: new for part, new in wanted.items() if mark_of(new) != mark_of(ours[part])}
        return Change(post, changed, Entry.of(post.key, source, ours | wanted, self.typed))
