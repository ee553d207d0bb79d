"""The product's own settings, with a data folder that is thrown away. TEST_ON=postgresql adds PostgreSQL and Redis."""

import atexit
import os
import shutil
import tempfile

from tests.ports import free_port

ON_POSTGRESQL = os.environ.get("TEST_ON") == "postgresql"
POSTGRES_PORT, REDIS_PORT = free_port(), free_port()

_folder = tempfile.mkdtemp(prefix="saikoro-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _inherited in [name for name in os.environ if name.startswith("SAIKORO_")]:
    del os.environ[_inherited]
os.environ |= {
    "SAIKORO_DATA": _folder,
    "SAIKORO_HOST_KEY": "the-host-key-of-the-tests",
    "SAIKORO_RATE_LIMIT": "0",
    "DATABASE_URL": f"postgres://saikoro@127.0.0.1:{POSTGRES_PORT}/postgres" if ON_POSTGRESQL else "",
    "REDIS_URL": f"redis://127.0.0.1:{REDIS_PORT}" if ON_POSTGRESQL else "",
}

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

# Processes that tests start have storage of their own.
del os.environ["DATABASE_URL"], os.environ["REDIS_URL"]
if not ON_POSTGRESQL:
    # A file, since the server's threads cannot share one that is in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
