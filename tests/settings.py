"""The product's own settings, with a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="saikoro-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _inherited in ("DATABASE_URL", "REDIS_URL"):
    os.environ.pop(_inherited, None)
os.environ |= {"SAIKORO_DATA": _folder, "SAIKORO_HOST_KEY": "the-host-key-of-the-tests", "SAIKORO_RATE_LIMIT": "0"}

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, since the server's threads cannot share one that is in memory.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
