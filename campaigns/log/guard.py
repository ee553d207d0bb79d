"""The database itself refuses to change an event."""

from django.db import connections

_TRIGGER = {
    "sqlite": [
        """CREATE TRIGGER IF NOT EXISTS events_never_change BEFORE UPDATE ON campaigns_event
        BEGIN SELECT RAISE(ABORT, 'events never change'); END"""
    ],
    "postgresql": [
        """CREATE OR REPLACE FUNCTION refuse_event_update() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'events never change'; END $$""",
        """CREATE OR REPLACE TRIGGER events_never_change BEFORE UPDATE ON campaigns_event
        FOR EACH ROW EXECUTE FUNCTION refuse_event_update()""",
    ],
}


def install_guard(using: str, **signal: object) -> None:
    """Runs after every migration, since SQLite drops a trigger when it rebuilds a table."""
    connection = connections[using]
    if "campaigns_event" in connection.introspection.table_names():
        with connection.cursor() as cursor:
            for statement in _TRIGGER[connection.vendor]:
                cursor.execute(statement)
