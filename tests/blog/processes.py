"""The blog's own processes, started as its user would start them."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).parents[2]


def environment(data, **variables):
    own = {"DJANGO_SETTINGS_MODULE": "django_app.settings", "BLOG_DATA": str(data)}
    return os.environ | own | variables


def manage(env, *arguments):
    command = [sys.executable, "manage.py", *arguments]
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=300)


@contextmanager
def running(env, *arguments, **options):
    with subprocess.Popen([sys.executable, *arguments], cwd=ROOT, env=env, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def demo(env):
    arguments = ["manage.py", "demo", "--port", "0"]
    with running(env, *arguments, stdout=subprocess.PIPE, text=True) as process:
        printed = {}
        for line in process.stdout:
            name, _, value = line.partition(":")
            printed[name] = value.strip()
            if name == "Password":
                break
        yield SimpleNamespace(url=printed["Blog"], password=printed["Password"], env=env)
