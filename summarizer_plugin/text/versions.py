"""What stored results and tokens depend on."""

import unicodedata
from functools import cache

from ..hashing import short_hash

#: Raised whenever a release changes results or vocabulary, so that stored ones are made again.
ANALYSIS_VERSION = 2

_LIBRARIES = ("pystemmer", "opencc", "rjieba")  # stems, folding, and the Chinese dictionary


@cache
def text_signature() -> str:
    """A short hash that changes when the same text may give other tokens."""
    from importlib.metadata import version

    return short_hash(ANALYSIS_VERSION, unicodedata.unidata_version, *map(version, _LIBRARIES))
