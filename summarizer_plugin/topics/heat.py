"""How much attention an article's story is getting."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from ..ranking.base import Floats

LEFT_AFTER_30_DAYS = 0.01


def heat(
    stories: Sequence[Hashable], days: Sequence[float | None], comments: Sequence[int]
) -> Floats:
    """(0.9 × its story's share of that day's articles + 0.1 × comment activity) × decay.

    Age counts from the newest article. An undated one is as old as the oldest.
    """
    known = [day for day in days if day is not None] or [0.0]
    oldest, newest = min(known), max(known)
    times = np.array([oldest if day is None else day for day in days])
    dates = np.floor(times).tolist()
    pairs = list(zip(dates, stories, strict=True))
    that_day, that_story = Counter(dates), Counter(pairs)
    share = np.array([that_story[pair] / that_day[pair[0]] for pair in pairs])
    activity = np.array(comments, np.float64) / float(max(*comments, 1))
    return (0.9 * share + 0.1 * activity) * LEFT_AFTER_30_DAYS ** ((newest - times) / 30)
