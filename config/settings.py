"""One set of settings, safe as it stands. docs/hosting.md lists the variables."""

from hashlib import sha256
from pathlib import Path
from typing import Any

import environ
from csp.constants import NONE, SELF
from platformdirs import user_data_path

from config.data import derived_key, kept_key, private_folder
from config.logs import is_news

env = environ.Env()
BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = private_folder(Path(env.str("SAIKORO_DATA", "") or user_data_path("saikoro")).expanduser().resolve())

SECRET_KEY_FILE = DATA_DIR / "secret.key"
SECRET_KEY = env.str("SAIKORO_SECRET_KEY", "") or kept_key(SECRET_KEY_FILE)
if len(SECRET_KEY) < 32:
    raise SystemExit("The secret key is too short. Make one with `openssl rand -hex 32`.")
# Derived, so that processes which share a secret key agree on this one too.
HOST_KEY = env.str("SAIKORO_HOST_KEY", "") or derived_key(SECRET_KEY, "host")
RATE_LIMIT = max(0, env.float("SAIKORO_RATE_LIMIT", 30))
LOG_REQUESTS = env.bool("SAIKORO_LOG_REQUESTS", False)

DEBUG = False
# Phones reach a laptop by whatever name or address it has. No link is sent anywhere but back to who asked for it.
ALLOWED_HOSTS = ["*"]
# The name under which an HTTPS proxy or a tunnel offers the table. config.proxy then heeds what it forwards.
DOMAIN = env.str("SAIKORO_DOMAIN", "").removeprefix("https://").rstrip("/")
if "/" in DOMAIN:
    raise SystemExit("SAIKORO_DOMAIN is a name that is served over HTTPS, such as dice.example.org.")
if DOMAIN:
    ALLOWED_HOSTS = [DOMAIN.partition(":")[0]]
    CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = DOMAIN
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
INSTALLED_APPS = ["campaigns", "ninja", "django.contrib.staticfiles"]
MIDDLEWARE = [
    "campaigns.views.middleware.Compress",
    "campaigns.views.middleware.Security",
    "servestatic.middleware.ServeStaticMiddleware",
    "campaigns.views.middleware.ContentSecurityPolicy",
    "campaigns.views.middleware.Csrf",
    "campaigns.views.middleware.FrameOptions",
    "campaigns.views.middleware.ExplainWrongMethod",
]
# Three look for Django's middleware by name, and miss our subclasses. Two want HSTS for sites that are not ours.
SILENCED_SYSTEM_CHECKS = [f"security.W{number:03}" for number in (1, 2, 3, 5, 21)]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {"environment": "config.jinja.environment"},
    },
    # For the OpenAPI page, which django-ninja ships.
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True},
]
USE_I18N = False
TIME_ZONE = "UTC"

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "saikoro.sqlite3"}
if _url := env.str("DATABASE_URL", ""):
    _database = env.db_url_config(_url)
if _database.get("ENGINE") == "django.db.backends.postgresql":
    # A server that has vanished from the network is given up in seconds, not in the kernel's quarter of an hour.
    _timeouts = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 10, "keepalives_interval": 2}
    _database["OPTIONS"] = _timeouts | _database.get("OPTIONS", {})
elif _database.get("ENGINE") == "django.db.backends.sqlite3" and _database["NAME"] != ":memory:":
    # Deferred transactions fail under contention whatever the timeout, and an acknowledged command must be on disk.
    _pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
    _database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": _pragmas}
else:
    raise SystemExit("DATABASE_URL must name PostgreSQL (postgres://user:password@host/name) or a SQLite file.")
# Only the fixed threads of campaigns.log.database connect, so lasting connections cannot leak.
DATABASES = {"default": _database | {"CONN_MAX_AGE": None}}

# Consumers use no layer: each process has one bell, on an alias of its own.
CHANNEL_LAYERS = {}
if _redis := env.str("REDIS_URL", ""):
    CHANNEL_LAYERS["bell"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": _redis, "socket_timeout": 2, "socket_connect_timeout": 2}]},
    }

# The URL changes with the files, so browsers can keep them for good and nothing needs collecting.
_static = sorted(path for path in (BASE_DIR / "campaigns/static").rglob("*") if path.is_file())
STATIC_URL = f"/static/{sha256(b''.join(path.read_bytes() for path in _static)).hexdigest()[:12]}/"
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 365 * 24 * 60 * 60

# Browsers ignore this header on plain HTTP, and say so in the console on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if DOMAIN else None
CSRF_FAILURE_VIEW = "campaigns.views.errors.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "object-src": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "masked": {"class": "config.logs.MaskingFormatter", "format": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "masked", "filters": [is_news]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "campaigns": {"level": "INFO"},
        "config": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},
        # It repeats, for every second of an outage, what the bell says once.
        "channels_redis": {"level": "CRITICAL"},
    },
}
