"""Filters a queryset by any number of keys, cheaply."""

import json
from collections.abc import Iterable
from typing import Any

from django.db import connections
from django.db.models import CharField, F, Field, IntegerField, Lookup, Model, QuerySet


class AnyOf(Lookup):
    """`IN`, with the list as one parameter: no limit on its length, and no work per item."""

    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, parameters = self.process_lhs(compiler, connection)
        values: Any
        if connection.vendor == "sqlite":
            sql, values = (
                f"{column} IN (SELECT value FROM json_each(%s))",
                [json.dumps(self.rhs, default=str)],
            )
        elif connection.vendor == "postgresql":
            sql, values = f"{column} = ANY(%s)", [list(self.rhs)]
        else:
            sql, values = f"{column} IN ({', '.join(['%s'] * len(self.rhs))})", self.rhs
        return sql, (*parameters, *values)


def keyed(queryset: QuerySet, model: type[Model], keys: Iterable[str]) -> QuerySet:
    """Keep the rows with these keys. `model` owns the key, and may be the queryset's parent."""
    pk: Field = model._meta.pk
    name = pk.attname
    while pk.is_relation:
        pk = pk.target_field  # type: ignore[attr-defined]
    values: tuple[object, ...]
    if isinstance(pk, IntegerField):
        values = tuple(map(int, keys))
    elif type(pk) is CharField:
        values = tuple(keys)
    else:
        connection = connections[queryset.db]
        values = tuple(pk.get_db_prep_value(pk.to_python(key), connection) for key in keys)
    return queryset.filter(AnyOf(F(name), values)) if values else queryset.none()
