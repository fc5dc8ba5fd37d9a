"""The host site as it would run in production, in processes of its own."""

import json
import os

from tests.elastic_shim import OpenSearchNode
from tests.host.settings import *  # noqa: F403

globals().update(json.loads(os.environ["LIVE_SETTINGS"]))
ALLOWED_HOSTS = ["testserver"]

_index = globals().get("SUMMARIZER", {}).get("INDEX", {})
if _index.get("BACKEND") == "elasticsearch":
    _index["OPTIONS"] = {"node_class": OpenSearchNode}
