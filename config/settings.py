"""One set of settings, safe as it stands. docs/hosting.md lists the variables."""

from hashlib import sha256
from pathlib import Path
from typing import Any

import environ
from csp.constants import NONE, SELF
from platformdirs import user_data_path

from config.data import kept_key, private_folder

env = environ.Env()
BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = private_folder(Path(env.str("SAIKORO_DATA", "") or user_data_path("saikoro")).expanduser().resolve())

SECRET_KEY = env.str("SAIKORO_SECRET_KEY", "") or kept_key(DATA_DIR / "secret.key")
HOST_KEY = env.str("SAIKORO_HOST_KEY", "") or kept_key(DATA_DIR / "host.key")
RATE_LIMIT = env.float("SAIKORO_RATE_LIMIT", 30)

DEBUG = False
# Phones reach a laptop by whatever name or address it has. No link is sent anywhere but back to who asked for it.
ALLOWED_HOSTS = ["*"]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
INSTALLED_APPS = ["campaigns", "ninja", "django.contrib.staticfiles"]
MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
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
if "sqlite" in _database["ENGINE"]:
    # Deferred transactions fail under contention whatever the timeout, and an acknowledged command must be on disk.
    _pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
    _database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": _pragmas}
    # Only the fixed threads of campaigns.log.database connect, so lasting connections cannot leak.
    _database["CONN_MAX_AGE"] = None
else:
    _database["OPTIONS"] = {"pool": {"min_size": 2, "max_size": 8, "timeout": 3}, **_database.get("OPTIONS", {})}
    _database["CONN_HEALTH_CHECKS"] = True
DATABASES = {"default": _database}

# Consumers use no layer: each process has one bell, on an alias of its own.
CHANNEL_LAYERS = {}
if _redis := env.str("REDIS_URL", ""):
    CHANNEL_LAYERS["bell"] = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [_redis]}}

# The URL changes with the files, so browsers can keep them for good and nothing needs collecting.
_static = sorted(path for path in (BASE_DIR / "campaigns/static").rglob("*") if path.is_file())
STATIC_URL = f"/static/{sha256(b''.join(path.read_bytes() for path in _static)).hexdigest()[:12]}/"
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 365 * 24 * 60 * 60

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
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "masked"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"campaigns": {"level": "INFO"}, "django": {"handlers": [], "level": "ERROR"}},
}
