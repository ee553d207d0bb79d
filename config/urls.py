from django.urls import include, path

urlpatterns = [path("", include("campaigns.views.urls"))]

handler400 = "campaigns.views.errors.bad_request"
handler404 = "campaigns.views.errors.not_found"
handler500 = "campaigns.views.errors.server_error"
