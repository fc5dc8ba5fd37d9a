"""`summarizer serve`"""

import logging
import os
from pathlib import Path
from typing import Any

import click
from waitress.server import create_server

from ..index import BACKENDS, SearchUnavailable
from ..server import Access, Posts, make_app, open_posts_index
from ..server.access import MAX_BODY_BYTES, check_token, origin_of
from .options import FOLDER, engine_options, indexing, make_summarizer


def _origins(context: click.Context, _: click.Parameter, given: tuple[str, ...]) -> list[str]:
    for origin in given:
        if origin != "*" and not origin_of(origin):
            raise click.BadParameter(f"{origin} is not an origin, such as https://example.com")
    return [origin_of(origin) or origin for origin in given]


@click.command()
@click.argument("folder", type=FOLDER, required=False)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True)
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    callback=_origins,
    help="A site whose pages may search, or *; repeat it.  [default: the folder's own, localhost]",
)
@click.option(
    "--rate",
    type=click.IntRange(1),
    default=600,
    show_default=True,
    help="Requests a minute from one address, without the token.",
)
@click.option(
    "--proxy", default="127.0.0.1", show_default=True, help="Whose X-Forwarded-For counts."
)
@click.option("--url-pattern", default="", help="Where posts are published: /posts/:year/:slug/")
@click.option("--index", help="A SQLite file, or an index's address: http://localhost:9200/blog")
@click.option("--backend", type=click.Choice(list(BACKENDS)), help="[default: by --index]")
@engine_options
def serve(
    folder: Path | None,
    host: str,
    port: int,
    origins: list[str],
    rate: int,
    proxy: str,
    url_pattern: str,
    index: str | None,
    backend: str | None,
    **options: Any,
) -> None:
    """Serve summaries and search as a JSON API, and a search box for the posts in FOLDER.

    Putting and deleting posts needs the token in SUMMARIZER_TOKEN.
    """
    make_summarizer(**options)  # report a bad option before any work
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    token = os.environ.get("SUMMARIZER_TOKEN", "").strip()
    try:
        check_token(token)
        opened = open_posts_index(index, backend, folder, options)
        posts = Posts(opened, folder, url_pattern=url_pattern, progress=indexing, **options)
        is_local = host in ("localhost", "::1") or host.startswith("127.")
        access = Access(token, {*origins, *filter(None, [origin_of(posts.home)])}, rate, is_local)
        server: Any = create_server(
            make_app(posts, access),
            host="127.0.0.1" if host == "localhost" else host,
            port=port,
            max_request_body_size=MAX_BODY_BYTES,
            connection_limit=500,
            channel_timeout=30,
            asyncore_use_poll=True,
            trusted_proxy=proxy,
            trusted_proxy_headers={"x-forwarded-for"},
        )
    except (ValueError, OSError, ImportError, SearchUnavailable) as error:
        raise click.ClickException(str(error)) from None
    url = f"http://{f'[{host}]' if ':' in host else host}:{getattr(server, 'effective_port', port)}"
    click.echo(f"Serving on {url}, described at {url}/openapi.json\n{opened} holds the posts.")
    click.echo(f'The search box: <script src="{url}/search.js" defer></script>')
    if not token:
        click.echo("To put and delete posts, set SUMMARIZER_TOKEN.")
    with posts.following():
        server.run()
