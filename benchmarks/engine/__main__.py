"""python -m benchmarks.engine CORPORA [quality | learning | speed]"""

import os
import sys
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # read when NumPy loads

from . import corpora, learning, quality, speed

PARTS = {"quality": quality.report, "learning": learning.report, "speed": speed.report}

if len(sys.argv) < 2 or not set(sys.argv[2:]) <= PARTS.keys():
    sys.exit(__doc__)
loaded = corpora.load(Path(sys.argv[1]))
for part in sys.argv[2:] or PARTS:
    PARTS[part](loaded)
