"""For methods that study a whole collection before they rank any of it."""

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from ..text import Document


@runtime_checkable
class Learner(Protocol):
    """`batch` and `evaluate` call `learn` once, with every document of the corpus."""

    def learn(self, documents: Iterable[Document]) -> None: ...
