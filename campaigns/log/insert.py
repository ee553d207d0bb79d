"""Many rows in one statement. `bulk_create` costs more than the rules do, and wraps even one in a transaction."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

# SQLite takes 32,766 values in a statement.
ROWS_A_STATEMENT = 1000


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], on_conflict: str = "") -> None:
    """All of them or none."""
    into, slots = f"{model._meta.db_table} ({', '.join(columns)})", f"({', '.join(['%s'] * len(columns))})"
    with transaction.atomic() if len(rows) > ROWS_A_STATEMENT else nullcontext(), connection.cursor() as cursor:
        for start in range(0, len(rows), ROWS_A_STATEMENT):
            some = rows[start : start + ROWS_A_STATEMENT]
            statement = f"INSERT INTO {into} VALUES {', '.join([slots] * len(some))} {on_conflict}"
            cursor.execute(statement, [value for row in some for value in row])
