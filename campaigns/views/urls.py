from django.urls import include, path, re_path

from campaigns.views import audit, characters, health, lobby, panels, replay, requests, table
from campaigns.views.api import api
from campaigns.views.history import pages as history
from campaigns.views.history import sharing

campaign = [
    path("", table.table, name="table"),
    path("join", lobby.join, name="join"),
    path("claim", lobby.claim, name="claim"),
    path("recover", lobby.recover, name="recover"),
    path("screen", table.screen, name="screen"),
    path("settings", table.settings, name="settings"),
    path("history", history.history, name="history"),
    path("charts", history.charts, name="charts"),
    path("sessions", history.sessions, name="sessions"),
    path("sessions/<slug:id>", history.recap, name="recap"),
    path("requests", requests.index, name="requests"),
    path("requests/<slug:id>", requests.ranking, name="request"),
    path("checks/<slug:id>/share", sharing.panel, name="share"),
    path("characters", characters.cast, name="characters"),
    path("characters/new", characters.new, name="new-character"),
    path("characters/import", characters.upload, name="import"),
    path("characters/<slug:id>", characters.sheet, name="character"),
    path("characters/<slug:id>/edit", characters.edit, name="edit-character"),
    path("characters/<slug:id>/panel", panels.character, name="character-panel"),
    path("characters/<slug:id>/declare", panels.declare, name="declare"),
    path("checks/<slug:id>/faces", panels.faces, name="faces"),
    re_path(r"^checks/(?P<id>[-\w]+)/(?P<panel>act|narrate|spend|tools)$", panels.check, name="check-panel"),
    re_path(r"^gm/(?P<panel>combatants|conflict|invite|request|scenes|share-screen)$", panels.gm, name="gm-panel"),
    path("seats/<slug:id>", panels.seat, name="seat"),
    path("checks/<slug:id>", replay.check, name="check"),
    path("audit", audit.audit, name="audit"),
    path("delete", audit.delete, name="delete"),
]

urlpatterns = [
    path("", lobby.home, name="home"),
    path("host", lobby.host, name="host"),
    path("campaigns", lobby.found, name="found"),
    path("public/<str:key>", sharing.public, name="public"),
    path("healthz", health.healthz),
    path("api/", api.urls),
    path("c/<slug:campaign>/", include(campaign)),
]
