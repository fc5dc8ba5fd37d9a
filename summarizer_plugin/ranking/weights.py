"""The fitted weights in `data/`, which `python -m benchmarks.engine.fit` writes."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

#: For each kind of post, a weight for each feature.
Weights = dict[str, dict[str, float]]

FOLDER = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Tuning:
    """How `bm25` ranks one kind of post, and where it ends a summary."""

    weights: Mapping[str, float]
    floor: float


@cache
def load_weights(name: str) -> Weights:
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
