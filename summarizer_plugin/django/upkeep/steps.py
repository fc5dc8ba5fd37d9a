"""Long jobs that go a page at a time, and on from where any process left off."""

import time
from collections.abc import Callable, Mapping

from ..shared import Cursor

# Takes the page after a key, and returns its last key, or None if there was no page left.
Step = Callable[[str | None], str | None]


def run_steps(cursor: Cursor, steps: Mapping[str, Step], deadline: float) -> bool:
    """Go on to the deadline, and return whether the last step has ended."""
    names, (name, after) = list(steps), cursor.read()
    position, after = (names.index(name), after) if name in names else (0, None)
    while position < len(names):
        after = steps[names[position]](after)
        if after is None:
            position += 1
        is_late = time.monotonic() > deadline
        # After each page, since a time limit may end this process at any moment.
        if after is not None or is_late or position == len(names):
            cursor.move(names[position] if position < len(names) else None, after)
        if is_late:
            break
    return position == len(names)
