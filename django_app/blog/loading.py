"""Loads a folder of posts or a JSONL corpus into the blog, and later its changes."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from summarizer_plugin.readers import Reader, Record
from summarizer_plugin.readers.publication import undated_name
from summarizer_plugin.readers.sites import find_site

from .images import copy_images
from .incoming import Incoming, body_hash, content_hash, heading_hash, incoming
from .models import Category, Origin, Post, Tag, is_public

BATCH = 200
FIELDS = ["title", "slug", "body", "format", "summary", "keywords", "category", "status"]
FIELDS += ["published_at", "expires_at", "updated_at"]


class Loader:
    """A bad post goes to `on_error` with its place, and the others are still loaded."""

    def __init__(
        self, path: Path, on_error: Callable[[str], object], *, references: bool = False
    ) -> None:
        self.path, self.reader, self.references = path, Reader(on_error), references
        self.counts = Counter[str]()
        self.notes: list[str] = []
        self.places: dict[str, str] = {}  # Of this load, by slug.
        self.undated: list[int] = []
        self.origins = {origin.place: origin for origin in Origin.objects.all()}
        self.moved = [o for o in self.origins.values() if not _file_of(o.place).exists()]
        self.labels: dict[Any, dict[str, Any]] = {
            model: {each.name.casefold(): each for each in model.objects.order_by("-pk")}
            for model in (Category, Tag)
        }

    def load(self) -> None:
        posts = self.reader.read(self.path, self.convert)
        while batch := list(islice(posts, BATCH)):
            with transaction.atomic():
                self.store(batch)
        self.note_missing_files()
        # An undated page, such as "About", must not pass for the latest news.
        dated = Post.objects.filter(is_public()).exclude(pk__in=self.undated)
        if oldest := dated.aggregate(date=Min("published_at"))["date"]:
            Post.objects.filter(pk__in=self.undated).update(published_at=oldest)

    def note_missing_files(self) -> None:
        """Jekyll and Hexo withdraw a post by moving its file to `_drafts`."""
        loaded = self.path.resolve()
        gone = [o for o in self.moved if o.post_id and _file_of(o.place).is_relative_to(loaded)]
        drafts = find_site(loaded).root.glob("**/_drafts/**/*.*") if gone else ()
        names = {path.stem for path in drafts}
        for origin in gone:
            file = _file_of(origin.place)
            if not names & {file.stem, undated_name(Record(file.stem, "", path=file))}:
                self.notes.append(f"{origin.place}: the file is gone, and its post stays.")
            elif not origin.is_draft:
                _withdraw(origin)
                self.notes.append(f"{origin.place}: moved to _drafts, so its post is now a draft.")

    def convert(self, record: Record) -> tuple[str, Incoming]:
        found = incoming(record, references=self.references or record.path is not None)
        first = self.places.setdefault(found.post.slug, self.reader.place)
        if first != self.reader.place:
            raise ValueError(f"its slug {found.post.slug!r} is taken by {first}")
        place = str(record.path.resolve()) if record.path else f"{self.path.resolve()}\n{record.id}"
        return place, found

    def store(self, batch: list[tuple[str, Incoming]]) -> None:
        by_slug = Post.objects.in_bulk([found.post.slug for _, found in batch], field_name="slug")
        new = []
        for place, found in batch:
            self.counts["drafts"] += found.post.status == Post.Status.DRAFT
            holder = by_slug.get(found.post.slug)
            origin = self.origins.get(place) or self.renamed(place, found)
            if origin is None and holder is None:
                new.append((Origin(place=place), found))
            elif holder and _is_anothers(holder, origin):
                self.reader.place = _shown(place)
                self.reader.report(ValueError(f"its slug {holder.slug!r} is another post's"))
            else:
                self.counts[self.update(origin or Origin(place=place, post=holder), found)] += 1
        self.add(new)

    def renamed(self, place: str, found: Incoming) -> Origin | None:
        """Find the post of a file that has gone, by its slug, its body, or its title and date."""
        slug, body = found.post.slug, body_hash(found.post)
        for origin in self.moved:
            is_rewritten = found.is_dated and origin.heading_hash == heading_hash(found.post)
            if origin.slug == slug or origin.body_hash == body or is_rewritten:
                self.moved.remove(origin)
                origin.place = place
                Origin.objects.filter(pk=origin.pk).update(place=place)
                return origin
        return None

    def add(self, new: list[tuple[Origin, Incoming]]) -> None:
        for _, found in new:
            found.post.category = self.label(Category, found.category)
        posts = {found.post.slug: found.post for _, found in new}
        Post.objects.bulk_create(posts.values())
        for slug, pk in Post.objects.filter(slug__in=posts).values_list("slug", "pk"):
            posts[slug].pk = pk  # SQLite before 3.35 does not return the new keys.
        link = Post.tags.through
        link.objects.bulk_create(
            link(post=found.post, tag=self.label(Tag, name))
            for _, found in new
            for name in found.tags
        )
        Origin.objects.bulk_create(self.note(origin, found) for origin, found in new)
        self.undated += [found.post.pk for _, found in new if not found.is_dated]
        self.counts["added"] += len(new)

    def update(self, origin: Origin, found: Incoming) -> str:
        """Apply a file's changes, and return what became of them."""
        if origin.post_id is None:
            return "deleted"
        if origin.file_hash == found.hash():
            return "unchanged"
        post = Post.objects.get(pk=origin.post_id)
        if _was_edited(post, origin):
            note = "edited in the admin, so the file's changes are not applied"
            if found.post.status == Post.Status.DRAFT and origin.is_draft is False:
                _withdraw(origin)
                note += ", except that it is now a draft"
            self.notes.append(f"{_shown(origin.place)}: {note}.")
            return "edited"
        found.post.pk, found.post.updated_at = post.pk, timezone.now()
        found.post.category = self.label(Category, found.category)
        if not found.is_dated:
            found.post.published_at = post.published_at
        Post.objects.bulk_update([found.post], FIELDS)
        post.tags.set(self.label(Tag, name) for name in found.tags)
        self.note(origin, found).save()
        return "updated"

    def note(self, origin: Origin, found: Incoming) -> Origin:
        """Copy a stored post's images, and record what was loaded."""
        post = found.post
        if found.path and ("![" in post.body or "<img" in post.body):
            copy_images(post, found.path, self.path)
        origin.post_id, origin.slug, origin.heading_hash = post.pk, post.slug, heading_hash(post)
        origin.file_hash, origin.post_hash = found.hash(), content_hash(post)
        origin.body_hash, origin.is_draft = body_hash(post), post.status == Post.Status.DRAFT
        return origin

    def label(self, model: Any, name: str) -> Any:
        """`Python` and `python` are one, spelt as it first was."""
        known = self.labels[model]
        if name and name.casefold() not in known:
            known[name.casefold()] = model.objects.create(name=name)
        return known.get(name.casefold())


