import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from campaigns.live.consumer import TableConsumer  # noqa: E402  (it needs the apps to be loaded)

# Any other path gets the consumer too, which turns it away as it does a wrong token.
sockets = URLRouter([re_path(r"^(?:ws/campaigns/(?P<campaign>[^/]+)$)?", TableConsumer.as_asgi())])
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
