"""The whole database as one file, which either kind of database and any later release can restore.

It is gzipped JSON Lines: a header, then for each table an object that names its columns, and an array for each row.
"""

import gzip
import json
import os
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import groupby, islice
from pathlib import Path
from typing import IO, Any, Literal

from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from pydantic import BaseModel

APP = "campaigns"
BATCH = 500


class Header(BaseModel):
    format: Literal["saikoro-backup-1"]
    # The rows have the shape of this migration, whatever the release that reads them.
    migration: str
    secret_key: str


def applied_migrations() -> list[str]:
    return sorted(name for app, name in MigrationLoader(connection).applied_migrations if app == APP)


def known_migrations() -> list[str]:
    return sorted(name for app, name in MigrationLoader(None).disk_migrations if app == APP)


def save(path: Path) -> None:
    """The file is private, appears only once it is whole, and never replaces another."""
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft:
        write(draft)
        draft.flush()
        os.fsync(draft.fileno())
        path.hardlink_to(draft.name)


def write(file: IO[bytes]) -> None:
    with gzip.open(file, "wt", compresslevel=3, encoding="utf-8") as lines, _one_moment():
        header = Header(format="saikoro-backup-1", migration=applied_migrations()[-1], secret_key=settings.SECRET_KEY)
        lines.write(header.model_dump_json() + "\n")
        for name, model in _models(header).items():
            columns = [field.attname for field in model._meta.concrete_fields]
            lines.write(json.dumps({"model": name, "columns": columns}) + "\n")
            for row in model._base_manager.order_by("pk").values_list(*columns).iterator():
                lines.write(json.dumps(row, default=_as_text) + "\n")


@transaction.atomic
def load(header: Header, lines: Iterator[str]) -> None:
    """Into empty tables that stand at the header's migration."""
    models = _models(header)
    table: dict[str, Any] = {}
    for are_rows, run in groupby(map(json.loads, lines), key=lambda line: isinstance(line, list)):
        if are_rows:
            _insert(models[table["model"]], table["columns"], run)
        else:
            *_, table = run
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


@contextmanager
def _one_moment() -> Iterator[None]:
    """A view of the database that stands still, and holds up no writer."""
    with connection.cursor() as cursor:
        # Not `atomic`, which takes SQLite's write lock.
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _models(header: Header) -> dict[str, type[Model]]:
    apps = MigrationLoader(None).project_state((APP, header.migration)).apps
    return {model.__name__: model for model in apps.get_app_config(APP).get_models()}


def _as_text(value: datetime | bytes) -> str:
    return value.isoformat() if isinstance(value, datetime) else b64encode(value).decode()


def _insert(model: type[Model], columns: list[str], rows: Iterator[list[Any]]) -> None:
    # Not `bulk_create`, which would stamp each campaign as created now.
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields, quote = [by_name[column] for column in columns], connection.ops.quote_name
    names, slots = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        database = cursor.db
        while batch := list(islice(rows, BATCH)):
            values = [
                [
                    field.get_db_prep_save(field.to_python(value), database)
                    for field, value in zip(fields, row, strict=True)
                ]
                for row in batch
            ]
            cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})", values)
