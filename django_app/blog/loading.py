"""Loads a folder of posts or a JSONL corpus into the blog, in bulk."""

import posixpath
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from django.core.files import File
from django.db import transaction
from selectolax.lexbor import LexborHTMLParser

from summarizer_plugin.readers import Reader, Record

from .incoming import Incoming, incoming
from .models import IMAGE_TYPES, Category, Image, Post, Tag

BATCH = 200


class Loader:
    """A bad post goes to `on_error` with its place, and the others are still loaded."""

    def __init__(self, on_error: Callable[[str], object], *, references: bool = False) -> None:
        self.reader = Reader(on_error)
        self.references = references
        self.places: dict[str, str] = {}  # By slug.
        self.added = self.kept = 0

    def load(self, path: Path) -> None:
        posts = self.reader.read(path, self.convert)
        while batch := list(islice(posts, BATCH)):
            self.insert(batch)

    def convert(self, record: Record) -> Incoming:
        found = incoming(record, references=self.references or record.path is not None)
        first = self.places.setdefault(found.post.slug, self.reader.place)
        if first != self.reader.place:
            raise ValueError(f"its slug {found.post.slug!r} is taken by {first}")
        return found

    @transaction.atomic
    def insert(self, batch: list[Incoming]) -> None:
        # A post that is already here may have been edited since, so it stays as it is.
        present = Post.objects.filter(slug__in=[each.post.slug for each in batch])
        taken = set(present.values_list("slug", flat=True))
        new = [each for each in batch if each.post.slug not in taken]
        categories = _labels(Category, (each.category for each in new))
        tags = _labels(Tag, (name for each in new for name in each.tags))
        for each in new:
            each.post.category = categories.get(each.category)
        Post.objects.bulk_create(each.post for each in new)
        link = Post.tags.through
        link.objects.bulk_create(
            link(post=each.post, tag=tags[name]) for each in new for name in each.tags
        )
        for each in new:
            if each.folder:
                _copy_images(each.post, each.folder.resolve())
        self.added += len(new)
        self.kept += len(taken)


def _labels(model: Any, names: Iterable[str]) -> dict[str, Any]:
    wanted = set(filter(None, names))
    model.objects.bulk_create([model(name=name) for name in wanted], ignore_conflicts=True)
    return model.objects.in_bulk(wanted, field_name="name")


def _copy_images(post: Post, folder: Path) -> None:
    """Take the images that the post shows from its own folder or below, and no other files."""
    sources = (node.attributes.get("src") for node in LexborHTMLParser(post.html()).css("img"))
    for name in {posixpath.normpath(unquote(source)) for source in sources if source}:
        path = folder / name
        if (
            path.suffix.lower().lstrip(".") in IMAGE_TYPES
            and posixpath.isfile(path)  # Unlike Path.is_file, it accepts any string as a name.
            and path.resolve().is_relative_to(folder)
        ):
            with path.open("rb") as file:
                Image.objects.create(post=post, name=name, file=File(file, path.name))
