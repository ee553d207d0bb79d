from django.urls import include, path

from campaigns.views import health, lobby, table
from campaigns.views.api import api

campaign = [
    path("", table.table, name="table"),
    path("join", lobby.join, name="join"),
    path("claim", lobby.claim, name="claim"),
    path("recover", lobby.recover, name="recover"),
    path("screen", table.screen, name="screen"),
]

urlpatterns = [
    path("", lobby.home, name="home"),
    path("host", lobby.host, name="host"),
    path("campaigns", lobby.found, name="found"),
    path("healthz", health.healthz),
    path("api/", api.urls),
    path("c/<slug:campaign>/", include(campaign)),
]
