"""MySQL's three-byte `utf8` has no emoji, and no rare Chinese characters."""

import functools
import re
from collections.abc import Callable

from django.db import connections

from ..models import Entry
from .sources import Source

FOUR_BYTES = re.compile("[\U00010000-\U0010ffff][\ufe0f\u200d]*")


def storable(source: Source) -> Callable[[str], str]:
    """Return a function that drops from generated text what the source's tables would refuse."""
    tables = [(source.entry_database, Entry._meta.db_table)]
    outputs = source.registration.outputs.values()
    tables += [(source.database, output.field.model._meta.db_table) for output in outputs]
    if any(_is_narrow(*table) for table in tables):
        return lambda text: " ".join(FOUR_BYTES.sub("", text).split())
    return str


@functools.cache
def _is_narrow(database: str, table: str) -> bool:
    if connections[database].vendor != "mysql":
        return False
    with connections[database].cursor() as cursor:
        cursor.execute(
            """SELECT character_set_name, @@character_set_connection FROM information_schema.columns
               WHERE table_schema = DATABASE() AND table_name = %s""",
            [table],
        )
        return any(name in ("utf8", "utf8mb3") for row in cursor.fetchall() for name in row)
