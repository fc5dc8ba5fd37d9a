"""A bound on the work that a text of some length can ask for."""


def allowance(text: str) -> int:
    """How many blocks, sentences or distinct words of a text are analysed one by one.

    Real writing has far fewer. Each costs much more than a character does, so without this a
    million two-letter sentences would take ten times as long as a book of the same size.
    """
    return 5000 + len(text) // 30
