"""The host site as it would run in production, in processes of its own."""

import json
import os

from tests.host.settings import *  # noqa: F403

globals().update(json.loads(os.environ["LIVE_SETTINGS"]))
ALLOWED_HOSTS = ["testserver"]
