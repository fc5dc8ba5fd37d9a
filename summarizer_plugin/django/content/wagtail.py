"""What is particular to Wagtail: restricted pages, sites, locales and StreamFields."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db.models import Exists, F, Model, OuterRef, Q, QuerySet
from django.db.models.lookups import StartsWith
from django.http import HttpRequest
from django.utils.html import escape, linebreaks

ALIASES_OF_ALIASES = 4
HEADINGS = {"heading", "subheading", "heading_text", "title", "subtitle", "h2", "h3", "h4"}
ASIDES = {"caption", "attribution", "credit", "alt_text", "label", "button_text", "link_text"}
SETTINGS = {"anchor", "anchor_id", "css_class", "classname", "language", "icon", "slug"}


def is_page(model: type[Model]) -> bool:
    return apps.is_installed("wagtail") and issubclass(model, _page_model())


def unrestricted() -> Q:
    """Live, with no password, login or group asked for, here or above.

    Wagtail's own `public()` reads the restrictions when it is called, and passes over aliases.
    """
    paths = ["alias_of__" * steps + "view_restrictions" for steps in range(ALIASES_OF_ALIASES + 1)]
    pages = _page_model()._base_manager
    closed = Q(*((f"{path}__isnull", False) for path in paths), _connector=Q.OR)
    above = pages.filter(pk__in=pages.filter(closed).values("pk"))
    return Q(~Exists(above.filter(StartsWith(OuterRef("path"), F("path")))), live=True)


def on_site(pages: QuerySet, request: HttpRequest) -> QuerySet:
    sites: Any = apps.get_model("wagtailcore.Site")
    if sites.objects.count() < 2:
        return pages
    site = sites.find_for_request(request)
    if site is None:
        return pages.none()
    roots = site.root_page.get_translations(inclusive=True).values_list("path", flat=True)
    return pages.filter(Q(*(("path__startswith", path) for path in roots), _connector=Q.OR))


def locales(model: type[Model]) -> list[str]:
    """Return the languages that a model's rows may be in, if each row has one."""
    if not (getattr(settings, "WAGTAIL_I18N_ENABLED", False) and apps.is_installed("wagtail")):
        return []
    from wagtail.coreutils import get_content_languages
    from wagtail.models import TranslatableMixin

    return list(get_content_languages()) if issubclass(model, TranslatableMixin) else []


def is_stream(field_or_value: object) -> bool:
    return hasattr(field_or_value, "stream_block")


def stream_html(value: Any) -> str:
    """Return the text that readers get. Rendering would add block keys and choice values."""
    return "".join(_html(value.stream_block, value))


def _html(block: Any, value: Any, name: str = "") -> Iterator[str]:
    from wagtail import blocks

    name = block.name or name
    if not value or name in SETTINGS or not getattr(block, "search_index", True):
        return
    if isinstance(block, blocks.BaseStreamBlock):
        for child in value:
            yield from _html(child.block, child.value)
    elif isinstance(block, blocks.BaseStructBlock) and hasattr(value, "items"):
        for key, child in block.child_blocks.items():
            yield from _html(child, value.get(key))
    elif isinstance(block, blocks.ListBlock):
        for item in value:
            yield f"<li>{''.join(_html(block.child_block, item, name))}</li>"
    elif isinstance(block, blocks.RichTextBlock | blocks.RawHTMLBlock):
        yield f"<div>{getattr(value, 'source', value)}</div>"
    elif isinstance(block, blocks.CharBlock | blocks.TextBlock):
        yield _text_html(value, name, isinstance(block, blocks.BlockQuoteBlock))
    elif "Table" in type(block).__name__:
        yield from (
            f"<figure>{escape(cell)}</figure>" for cell in block.get_searchable_content(value)
        )


def _text_html(text: str, name: str, is_quote: bool) -> str:
    if name == "code":
        return f"<pre>{escape(text)}</pre>"
    tag = "h2" if name in HEADINGS else "figure" if name in ASIDES else "div"
    tag = "blockquote" if is_quote else tag
    return f"<{tag}>{linebreaks(text, autoescape=True)}</{tag}>"


def _page_model() -> Any:
    return apps.get_model(getattr(settings, "WAGTAIL_PAGE_MODEL", "wagtailcore.Page"))
