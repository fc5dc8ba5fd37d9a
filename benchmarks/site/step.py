"""Runs one step, and prints its figures as JSON."""

import json
import sys

import django

from .app import app  # noqa: F401

django.setup()

from . import steps  # noqa: E402

name, arguments = sys.argv[1], json.loads(sys.argv[2])
print(json.dumps(getattr(steps, name)(*arguments)))
