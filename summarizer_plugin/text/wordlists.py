"""The word lists in `data/`."""

import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "data"


@cache
def word_list(name: str, section: str = "") -> frozenset[str]:
    """The words of `data/NAME.txt`, which are folded already."""
    return frozenset(" ".join(sections(FOLDER / f"{name}.txt")[section]).split())


@cache
def sections(path: Path) -> dict[str, list[str]]:
    """A file's lines, under each `[section]` or else under "". `#` starts a comment line."""
    lines: list[str] = []
    found = {"": lines}
    for line in path.read_text("utf-8").splitlines():
        if heading := re.fullmatch(r"\[([a-z ]+)\]", line):
            lines = found[heading[1]] = []
        elif line and not line.startswith("#"):
            lines.append(line)
    return found
