"""Word vectors in word2vec's file formats: binary if the name ends in .bin, otherwise text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from ..text import Document
from .base import Floats


def look_up(path: Path, words: Iterable[str]) -> Floats:
    """One row a word, which is zero for a word that the file lacks."""
    vectors = _load(path, path.stat().st_mtime_ns)
    zero = np.zeros(vectors.vector_size)
    rows = [vectors[word] if vectors.has_index_for(word) else zero for word in words]
    return np.array(rows, np.float64).reshape(-1, vectors.vector_size)


@contextmanager
def training(documents: Iterable[Document], path: Path) -> Iterator[Iterator[Document]]:
    """Pass the documents on, noting their words; at the end, train on those and write `path`."""
    from gensim.models import Word2Vec
    from gensim.models.word2vec import LineSentence

    def noted(lines: Any) -> Iterator[Document]:
        for document in documents:
            tokens = document.tokens
            words = (tokens.words[word] for word in tokens.word[tokens.term >= 0].tolist())
            print(*(word.replace(" ", "_") for word in words), file=lines)
            yield document

    path.parent.mkdir(parents=True, exist_ok=True)
    # Beside the file, so that it can be replaced in one step while workers read it.
    with TemporaryDirectory(dir=path.parent) as folder:
        text, trained = Path(folder, "words"), Path(folder, f"new-{path.name}")
        with text.open("w", encoding="utf-8", errors="replace") as lines:
            yield noted(lines)
        sentences = LineSentence(str(text))
        model = Word2Vec(sg=1, min_count=2, epochs=10, workers=1)  # one thread is repeatable
        model.build_vocab(sentences)
        if len(model.wv):
            model.train(sentences, total_examples=model.corpus_count, epochs=model.epochs)
            model.wv.save_word2vec_format(str(trained), binary=_is_binary(path))
            trained.replace(path)


@lru_cache(maxsize=2)
def _load(path: Path, modified: int) -> Any:
    from gensim.models import KeyedVectors

    try:
        return KeyedVectors.load_word2vec_format(str(path.resolve()), binary=_is_binary(path))
    except (ValueError, EOFError) as error:
        kind = "binary" if _is_binary(path) else "text"
        raise ValueError(f"{path} is not in word2vec's {kind} format: {error}") from error


def _is_binary(path: Path) -> bool:
    return path.name.endswith((".bin", ".bin.gz"))
