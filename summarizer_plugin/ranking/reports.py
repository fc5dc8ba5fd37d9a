"""What a digest keeps of each article. A `Document` is too large to hold thousands of."""

from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ..text import Role
from ..text.document import IN_TITLE
from .base import Context
from .objections import Objections
from .position import cosine_position, earliness

#: Words as checksums, which are the same in every article and every process.
Codes = NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class Report:
    language: str
    day: float | None  # of publication, in days since 1970
    sentences: list[str]
    position: NDArray[np.float64]  # one a sentence, from 0 to 1
    is_note: NDArray[np.bool_]  # one a sentence: set apart from the story, as a footer is
    objections: Objections
    headline: str
    title: Codes  # its terms
    # One entry for each word of the prose:
    codes: Codes  # its term if it has one, else the word itself
    is_term: NDArray[np.bool_]
    rows: NDArray[np.int32]  # its sentence

    @classmethod
    def of(cls, context: Context, day: float | None = None) -> "Report":
        document = context.document
        tokens, size = document.tokens, len(document.sentences)
        is_term = tokens.term >= 0
        is_word = np.array([word[0].isalnum() for word in tokens.words])[tokens.word]
        codes = _codes(tokens.words)[tokens.word]
        codes[is_term] = _codes(tokens.terms)[tokens.term[is_term]]
        kept = is_word & (tokens.sentence >= 0)
        return cls(
            language=document.language,
            day=day,
            sentences=document.sentences,
            position=cosine_position(document.sentence_blocks) * earliness(size),
            is_note=np.array([b.role == Role.NOTE for b in document.blocks], bool)[
                document.sentence_blocks
            ],
            objections=Objections.of(context),
            headline=document.title,
            title=codes[is_term & (tokens.sentence == IN_TITLE)],
            codes=codes[kept],
            is_term=is_term[kept],
            rows=tokens.sentence[kept].astype(np.int32),
        )


def _codes(words: list[str]) -> Codes:
    return np.array([crc32(word.encode("utf-8", "replace")) for word in words], np.uint32)
