from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from django_app.blog.loading import Loader

OUTCOMES = {
    "added": "added",
    "updated": "updated",
    "unchanged": "unchanged",
    "edited": "kept as edited in the admin",
    "deleted": "left deleted",
    "refused": "refused",
}


class Command(BaseCommand):
    help = "Load a folder of Markdown files or a JSONL corpus, then summarise and index it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", help="A folder, or a .jsonl file.")
        parser.add_argument(
            "--references",
            action="store_true",
            help="Load a corpus's summaries and keywords as the authors' own.",
        )

    def handle(self, path: str, references: bool, verbosity: int, **_: Any) -> None:
        source = Path(path).expanduser()
        if not source.exists():
            raise CommandError(f"{source} does not exist.")
        if source.is_file() and source.suffix.lower() not in (".jsonl", ".ndjson", ".json"):
            raise CommandError(f"{source} is neither a folder nor a .jsonl file.")
        loader = Loader(source, self.stderr.write, references=references)
        loader.load()
        if not loader.places:
            raise CommandError(f"{source} holds no posts that can be loaded.")
        counts = loader.counts
        counts["refused"] = loader.reader.failures
        done = (f"{counts[name]} {words}" for name, words in OUTCOMES.items() if counts[name])
        self.stdout.write(f"Posts: {', '.join(done)}. Drafts among them: {counts['drafts']}.")
        for note in loader.notes:
            self.stderr.write(note)
        # A bulk insert sends no signals, so the plugin has yet to hear of these posts.
        call_command("summarizer", "sync", verbosity=verbosity, stdout=self.stdout)
