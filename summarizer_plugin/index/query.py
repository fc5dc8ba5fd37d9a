"""What an index can be asked."""

from collections.abc import Iterable
from dataclasses import dataclass

FIELD_WEIGHTS = {"title": 4, "keywords": 3, "summary": 1, "body": 1}


@dataclass(frozen=True)
class Phrase:
    tokens: tuple[str, ...]
    prefix: bool = False  # Only of a single token.


@dataclass(frozen=True)
class Condition:
    """Holds when each group has a phrase in one of the fields."""

    groups: tuple[tuple[Phrase, ...], ...]
    fields: tuple[str, ...] = tuple(FIELD_WEIGHTS)

    @classmethod
    def of_terms(cls, terms: Iterable[str]) -> "Condition":
        return cls(tuple((Phrase((term,)),) for term in terms), ("terms",))


@dataclass(frozen=True)
class Query:
    """Matches what is `required`, or without that, whatever earns a bonus."""

    required: Condition | None = None
    excluded: tuple[Phrase, ...] = ()
    bonuses: tuple[tuple[Condition, int], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.required or self.bonuses)

    @property
    def phrases(self) -> tuple[tuple[Phrase, ...], ...]:
        return self.required.groups if self.required else ()
