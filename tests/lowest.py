"""Prints each dependency at its declared lower bound, as constraints for pip."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))[
    "project"
]
extras = project["optional-dependencies"]
for requirement in sorted(
    {*project["dependencies"], *(each for some in extras.values() for each in some)}
):
    if bound := re.fullmatch(r"([\w-]+)(?:\[.*])?>=([\d.]+)(?:,.*)?", requirement):
        print(f"{bound[1]}=={bound[2]}")
