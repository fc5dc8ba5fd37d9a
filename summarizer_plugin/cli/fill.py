"""`summarizer fill`"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import click
from click.core import ParameterSource

from ..platforms import BadFields, Fields, Filled, PlatformError, Problem, open_platform
from ..platforms import fill as fill_platform
from .options import engine_options, make_summarizer, plain


@click.command()
@click.argument("target")
@click.option("--dry-run", is_flag=True, help="Show the changes, and make none.")
@click.option("--check", is_flag=True, help="As --dry-run, and exit 1 if there would be any.")
@click.option("--tags", is_flag=True, help="Give untagged posts the site's own tags, not keywords.")
@click.option("--summary-field", help="[default: description; in an index, summary]")
@click.option("--keywords-field", help="[default: keywords; with --tags, tags]")
@click.option("--title-field", help="In an index.  [default: title]")
@click.option("--body-field", help="In an index.  [default: body, content or text]")
@engine_options
def fill(target: str, dry_run: bool, check: bool, tags: bool, **options: Any) -> None:
    """Write summaries and keywords into TARGET, and leave what authors wrote.

    TARGET is a folder, the address of a WordPress site, or that of an Elasticsearch or OpenSearch
    index, such as http://localhost:9200/posts.

    \b
    Credentials come from the environment:
      WORDPRESS_USER and WORDPRESS_PASSWORD (an application password)
      ELASTICSEARCH_API_KEY, or ELASTICSEARCH_USER and ELASTICSEARCH_PASSWORD
    """
    names = {
        part: options.pop(f"{part}_field") for part in ("summary", "keywords", "title", "body")
    }
    source = click.get_current_context().get_parameter_source
    if any(source(name) != ParameterSource.DEFAULT for name in options):
        make_summarizer(**options)  # report a bad option before any work
    dry_run = dry_run or check
    counts = Counter[str]()
    try:
        with open_platform(target, Fields(tags=tags, **names)) as platform:
            _report(fill_platform(platform, dry_run=dry_run, **options), counts, dry_run, tags)
    except BadFields as error:
        raise click.UsageError(str(error)) from None
    except (PlatformError, ValueError) as error:
        raise click.ClickException(str(error)) from None
    finally:
        if counts:
            changed = f"{counts['changed']:,} {'would change' if dry_run else 'changed'}"
            rest = [f"{counts[k]:,} {k}" for k in ("unchanged", "skipped", "failed") if counts[k]]
            click.echo(f"Posts: {', '.join([changed, *rest])}.")
    sys.exit(1 if counts["failed"] or (check and counts["changed"]) else 0)


def _report(
    outcomes: Iterable[Filled | Problem], counts: Counter[str], in_full: bool, tags: bool
) -> None:
    echo: Callable[..., None] = print
    if sys.stderr.isatty():
        from tqdm import tqdm

        outcomes, echo = tqdm(outcomes, unit=" posts", leave=False), tqdm.write
    for outcome in outcomes:
        if isinstance(outcome, Problem):
            counts["failed" if outcome.failed else "skipped"] += 1
            echo(plain(f"{outcome.place}: {outcome.cause}"), file=sys.stderr)
            continue
        counts["changed" if outcome.after else "unchanged"] += 1
        names = {part: "tags" if tags and part == "keywords" else part for part in outcome.after}
        if names:
            echo(plain(f"{outcome.place}: {', '.join(names.values())}"))
        for part, name in names.items() if in_full else ():
            for sign, value in (("-", outcome.before[part]), ("+", outcome.after[part])):
                if text := value if isinstance(value, str) else ", ".join(value):
                    echo(f"  {sign} {name}: {plain(text)}")
