"""System checks: each names the wrong setting or field, with a hint."""

import difflib
import inspect
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from django.core import checks
from django.core.exceptions import FieldDoesNotExist
from django.db import DatabaseError, connections, models

from summarizer_plugin import Summarizer
from summarizer_plugin.index import BACKENDS, backend_class
from summarizer_plugin.index.base import redact
from summarizer_plugin.text import FORMATS

from .conf import DEFAULTS, QUEUES, setting
from .content.registry import Registration, register, registrations

TEXT = (models.CharField, models.TextField)
SERVER_KEYS = ("URL", "NAME", "OPTIONS", "OWNER")
INDEX_KEYS = {
    "sqlite": ("PATH", "MODE", "OWNER"),
    "elasticsearch": SERVER_KEYS,
    "opensearch": SERVER_KEYS,
}
EXTRA_MODULES = {"celery": "celery", "elasticsearch": "elasticsearch", "opensearch": "opensearchpy"}


@checks.register("summarizer")
def check_settings(**_: Any) -> list[checks.CheckMessage]:
    given = getattr(settings, "SUMMARIZER", {})
    if not isinstance(given, dict):
        return [_error(1, "SUMMARIZER must be a dict.", 'For example: {"QUEUE": "celery"}.')]
    return [*_general(given), *_index(setting("INDEX"))]


@checks.register("summarizer")
def check_registrations(**_: Any) -> list[checks.CheckMessage]:
    return [
        checks.Error(error.msg, error.hint, each.model, error.id)
        for each in registrations()
        if each.version.is_main
        for check in (_inputs, _outputs, _published, _options)
        for error in check(each)
    ]


def _general(given: dict[str, Any]) -> Iterator[checks.Error]:
    for name in given.keys() - DEFAULTS.keys():
        yield _error(1, f"SUMMARIZER has no setting {name!r}.", _choices(name, DEFAULTS))
    queue, seconds, synonyms = setting("QUEUE"), setting("SWEEP_SECONDS"), setting("SYNONYMS")
    if queue not in QUEUES:
        yield _error(2, f'SUMMARIZER["QUEUE"] is {queue!r}.', _choices(queue, QUEUES))
    elif queue == "celery":
        yield from _extra(queue)
    if not isinstance(seconds, int | float) or seconds <= 0:
        yield _error(2, f'SUMMARIZER["SWEEP_SECONDS"] is {seconds!r}.', "Use a positive number.")
    if not _is_list_of(synonyms, (list, tuple)) or not all(_is_list_of(g, str) for g in synonyms):
        hint = 'For example: [["k8s", "Kubernetes"], ["服务网格", "service mesh"]].'
        yield _error(2, 'SUMMARIZER["SYNONYMS"] must be a list of lists of words.', hint)


def _index(index: object) -> Iterator[checks.Error]:
    if not isinstance(index, dict):
        yield _error(
            3, 'SUMMARIZER["INDEX"] must be a dict.', 'For example: {"BACKEND": "sqlite"}.'
        )
        return
    backend = str(index.get("BACKEND", "sqlite"))
    if backend not in BACKENDS:
        try:
            backend_class(backend)
        except ImportError:
            message = f"There is no index BACKEND {redact(backend)!r}."
            yield _error(3, message, _choices(backend, BACKENDS))
        return
    for name in index.keys() - {"BACKEND", *INDEX_KEYS[backend]}:
        hint = _choices(name, ["BACKEND", *INDEX_KEYS[backend]])
        yield _error(3, f"The {backend} index has no setting {name!r}.", hint)
    if backend == "sqlite":
        return
    yield from _extra(backend)
    options, name = index.get("OPTIONS", {}), str(index.get("NAME", "summarizer"))
    if not isinstance(options, dict):
        yield _error(3, "The index's OPTIONS must be a dict.", "They go to the client.")
    elif not index.get("URL") and not {"hosts", "cloud_id"} & options.keys():
        yield _error(3, f"The {backend} index has no URL.", 'For example: "http://localhost:9200".')
    if not name[:1].isalnum() or name != name.lower() or set(name) & set('\\/*?"<>| ,#:'):
        hint = "Use lower-case letters, digits, - and _."
        yield _error(3, f"The index's NAME {name!r} is not one that the server accepts.", hint)


