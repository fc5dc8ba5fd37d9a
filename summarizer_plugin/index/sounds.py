"""How Chinese words sound, in pinyin without tones."""


def pinyin(word: str) -> str:
    """Spell a word as a reader would type it.

    >>> pinyin("重构"), pinyin("过滤")
    ('chonggou', 'guolv')
    """
    from pypinyin import lazy_pinyin  # Its dictionaries are large, and English sites need none.

    return "".join(lazy_pinyin(word))
