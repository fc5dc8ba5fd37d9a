"""A search server: its client, and the aliases behind which indices are made and swapped.

`NAME` is an alias of the index in use. So is `NAME-for-HASH`, where the hash is of the format and
the owner, and all reads and writes go through that one. They therefore reach no index but ours,
with no request beforehand to ask whose it is.
"""

import copy
import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, TypeVar

from ...hashing import short_hash
from ..base import (
    PATIENT_SECONDS,
    ForeignIndex,
    Index,
    IndexOutdated,
    SearchUnavailable,
    Signature,
    redact,
)
from .documents import MAPPINGS, SETTINGS, Json

Answer = TypeVar("Answer")

SERVERLESS = "Serverless projects are not supported. Use a hosted or a self-managed cluster."


class AliasMissing(Exception):
    """A bulk request reports this for each item, and not as its status."""


class Server(Index):
    timeout_option = "request_timeout"

    def __init__(
        self,
        url: str | Sequence[str] | None = None,
        name: str = "summarizer",
        options: Mapping[str, Any] | None = None,
        **shared: Any,
    ) -> None:
        super().__init__(**shared)
        self.name = name
        self._staged: str | None = None
        given = {"hosts": url, self.timeout_option: self.timeout, **(options or {})}
        hosts = given["hosts"]
        if ".aoss.amazonaws.com" in str(hosts):
            raise SearchUnavailable(SERVERLESS)
        self.timeout = given[self.timeout_option] or PATIENT_SECONDS
        # Each node is tried once. Every request is safe to repeat, and later tries are the
        # caller's: it backs off, and a person may be waiting.
        others = len(hosts) - 1 if isinstance(hosts, list | tuple) else 0
        try:
            self.client, self._errors = self._connect(
                {"max_retries": others, "retry_on_timeout": True, **given}
            )
        except (ValueError, TypeError) as error:
            raise SearchUnavailable(f"Bad index URL or options: {redact(error)}") from None

    def __str__(self) -> str:
        return f"The index {self.name!r}"

    def _connect(self, options: Json) -> tuple[Any, tuple[type[Exception], ...]]:
        """Return a client and its errors."""
        from elasticsearch import ApiError, Elasticsearch, TransportError

        return Elasticsearch(**options), (ApiError, TransportError)

    def _slowly(self, seconds: float) -> tuple[Any, Json]:
        """Return a client, and arguments for a request that may take longer than most."""
        return self.client.options(request_timeout=self.timeout + seconds), {}

    def stored_signature(self) -> Signature:
        with self.translating(*self._errors):
            found = self._signatures(self._staged or self.name) or self._create_first()
        return next(iter(found.values()))

    def verify(self) -> None:
        # A search fails if any shard cannot answer.
        self._search(size=0, track_total_hits=True)

    def stage(self, take_over: bool = False) -> Self:
        alias = f"{self.name}-staged-{secrets.token_hex(4)}"
        with self.translating(*self._errors):
            abandoned = self._staged_indices()
            signatures = [*self._signatures(self.name).values(), *abandoned.values()]
            for signature in () if take_over else signatures:
                self.require_owner(signature)
            for index, old_alias in abandoned:
                # Fails if its own rebuild has just promoted it, and else prevents that.
                self._change_aliases(_removal(index, old_alias))
                self.client.indices.delete(index=index)
            self._create(f"{self.name}-{secrets.token_hex(4)}", alias)
        return self._view(alias)

    def staged(self) -> Self | None:
        with self.translating(*self._errors):
            found = self._staged_indices().items()
        ours = [alias for (_, alias), signature in found if signature == self.signature]
        return self._view(ours[0]) if ours else None

    def promote(self, staged: Self) -> None:
        staged.require_usable(staged.stored_signature())
        with self.translating(*self._errors):
            for index in self._signatures(staged._alias):
                self._change_aliases(
                    _removal(index, staged._alias),
                    *({"remove_index": {"index": old}} for old in self._signatures(self.name)),
                    *(
                        {"add": {"index": index, "alias": alias, "is_write_index": True}}
                        for alias in (self.name, self._alias)
                    ),
                )

    def explain(self, error: Exception) -> SearchUnavailable:
        if "[excludes] is not allowed" in str(error) or "serverless" in str(error):
            return SearchUnavailable(SERVERLESS)
        return super().explain(error)

    @property
    def _alias(self) -> str:
        identity = short_hash(self.signature["format"], self.signature["owner"])
        return self._staged or f"{self.name}-for-{identity}"

    def _ask(self, request: Callable[[], Answer], write: bool = False) -> Answer:
        """Make a request of `_alias`. Only if that is missing is the server asked why."""
        for _ in range(2):
            with self.translating(*self._errors, write=write):
                try:
                    return request()
                except AliasMissing:
                    pass
                except self._errors as error:
                    if status_of(error) != 404:
                        raise
            self.require_usable(self.stored_signature())
        raise IndexOutdated(f"{self} has lost its alias {self._alias!r}. It must be rebuilt.")

    def _search(self, keep: str = "aggregations", **body: Any) -> Any:
        body = {"track_total_hits": False, **body}
        options = {"filter_path": f"took,{keep}", "allow_partial_search_results": False}
        return dict(self._ask(lambda: self.client.search(index=self._alias, body=body, **options)))

    def _signatures(self, alias: str) -> dict[str, Signature]:
        """Return the signature of each index behind an alias."""
        found = dict(self.client.indices.get_mapping(index=alias, ignore_unavailable=True))
        signatures = {index: each["mappings"].get("_meta", {}) for index, each in found.items()}
        if any("format" not in signature for signature in signatures.values()):
            # A rebuild would delete it.
            raise ForeignIndex(f"{alias!r} is another program's index. Choose another NAME.")
        return signatures

    def _staged_indices(self) -> dict[tuple[str, str], Signature]:
        found = dict(self.client.indices.get_alias(index=f"{self.name}-staged-*"))
        return {
            (index, alias): signature
            for index in found
            for alias in found[index]["aliases"]
            for signature in self._signatures(alias).values()
        }

    def _create_first(self) -> dict[str, Signature]:
        if self._staged:
            raise SearchUnavailable(f"{self}: a later rebuild has replaced this one.")
        try:
            # A fixed name, so that processes which race here make one index between them.
            self._create(f"{self.name}-first", self.name, self._alias)
        except self._errors:
            if not self._signatures(self.name):
                raise
        return self._signatures(self.name)

    def _create(self, index: str, *aliases: str) -> None:
        body = {
            "settings": SETTINGS,
            "mappings": {**MAPPINGS, "_meta": self.signature},
            "aliases": {alias: {"is_write_index": True} for alias in aliases},
        }
        client, options = self._slowly(PATIENT_SECONDS)
        client.indices.create(index=index, body=body, **options)

    def _change_aliases(self, *actions: Json) -> None:
        self.client.indices.update_aliases(body={"actions": list(actions)})

    def _view(self, alias: str) -> Self:
        staged = copy.copy(self)
        staged._staged = alias
        return staged


def status_of(error: Exception) -> object:
    return getattr(error, "status_code", None)


def _removal(index: str, alias: str) -> Json:
    return {"remove": {"index": index, "alias": alias, "must_exist": True}}
