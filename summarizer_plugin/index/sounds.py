"""How Chinese words sound, in pinyin without tones."""

from functools import lru_cache

# Common characters with two readings. pypinyin chooses well only in the words that it lists.
_BOTH = """
重:chong:zhong 行:hang:xing 长:chang:zhang 调:diao:tiao 模:mo:mu 乐:le:yue 传:chuan:zhuan
藏:cang:zang 弹:dan:tan 还:hai:huan 校:jiao:xiao 率:lv:shuai 都:dou:du 朝:chao:zhao 曾:ceng:zeng
差:cha:chai 参:can:shen 觉:jiao:jue 角:jiao:jue 便:bian:pian 降:jiang:xiang 壳:ke:qiao 薄:bao:bo
"""
READINGS = {entry[0]: entry.split(":")[1:] for entry in _BOTH.split()}


def pinyin(word: str) -> set[str]:
    """Return the ways in which a reader may type a word.

    >>> sorted(pinyin("重构")), pinyin("过滤")
    (['chonggou', 'zhonggou'], {'guolv'})
    """
    # Its dictionaries are large, and English sites need none.
    from pypinyin.constants import PHRASES_DICT

    usual = _read(word) if word in PHRASES_DICT else [s for each in word for s in _read(each)]
    others = (
        [*usual[:at], reading, *usual[at + 1 :]]
        for at, character in enumerate(word)
        for reading in READINGS.get(character, ())
    )
    return {"".join(each).replace("ve", "ue") for each in (usual, *others)}


@lru_cache(maxsize=20_000)
def _read(characters: str) -> list[str]:
    from pypinyin import lazy_pinyin

    return lazy_pinyin(characters)
