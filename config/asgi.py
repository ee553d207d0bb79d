import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import re_path

from config.logs import logging_requests
from config.proxy import Application, behind_proxy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from campaigns.live.consumer import TableConsumer  # noqa: E402  (it needs the apps to be loaded)

# Any other path gets the consumer too, which turns it away as it does a wrong token.
sockets = URLRouter([re_path(r"^(?:ws/campaigns/(?P<campaign>[^/]+)$)?", TableConsumer.as_asgi())])  # type: ignore[arg-type, list-item]
application: Application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
if settings.LOG_REQUESTS:
    application = logging_requests(application)
if settings.DOMAIN:
    application = behind_proxy(application)
