"""The database itself refuses to change an event, or to leave a gap before one."""

from django.db import connections


def _postgresql_trigger(name: str, before: str, function: str) -> str:
    # Not OR REPLACE, which locks the table: each start of a process would queue every writer behind a vacuum.
    return f"""DO $$ BEGIN
        IF NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = 'campaigns_event'::regclass AND tgname = '{name}') THEN
            CREATE TRIGGER {name} BEFORE {before} ON campaigns_event FOR EACH ROW EXECUTE FUNCTION {function}();
        END IF;
    END $$"""


_GAP = """NEW.seq > 1 AND NOT EXISTS
    (SELECT 1 FROM campaigns_event WHERE campaign_id = NEW.campaign_id AND seq = NEW.seq - 1)"""
_TRIGGERS = {
    "sqlite": [
        """CREATE TRIGGER IF NOT EXISTS events_never_change BEFORE UPDATE ON campaigns_event
        BEGIN SELECT RAISE(ABORT, 'events never change'); END""",
        f"""CREATE TRIGGER IF NOT EXISTS events_leave_no_gap BEFORE INSERT ON campaigns_event WHEN {_GAP}
        BEGIN SELECT RAISE(ABORT, 'events leave no gap'); END""",
    ],
    "postgresql": [
        """CREATE OR REPLACE FUNCTION refuse_event_update() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'events never change'; END $$""",
        _postgresql_trigger("events_never_change", "UPDATE", "refuse_event_update"),
        # The plan is kept for the session, and one made while the table was small would scan it for ever after.
        f"""CREATE OR REPLACE FUNCTION refuse_event_gap() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off
        AS $$ BEGIN
            IF {_GAP} THEN RAISE integrity_constraint_violation USING MESSAGE = 'events leave no gap'; END IF;
            RETURN NEW;
        END $$""",
        _postgresql_trigger("events_leave_no_gap", "INSERT", "refuse_event_gap"),
    ],
}


def install_guard(using: str, **signal: object) -> None:
    """Runs after every migration, since SQLite drops a trigger when it rebuilds a table."""
    connection = connections[using]
    if "campaigns_event" in connection.introspection.table_names():
        with connection.cursor() as cursor:
            for statement in _TRIGGERS[connection.vendor]:
                cursor.execute(statement)
