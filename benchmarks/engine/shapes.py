"""Texts of a given length that are hard on parsers: python -m benchmarks.engine.shapes NAME SIZE

Prints the CPU seconds, the peak megabytes, and whether the text was refused.
"""

import json
import random
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

from summarizer_plugin import TextTooLong, summarize

MEMORY_CAP, SECONDS_CAP = 4 << 30, 60


def repeated(unit: str) -> Callable[[int], str]:
    return lambda size: (unit * (size // len(unit) + 1))[:size]


def numbered(unit: str) -> Callable[[int], str]:
    """Each unit differs, so that no cache can hide its cost."""
    return lambda size: "".join(unit.replace("#", str(n)) for n in range(size // len(unit)))[:size]


def random_text(alphabet: str) -> Callable[[int], str]:
    return lambda size: "".join(random.Random(0).choices(alphabet, k=size))


def unclosed_formatting(size: int) -> str:
    opening = "<p>" + "".join(f"<b id={number}>" for number in range(500))
    return (opening + repeated("<p>x")(size))[:size]


SHAPES = {
    "English, no punctuation": repeated("disk tape backup "),
    "Chinese, no punctuation": repeated("磁盘写满以后备份失败"),
    "one letter": repeated("a"),
    "one Chinese character": repeated("啊"),
    "random letters": random_text("abcdefghijklmnopqrstuvwxyz   "),
    "random Chinese": random_text("".join(map(chr, range(0x4E00, 0x9FA0)))),
    "random markup": random_text('*_`[]()<>{}%$#|!\\"“”《. \na中'),
    "full stops": repeated("."),
    "tiny sentences": repeated("好。"),
    "tiny paragraphs": repeated("a\n\n"),
    "one notice": repeated("Thanks for reading. "),
    "combining marks": repeated("\u0301\u0323"),
    "nested quotations": repeated(">"),
    "nested lists": repeated("- + "),
    "nested elements": repeated("<div>"),
    "unclosed formatting": unclosed_formatting,
    "unclosed tags": repeated("<p <a "),
    "unclosed comments": repeated("*a* <!-- "),
    "unclosed links": repeated("[a]("),
    "unclosed emphasis": repeated("*a _b "),
    "unclosed templates": repeated("{{ {% "),
    "unclosed brackets": repeated("（《“("),
    "tiny English sentences": repeated("Go. "),
    "tiny list items": repeated("- a\n"),
    "tiny Chinese lines": repeated("好\n"),
    "clauses as paragraphs": repeated("好，\n\n"),
    "line breaks": repeated("a<br>"),
    "abbreviations": repeated("a. "),
    "links": repeated("[a](b) "),
    "inline code": repeated("`a` "),
    "formulas": repeated("$a$ "),
    "different formulas": numbered("$a^#$ "),
    "unclosed formulas": repeated("$ \\( \\[ "),
    "shortcodes": repeated("[a]b[/a]"),
    "different shortcodes": numbered("[a#]b[/a#]"),
    "emoji codes": repeated(":a1: "),
    "different emoji codes": numbered(":a#: and so on. "),
    "headings": repeated("# a\nb.\n"),
    "leaning sentences": repeated("However, it is so, as they all say. "),
    "many attributes": lambda size: "<p " + " ".join(f"a{n}" for n in range(size // 8)) + ">x",
    "wide table": lambda size: "|a" * 1000 + "\n" + "|-" * 1000 + "\n" + "a\n" * (size // 2 - 2001),
}


def main(name: str, size: int) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))
    text = (SHAPES.get(name) or repeated(Path(name).read_text("utf-8")))(size)
    summarize("预热。Warm up.")
    started, refused = time.process_time(), False
    try:
        summarize(text)
    except TextTooLong:
        refused = True
    seconds = time.process_time() - started
    # getrusage would report the peak of the process that started this one.
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    print(json.dumps([seconds, int(peak) // 1024, refused]))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
