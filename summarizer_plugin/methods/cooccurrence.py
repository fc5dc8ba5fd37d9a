"""`cooccurrence`: TextRank drawn towards the words of a post's category (Yan, Li and Gu)."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ..errors import require_extra
from ..keywords.lexicons import Lexicons, build_lexicons
from ..ranking import word2vec
from ..ranking.base import Context, Floats, Ranking
from ..ranking.matrices import check_size, site_idf, to_scipy, unit_rows
from ..ranking.objections import Objections
from ..ranking.position import check_lead, earliness
from ..ranking.solver import Graph, Sparse, term_counts, textrank
from ..text import Document

MAX_SENTENCES = 3_000  # with word vectors; TF-IDF vectors need no matrix of all pairs
POST_KEYWORDS = 5
CANDIDATES = 8


class Cooccurrence:
    """`vectors` is a word2vec file. With `train`, `learn` writes that file from the posts.

    `lead` favours early sentences; 0 gives the paper's method.
    """

    def __init__(
        self,
        vectors: str | Path | None = None,
        train: bool = False,
        lead: float = 0.5,
    ) -> None:
        check_lead(lead)
        if not isinstance(train, bool):
            raise ValueError(f"train must be true or false, not {train!r}")
        if train and vectors is None:
            raise ValueError("train needs vectors, the name of the file to write")
        self.vectors = None if vectors is None else Path(str(vectors))
        self.train = train
        self.lead = lead
        self.lexicons: Lexicons = {}
        if self.vectors:
            require_extra("gensim", "word2vec")
            if self.vectors.is_dir() or not (train or self.vectors.exists()):
                raise ValueError(f"vectors must be a file, and {vectors} is not one")

    def learn(self, documents: Iterable[Document]) -> None:
        if not (self.vectors and self.train):
            self.lexicons = build_lexicons(documents)
            return
        try:
            with word2vec.training(documents, self.vectors) as noted:
                self.lexicons = build_lexicons(noted)
        except OSError as error:
            raise ValueError(f"{self.vectors} cannot be trained: {error}") from error

    def rank(self, document: Document, context: Context) -> Ranking:
        counts, idf = term_counts(document), site_idf(context)
        lexicon = self.lexicons.get(document.category or "", {})
        in_lexicon = np.array([term in lexicon for term in document.vocabulary], np.float64)
        if self.vectors and self.vectors.exists():
            graph, pull = _word_space(document, self.vectors, lexicon.values())
        else:
            graph, pull = _tfidf_space(counts, idf, in_lexicon)
        # The pull, each cosine to the lexicon, is scaled to average 1 as the solver expects.
        walk = textrank(graph, pull / pull.mean() if pull.any() else 1.0, damping=0.8)

        tfidf = counts.transposed_dot(np.ones(counts.shape[0])) * idf
        is_keyword = np.zeros(len(tfidf))
        is_keyword[np.argsort(-tfidf, kind="stable")[:POST_KEYWORDS]] = 1
        keywords = counts.dot(is_keyword)
        hits = keywords + counts.dot(in_lexicon)
        boost = walk * hits / (hits.sum() or 1)
        lengths = np.array([len(sentence) for sentence in document.sentences])
        unfit = (lengths > 0.8 * lengths.max()) & (keywords < 2)
        unfit |= (lengths < 0.2 * lengths.max()) & (keywords < 1)
        fitted = np.where(unfit, 0, walk + boost)
        scores = fitted * earliness(len(fitted), self.lead)
        return Ranking(
            scores,
            reasons={
                "graph": walk,
                "keywords": boost,
                "length": fitted - (walk + boost),
                "position": scores - fitted,
            },
            # Not by word vectors, whose means make most sentences of a post look like copies.
            similarity=counts.unit_rows().products_with,
            eligible=(scores > 0) & (scores >= np.sort(scores)[-CANDIDATES:][0]),
            max_sentences=3,
            objection=Objections.of(context),
        )


def _tfidf_space(counts: Sparse, idf: Floats, in_lexicon: Floats) -> tuple[Graph, Floats]:
    rows = counts.with_values(counts.values * idf[counts.columns]).unit_rows()
    return Graph.of_product(rows, rows), rows.dot(unit_rows(in_lexicon))


def _word_space(document: Document, path: Path, lexicon: Iterable[str]) -> tuple[Graph, Floats]:
    check_size("cooccurrence with word vectors", document, MAX_SENTENCES)
    tokens = document.tokens
    kept = (tokens.term >= 0) & (tokens.sentence >= 0)
    shape = len(document.sentences), len(tokens.words)
    counts = to_scipy(Sparse.count(tokens.sentence[kept], tokens.word[kept], shape))
    rows = unit_rows(counts @ word2vec.look_up(path, tokens.words))  # a sum points as a mean does
    to_lexicon = np.maximum(rows @ unit_rows(word2vec.look_up(path, lexicon).sum(axis=0)), 0)
    return Graph.of_matrix(np.maximum(rows @ rows.T, 0)), to_lexicon
