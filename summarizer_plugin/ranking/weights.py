"""The fitted weights in `data/`, which `python -m benchmarks.engine.fit` writes."""

import json
from functools import cache
from pathlib import Path

#: For each kind of post, a weight for each feature.
Weights = dict[str, dict[str, float]]

FOLDER = Path(__file__).parent / "data"


@cache
def load_weights(name: str) -> Weights:
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
