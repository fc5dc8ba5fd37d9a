"""Lists of keywords or tags, however they are stored."""

import re

_SEPARATOR = re.compile(r"[,，、;；\n]")


def split_keywords(value: object) -> list[str]:
    """
    >>> split_keywords("蜂蜜，wax, ")
    ['蜂蜜', 'wax']
    """
    parts = value if isinstance(value, list) else _SEPARATOR.split(str(value or ""))
    return [keyword for part in parts if part is not None and (keyword := str(part).strip())]