def _withdraw(origin: Origin) -> None:
    post = Post.objects.get(pk=origin.post_id)
    was_as_loaded = origin.post_hash == content_hash(post)
    post.status = Post.Status.DRAFT
    post.save(update_fields=["status"])
    post_hash = content_hash(post) if was_as_loaded else origin.post_hash
    Origin.objects.filter(pk=origin.pk).update(is_draft=True, file_hash="", post_hash=post_hash)


def _is_anothers(holder: Post, origin: Origin | None) -> bool:
    """Tell whether the post that has a file's slug is not that file's."""
    if origin is None:
        return Origin.objects.filter(post=holder).exists()
    return origin.post_id not in (None, holder.pk)


def _was_edited(post: Post, origin: Origin) -> bool:
    """A post with no origin was written in the admin, or loaded before origins were kept."""
    edits = LogEntry.objects.filter(
        content_type__app_label="blog", content_type__model="post", object_id=str(post.pk)
    ).exclude(change_message="[]")
    if origin.pk is None:
        return edits.exists()
    return (
        origin.post_hash != content_hash(post)
        or edits.filter(action_time__gt=origin.loaded_at).exists()
    )


def _file_of(place: str) -> Path:
    return Path(place.partition("\n")[0])


def _shown(place: str) -> str:
    return place.replace("\n", ", id ")
