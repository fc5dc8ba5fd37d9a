"""The address at which a site's generator publishes a post."""

import re
from datetime import datetime
from pathlib import PurePosixPath
from urllib.parse import quote, urlsplit

from .keywords import split_keywords
from .publication import DATED_NAME
from .records import Record, as_text, pick
from .sites import Site

_JEKYLL_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_DATE_WORDS = {"year": "%Y", "short_year": "%y", "month": "%m", "day": "%d", "y_day": "%j"}
_DATE_WORDS |= {"hour": "%H", "minute": "%M", "second": "%S", "monthname": "%B"}


def address_of(
    site: Site, name: str, record: Record, date: datetime | None, pattern: str = ""
) -> str:
    """`name` is the post's path in its content folder. `pattern` overrules the site's own."""
    path = PurePosixPath(name).with_suffix("")
    language = ""
    if site.generator == "hugo":
        path, language = _hugo_language(site, path, record)
    if path.name == "index" and site.generator != "hexo":
        path = path.parent
    fields = {str(key).lower(): as_text(value) or "" for key, value in record.fields.items()}
    if date and site.generator in ("jekyll", "hexo"):
        date = date.astimezone(site.zone)
    words = fields | _words(site, path, record, fields) | _date_words(date)
    usual = pattern or _pattern(site, path, fields)
    address = re.sub(r":([a-z_]+)", lambda word: words.get(word[1], ""), usual)
    if urlsplit(address).scheme in ("http", "https"):
        return address
    if site.generator == "hugo" and not (pattern or fields.get("url")):
        address = f"{language}/{_hugo_path(site, address)}"
    base = "" if pattern else urlsplit(home_of(site)).path
    return quote(re.sub("/+", "/", f"/{base}/{address}"), safe="/%@+~,")


def home_of(site: Site) -> str:
    """The site's own address, as far as its configuration gives it."""
    names = ("url", "baseurl") if site.generator == "jekyll" else ("baseurl", "site_url", "url")
    parts = [as_text(pick(site.config, name)) or "" for name in names]
    return "/".join(part.strip("/") for part in parts if part)


def _pattern(site: Site, path: PurePosixPath, fields: dict[str, str]) -> str:
    config = site.config
    if site.generator == "hugo":
        sections = config["permalinks"].get("page", config["permalinks"])
        own = sections.get(path.parts[0]) if isinstance(sections, dict) and path.parts else None
        ending = ".html" if pick(config, "uglyurls") is True else "/"
        return fields.get("url") or own or f"/:sections/:slugorfilename{ending}"
    if fields.get("permalink"):
        return fields["permalink"]
    if site.generator == "jekyll" and "_posts" in path.parts:
        style = str(config.get("permalink") or "date")
        return _JEKYLL_STYLES.get(style, style)
    if site.generator == "jekyll":
        collections = config.get("collections")
        own = (
            collections.get(str(path)[1:].split("/")[0]) if isinstance(collections, dict) else None
        )
        return (own or {}).get("permalink") or "/:collection/:path:output_ext"
    if site.generator == "hexo":
        return str(config.get("permalink") or ":year/:month/:day/:title/")
    if site.generator == "pelican":
        return "/:slug.html"
    return "/:path.html" if config.get("use_directory_urls") is False else "/:path/"


def _words(
    site: Site, path: PurePosixPath, record: Record, fields: dict[str, str]
) -> dict[str, str]:
    slug, folders = fields.get("slug", ""), path.parent.parts
    categories = split_keywords(pick(record.fields, "categories", "category"))
    words = {
        "path": str(path) if path.name else "",
        "section": folders[0] if folders else "",
        "sections": "/".join(folders),
        "title": record.title,
        "slug": slug or (record.title if site.generator == "hugo" else path.name),
        "output_ext": ".html",
        "categories": "/".join(categories),
        "category": "/".join(categories) or "uncategorized",
        **dict.fromkeys(["name", "filename", "contentbasename"], path.name),
        **dict.fromkeys(["slugorfilename", "slugorcontentbasename"], slug or path.name),
    }
    if site.generator == "jekyll":
        if isinstance(spaced := pick(record.fields, "categories"), str):
            categories = spaced.split()
        above = folders[: folders.index("_posts")] if "_posts" in folders else ()
        title = re.sub(r"[^\w.~!$&'()+,;=@]+", "-", slug or DATED_NAME.sub("", path.name)).strip(
            "-"
        )
        words["categories"] = "/".join(dict.fromkeys([*above, *categories])).lower()
        words |= {"title": title, "slug": _slug(title), "name": _slug(path.name)}
        if str(path).startswith("_"):
            words["collection"], _, words["path"] = str(path)[1:].partition("/")
    elif site.generator == "hexo":
        words |= {"title": slug or str(path), "post_title": _slug(record.title)}
    elif site.generator == "astro":
        inside = "/".join([*folders[:1], slug]) if slug else words["path"]
        words["path"] = inside.lower().replace(" ", "-")
    elif site.generator == "pelican":
        words["slug"] = slug or _slug(record.title)
    return words


def _date_words(date: datetime | None) -> dict[str, str]:
    if date is None:
        return {}
    words = {word: date.strftime(code) for word, code in _DATE_WORDS.items()}
    return words | {"i_month": str(date.month), "i_day": str(date.day)}


def _hugo_language(site: Site, path: PurePosixPath, record: Record) -> tuple[PurePosixPath, str]:
    """The path less any language in its name, and the language's part of the address."""
    languages = {name.lower(): each for name, each in site.config["languages"].items()}
    default = str(pick(site.config, "defaultcontentlanguage") or "en").lower()
    language = default
    for name, each in languages.items():
        folder = pick(each, "contentdir") if isinstance(each, dict) else None
        if folder and name != default and record.path:
            language = (
                name if record.path.resolve().is_relative_to(site.root / folder) else language
            )
    if path.suffix[1:].lower() in {*languages, default}:
        path, language = path.with_suffix(""), path.suffix[1:].lower()
    has_folder = language != default or pick(site.config, "defaultcontentlanguageinsubdir")
    return path, language if has_folder else ""


def _hugo_path(site: Site, address: str) -> str:
    address = re.sub(r"(?:-|\s)*\s(?:-|\s)*", "-", re.sub(r"[^\w\s./#+~@-]", "", address))
    return address if pick(site.config, "disablepathtolower") else address.lower()


def _slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text).strip("-").lower()
