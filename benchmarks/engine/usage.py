"""Count how common each word is across sites, and how often it stands where a noun would.

python -m benchmarks.engine.usage CORPORA
"""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from textwrap import wrap

from summarizer_plugin.text.lexicon import USAGE, Cue
from summarizer_plugin.text.scripts import has_cjk

from .corpora import Post, load

FEWEST_SITES, FEWEST_USES = 3, 8
HEADER = """\
# Written by `python -m benchmarks.engine.usage`. Each line starts with two digits, which say from 0
# to 9 how common its words are on most sites, and how often they stand where a noun would.
"""


def write_usage(posts: Iterable[Post]) -> None:
    found_in: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    sizes, uses, as_noun, as_other = Counter(), Counter(), Counter(), Counter()
    for post in posts:
        tokens, cues = post.document.tokens, post.document.tokens.cues
        at = (tokens.term >= 0).nonzero()[0]
        other = cues[at - 1] & Cue.BEFORE_VERB | cues[at + 1] & Cue.AFTER_VERB > 0
        noun = (cues[at - 1] & Cue.BEFORE_NOUN > 0) & (tokens.term[at + 1] < 0) & ~other
        for counter, places in ((uses, at), (as_noun, at[noun]), (as_other, at[other])):
            counter.update(tokens.words[word] for word in tokens.word[places])
        found_in[post.language, post.site].update(tokens.words)
        sizes[post.language, post.site] += 1

    levels = defaultdict(list)
    for word, count in uses.items():
        language = "zh" if has_cjk(word) else "en"
        shares = [found_in[site][word] / sizes[site] for site in sizes if site[0] == language]
        if (
            (len(word) > 1 or has_cjk(word))
            and count >= FEWEST_USES
            and sum(map(bool, shares)) >= FEWEST_SITES
        ):
            common = min(9, max(1, round(10 + 1.2 * math.log2(median(shares) or 1e-9))))
            # A modifier stands in neither place, so every use counts a little against.
            evidence = as_noun[word] + as_other[word] + count / 25
            levels[f"{common}{int(10 * (as_noun[word] + 0.3) / (evidence + 1))}"].append(word)
    lines = [
        f"{level} {line}\n"
        for level, words in sorted(levels.items(), reverse=True)
        for line in wrap(" ".join(sorted(words)), 96, break_on_hyphens=False)
    ]
    USAGE.write_text(HEADER + "".join(lines), "utf-8")


if __name__ == "__main__":
    corpora = load(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
    write_usage(post for posts in corpora.values() for post in posts)
