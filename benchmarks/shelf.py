"""The long campaigns. They take minutes to write, so they are kept in .bench/, and each run plays on a copy."""

import json
import os
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from hashlib import sha256

import psycopg

from benchmarks import rig
from tests.services import ROOT

SHAPES = {
    "short": {"events": 1000},
    "long": {"events": 1_000_000},
    "crowded": {"events": 1000, "players": 30, "characters": 200},
}
DATABASE = "saikoro.sqlite3"
_schema = sha256(b"".join(path.read_bytes() for path in sorted(ROOT.glob("campaigns/migrations/*.py"))))
FOLDER = ROOT / ".bench" / _schema.hexdigest()[:12]


def campaigns():
    index = FOLDER / "campaigns.json"
    if not index.exists():
        print(f"Writing the long campaigns to {FOLDER}, which takes a few minutes.", file=sys.stderr)
        shutil.rmtree(FOLDER.parent, ignore_errors=True)
        written = {name: rig.stock(rig.in_folder(FOLDER), 1, **shape)[0] for name, shape in SHAPES.items()}
        rig.python(rig.in_folder(FOLDER), "manage.py", "rebuild")
        index.write_text(json.dumps(written))
    return {name: rig.Campaign(*fields) for name, fields in json.loads(index.read_text()).items()}


@contextmanager
def on_sqlite():
    with rig.on_sqlite() as (variables, _):
        shutil.copy(FOLDER / DATABASE, variables["SAIKORO_DATA"])
        # Or the first commits would wait for the whole copy to reach the disk.
        os.sync()
        yield variables


@contextmanager
def on_postgresql():
    with rig.on_postgresql() as (variables, _):
        rig.python(variables, "manage.py", "migrate")
        with psycopg.connect(variables["DATABASE_URL"], autocommit=True) as target:
            _copy_to(target)
            # Or they would run by themselves in the middle of a measurement.
            target.execute("VACUUM ANALYZE")
            target.execute("CHECKPOINT")
        yield variables


def _copy_to(target):
    # Skips the checks of foreign keys, which SQLite has made.
    target.execute("SET session_replication_role = replica")
    with closing(sqlite3.connect(FOLDER / DATABASE)) as source:
        for (table,) in source.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'camp%'"):
            rows = source.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with target.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)


DATABASES = {"SQLite": on_sqlite, "PostgreSQL": on_postgresql}
