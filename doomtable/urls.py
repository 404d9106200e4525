from django.contrib import admin
from django.urls import include, path

from doomtable.health import healthz

urlpatterns = [
    path("api/", include("campaigns.api.urls")),
    path("admin/", admin.site.urls),
    path("healthz", healthz),
    path("", include("campaigns.pages.urls")),
]
