"""Scores as plain text."""

from collections.abc import Sequence

from .comparison import Row
from .marking import MEASURES


def format_table(rows: Sequence[Row]) -> str:
    shown = [name for name in MEASURES if any(name in row.scores for row in rows)]
    lines = [["method", *(MEASURES[name] for name in shown), "ms"]]
    for row in rows:
        cells = (f"{row.scores[name]:.1f}" if name in row.scores else "-" for name in shown)
        lines.append([row.method, *cells, f"{row.ms:.1f}"])
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    table = ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in lines]
    notes = [f"Texts: {rows[0].texts}. Scores are means out of 100; ms is CPU time a text."]
    notes += [f"Too long for {r.method}, and scored zero: {r.refused}." for r in rows if r.refused]
    return "\n".join([*table, "", *notes])
