"""`manage.py summarizer sync | rebuild | status | learn | lexicons | evaluate`."""

import io
import json
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from summarizer_plugin.django.conf import BATCH
from summarizer_plugin.django.content.sources import sources
from summarizer_plugin.django.indexes import get_index
from summarizer_plugin.django.upkeep.health import Health, health
from summarizer_plugin.django.upkeep.rebuild import rebuild
from summarizer_plugin.django.upkeep.sync import INDEX_TRIES, find_work, work_off
from summarizer_plugin.django.worker.learning import learn
from summarizer_plugin.django.worker.lexicons import build_lexicons
from summarizer_plugin.index import IndexDamaged, IndexOutdated, SearchUnavailable
from summarizer_plugin.search.parsing import printable

MOST_A_BATCH = 1000


def batch_size(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_A_BATCH:
        raise ArgumentTypeError(f"{text!r} is not a number from 1 to {MOST_A_BATCH}")
    return int(text)


class Command(BaseCommand):
    help = "Keep summaries, keywords and the search index up to date."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)

        def add_action(name: str, help: str) -> ArgumentParser:
            return actions.add_parser(name, help=help, parents=[_common_options()])

        sync = add_action("sync", help="Bring every post and the index up to date.")
        sync.add_argument("--dry-run", action="store_true", help="Only count what is out of date.")
        sync.add_argument("--force", action="store_true", help="Redo up-to-date posts too.")
        sync.add_argument("--batch-size", type=batch_size, default=BATCH, help="Posts a batch.")
        new = add_action("rebuild", help="Fill a new index and swap it in.")
        new.add_argument("--take-over", action="store_true", help="Even of another site's index.")
        add_action("status", help="Show counts and errors. Exits 1 when unhealthy.")
        add_action("learn", help="Learn from the authors' summaries and tags now.")
        add_action("lexicons", help="Build the cooccurrence method's category lexicons.")
        scoring = add_action("evaluate", help="Score methods on authors' own summaries.")
        scoring.add_argument("--method", action="append", help="One to score; repeat it.")
        scoring.add_argument("--sample", type=batch_size, default=500, help="Most posts to score.")
        scoring.add_argument("--json", action="store_true", dest="as_json", help="Print JSON.")

    def handle(self, action: str, **options: Any) -> None:
        self.verbosity = options["verbosity"]
        if isinstance(sys.stdout, io.TextIOWrapper):  # Its code page may have no Chinese.
            sys.stdout.reconfigure(errors="backslashreplace")
        if not sources():
            raise CommandError("No model is registered. Call register() in an app's summaries.py.")
        try:
            getattr(self, action)(**options)
        except IndexDamaged as error:
            raise CommandError(f"{error} Run: manage.py summarizer rebuild") from None
        except SearchUnavailable as error:
            raise CommandError(f"The index is unavailable. {error}") from None
        except KeyboardInterrupt:
            message = "Interrupted. Nothing is lost: run sync to go on."
            raise CommandError(message, returncode=130) from None

    def sync(
        self, dry_run: bool = False, force: bool = False, batch_size: int = BATCH, **_: Any
    ) -> None:
        every, index, outage = sources(), get_index(), None
        try:
            index.verify()
            outdated = not index.is_current()
        except IndexOutdated:
            outdated = True
        except SearchUnavailable as error:
            outdated, outage = False, error
        if outdated:
            self.say("The index was built with other settings or is damaged, and needs a rebuild.")
            if not dry_run:
                self.fill_new_index()
        with self.bar("Checking", self.count_posts()) as bar:
            usable = None if outage or (outdated and dry_run) else index
            found = find_work(
                every, usable, force=force, dry_run=dry_run, batch=batch_size, progress=bar.update
            )
        if dry_run:
            self.say(f"Posts to update: {found}.")
            return
        build_lexicons()
        if found:
            learn(arrivals=found)
        with self.bar("Summarising", found) as bar:
            tries = 1 if outage else INDEX_TRIES
            left = work_off(every, index, index_tries=tries, batch=batch_size, progress=bar.update)
        self.say(f"Posts updated: {max(found - left, 0)}.")
        if found:
            self.show_failures(health(most_verified=0))
        if outage:
            raise outage
        if left:
            raise CommandError(f"The index did not take {left} posts. They stay pending.")

    def rebuild(self, take_over: bool = False, **_: Any) -> None:
        self.fill_new_index(take_over)
        self.sync()

    def status(self, **_: Any) -> None:
        report = health()
        self.stdout.write(f"Index ({report.backend}): {report.index_error or 'ok'}")
        for row in report.sources:
            self.stdout.write(
                f"{row.source.name}: {row.posts} posts, {row.published} published, "
                f"{'?' if row.indexed is None else row.indexed} indexed, "
                f"{row.pending} pending, {row.failed} failed"
            )
        self.show_failures(report)
        if not report.ok:
            advice = ["Run sync."] if report.is_behind else []
            raise CommandError("\n".join(["Unhealthy.", *report.problems, *advice]))

    def learn(self, **_: Any) -> None:
        for label, learnt in learn(force=True).items():
            report = learnt.report
            weights = "its own" if report.weights_kept else "the shipped"
            self.say(
                f"{label}: {report.summaries} summaries, {report.tagged_posts} tagged posts, "
                f"{report.tags} tags. It uses {weights} weights."
            )

    def lexicons(self, **_: Any) -> None:
        built = build_lexicons(force=True)
        if not built:
            raise CommandError('No model is registered with method="cooccurrence".')
        for label, found in built.items():
            self.say(f"{label}: {len(found)} categories, {sum(map(len, found.values()))} words.")

    def evaluate(self, method: list[str] | None, sample: int, as_json: bool, **_: Any) -> None:
        from summarizer_plugin.django.upkeep.evaluation import evaluate_source
        from summarizer_plugin.evaluation import format_table

        try:
            scored = {
                s.name: r for s in sources() if (r := evaluate_source(s, method or (), sample))
            }
        except ValueError as error:
            raise CommandError(error) from None
        if not scored:
            raise CommandError("No published post has a summary or keywords by its author.")
        if as_json:
            self.stdout.write(json.dumps(scored, default=asdict))
        else:
            self.stdout.write("\n\n".join(f"{n}\n{format_table(r)}" for n, r in scored.items()))

    def fill_new_index(self, take_over: bool = False) -> None:
        with self.bar("Rebuilding", self.count_posts()) as bar:
            rebuild(bar.update, take_over=take_over)
        self.say("The new index is in use.")

    def show_failures(self, report: Health) -> None:
        for row in report.sources:
            for entry in row.failures:
                # A key or an error may quote the post, which must not steer the terminal.
                self.stdout.write(printable(f"  {entry.id} is {entry.state}: {entry.error}"))

    def count_posts(self) -> int:
        return sum(source.articles().count() for source in sources())

    def bar(self, description: str, total: int) -> tqdm:
        hidden = True if self.verbosity == 0 or not total else None  # None: shown on a terminal.
        return tqdm(desc=description, total=total, unit="post", file=sys.stderr, disable=hidden)

    def say(self, message: str) -> None:
        if self.verbosity:
            self.stdout.write(message)


def _common_options() -> ArgumentParser:
    """Let --settings, --verbosity and the like follow the action, where people type them."""
    # With no defaults, which would overwrite what was typed before the action.
    parser = BaseCommand().create_parser(
        "", "", add_help=False, argument_default=SUPPRESS, conflict_handler="resolve"
    )
    parser.add_argument("-v", "--verbosity", type=int, choices=range(4), help="From 0 to 3.")
    return parser