def _extra(extra: str) -> Iterator[checks.Error]:
    if not find_spec(EXTRA_MODULES[extra]):
        hint = f'pip install "summarizer-plugin[{extra}]"'
        yield _error(4, f"The settings need {EXTRA_MODULES[extra]}, which is not installed.", hint)


def _inputs(registration: Registration) -> Iterator[checks.Error]:
    model = registration.model
    for option in ("body", "title", "format", "url"):
        reader = getattr(registration, option)
        optional = reader is None and option in ("title", "url")
        if optional or callable(reader) or (option == "format" and reader in FORMATS):
            continue
        if not isinstance(reader, str) or not (hasattr(model, reader) or _field(model, reader)):
            yield _no_field(model, option, reader, FORMATS if option == "format" else ())
    for option in ("category", "tags"):
        if path := getattr(registration, option):
            field = _field(model, path)
            if not field:
                yield _no_field(model, option, path)
            elif field.is_relation:
                hint = f"Name a field of the related model, such as '{path}__name'."
                yield _error(6, f"{option}={path!r} is a relation, not text.", hint)
    if registration.date:
        field = _field(model, registration.date)
        if not field:
            yield _no_field(model, "date", registration.date)
        elif not isinstance(field, models.DateField) or "__" in registration.date:
            hint = "Use one of the model's own DateFields or DateTimeFields."
            yield _error(6, f"date={registration.date!r} is not a date of this model.", hint)
    if isinstance(model._meta.pk, models.CompositePrimaryKey):
        yield _error(6, "The primary key is composite.", "Only single-column keys are supported.")
    for database in set(registration.databases or ()) - set(connections):
        yield _error(5, f"There is no database {database!r}.", _choices(database, connections))


def _outputs(registration: Registration) -> Iterator[checks.Error]:
    taken = [registration.body, registration.title]
    for option, kinds in (("summary", TEXT), ("keywords", (*TEXT, models.JSONField))):
        if not (name := getattr(registration, option)):
            continue
        is_translated = isinstance(name, str) and registration.version.translates(name)
        field = (
            registration.version.field(name) if is_translated else _field(registration.model, name)
        )
        if not field or "__" in name:
            counts = option == "keywords" and isinstance(name, int)
            yield _no_field(registration.model, option, name, ["keyword_count="] if counts else [])
        elif not isinstance(field, kinds):
            hint = f"Use a {' or '.join(kind.__name__ for kind in kinds)}."
            yield _error(6, f"{option}={name!r} is a {type(field).__name__}.", hint)
        elif name in taken:
            yield _error(6, f"{option}={name!r} is already in use.", "Give it a field of its own.")
        taken.append(name)


def _published(registration: Registration) -> Iterator[checks.Error]:
    try:
        registration.model._base_manager.filter(registration.published_filter())
    except DatabaseError:
        pass  # A function may read tables that this very command is about to make.
    except Exception as error:
        hint = 'Pass a Q such as Q(status="published"), a queryset, or a function that returns one.'
        yield _error(7, f"published= cannot be used: {error}", hint)


def _options(registration: Registration) -> Iterator[checks.Error]:
    known = {*inspect.signature(Summarizer).parameters, *inspect.signature(register).parameters}
    unknown = registration.options.keys() - known
    for name in unknown:
        yield _error(8, f"register() has no option {name!r}.", _choices(name, known - {"options"}))
    try:
        _ = unknown or registration.summarizer
    except ValueError as error:
        yield _error(8, f"An option of register() is wrong: {error}", "Correct it in summaries.py.")


def _field(model: Any, path: object) -> Any:
    field = None
    try:
        for name in str(path).split("__"):
            field = model._meta.get_field(name)
            model = field.related_model
    except (FieldDoesNotExist, AttributeError):
        return None
    return field


def _no_field(model: Any, option: str, name: object, more: Iterable[str] = ()) -> checks.Error:
    names = [field.name for field in model._meta.get_fields()]
    message = f"{option}={name!r} is not a field of {model._meta.label}."
    return _error(5, message, _choices(name, [*more, *names]))


def _choices(given: object, choices: Iterable[str]) -> str:
    names = sorted(choices)
    close = difflib.get_close_matches(str(given), names, 1)
    return f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(names)}."


def _is_list_of(value: object, kind: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, kind) for item in value)


def _error(number: int, message: str, hint: str) -> checks.Error:
    return checks.Error(message, hint, id=f"summarizer.E{number:03}")
