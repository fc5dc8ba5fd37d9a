"""Runs the host site in real processes: scripts, commands, Celery workers and beat."""

import json
import os
import signal
import subprocess
import sys
import textwrap
import time
import uuid
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).parents[2]
PRELUDE = """
import django, json, os, time
if "CELERY_BROKER_URL" in os.environ["LIVE_SETTINGS"]:
    import tests.live.app
django.setup()
from summarizer_plugin.django import SearchUnavailable
from summarizer_plugin.django.upkeep import rebuild
from tests.host.helpers import *
from tests.host.models import *
"""


def sqlite_database(folder):
    """With Django's own defaults, under which SQLite is quickest to say that it is locked."""
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / "db.sqlite3")}


def postgres_database(url):
    import psycopg

    name, server = f"live_{uuid.uuid4().hex}", urlsplit(url)
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": name,
        "USER": server.username,
        "HOST": server.hostname,
        "PORT": server.port,
    }


def mysql_database(url, charset):
    import MySQLdb

    name, server = f"live_{uuid.uuid4().hex}", urlsplit(url)
    with MySQLdb.connect(
        host=server.hostname, port=server.port, user=server.username
    ) as connection:
        connection.query(f"CREATE DATABASE {name} CHARACTER SET {charset}")
    return {
        "ENGINE": "django.db.backends.mysql",
        "NAME": name,
        "USER": server.username,
        "HOST": server.hostname,
        "PORT": server.port,
    }


class LiveSite:
    def __init__(self, folder, database=None, broker=None, **summarizer):
        self.folder = folder
        self.processes = []
        self.settings = {
            "DATABASES": {"default": database or sqlite_database(folder)},
            "BASE_DIR": str(folder),
            "SUMMARIZER": {"QUEUE": "celery" if broker else "inline", **summarizer},
        }
        if broker:
            self.settings["CELERY_BROKER_URL"] = broker
            self.settings["CELERY_TASK_DEFAULT_QUEUE"] = uuid.uuid4().hex

    def __enter__(self):
        self.run("from django.core.management import *; call_command('migrate', run_syncdb=True)")
        return self

    def __exit__(self, *exception):
        for process in self.processes:
            self.kill(process)

    def start(self, *arguments, **streams):
        environment = {
            "DJANGO_SETTINGS_MODULE": "tests.live.settings",
            "LIVE_SETTINGS": json.dumps(self.settings),
            "C_FORCE_ROOT": "1",
        }
        with (self.folder / "log").open("a") as log:
            process = subprocess.Popen(
                [sys.executable, *arguments],
                cwd=ROOT,
                env=os.environ | environment,
                text=True,
                start_new_session=True,
                **{"stdout": log, "stderr": log, **streams},
            )
        self.processes.append(process)
        return process

    def script(self, code, **streams):
        return self.start("-c", PRELUDE + textwrap.dedent(code), **streams)

    def run(self, code, seconds=300):
        """Run a script, and return the last line that it printed."""
        process = self.script(code, stdout=subprocess.PIPE)
        output, _ = process.communicate(timeout=seconds)
        assert process.returncode == 0, self.log()[-5000:]
        return output.strip().rpartition("\n")[2]

    def wait_until(self, condition, seconds=120):
        script = f"""
            deadline = time.monotonic() + {seconds}
            def holds():
                try:
                    return {condition}
                except SearchUnavailable:  # Such as while it is being rebuilt.
                    return False

            while not holds():
                assert time.monotonic() < deadline, {condition!r}
                time.sleep(0.1)
        """
        self.run(script, seconds + 30)

    def wait_for_log(self, text, times=1, seconds=120):
        deadline = time.monotonic() + seconds
        while self.log().count(text) < times:
            assert time.monotonic() < deadline, self.log()[-5000:]
            time.sleep(0.05)

    def celery(self, *arguments):
        return self.start("-m", "celery", "-A", "tests.live.app", *arguments)

    def worker(self, level="INFO"):
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        name = uuid.uuid4().hex
        return self.celery("worker", "--concurrency=1", "-l", level, "-n", name, *quiet)

    def beat(self):
        return self.celery("beat", "--schedule", str(self.folder / "beat"))

    def kill(self, process):
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def log(self):
        return (self.folder / "log").read_text()
