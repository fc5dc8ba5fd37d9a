"""Copies the pictures that a loaded post shows, and no other files."""

import posixpath
from pathlib import Path

from django.core.files import File
from selectolax.lexbor import LexborHTMLParser

from summarizer_plugin.readers.sites import find_site

from .markup import image_name, render
from .models import IMAGE_TYPES, Image, Post

# Where generators keep the files that they serve from the root of a site.
PUBLIC_FOLDERS = ("static", "public", "source", "assets", "content", "docs", "")


def copy_images(post: Post, file: Path, loaded: Path) -> None:
    """`file` is the post's, and `loaded` the folder that was asked for."""
    nodes = LexborHTMLParser(render(post.body, post.format)).css("img")
    for source in {source for node in nodes if (source := node.attributes.get("src"))}:
        name = image_name(source)
        folders = _public_folders(loaded) if source.startswith("/") else [file.parent]
        path = next((each / name for each in folders if _holds(each.resolve(), name)), None)
        if path and not Image.objects.filter(post=post, name=name).exists():
            with path.open("rb") as data:
                Image.objects.create(post=post, name=name, file=File(data, path.name))


def _public_folders(loaded: Path) -> list[Path]:
    """The site's root may be above the folder that was asked for, as it is for `_posts`."""
    roots = [find_site(loaded.resolve()).root, loaded]
    return [root / name for root in roots for name in PUBLIC_FOLDERS]


def _holds(folder: Path, name: str) -> bool:
    path = folder / name
    return (
        path.suffix.lower().lstrip(".") in IMAGE_TYPES
        and posixpath.isfile(path)  # Unlike Path.is_file, it accepts any string as a name.
        and path.resolve().is_relative_to(folder)
    )
