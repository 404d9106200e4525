from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from campaigns.pages.manage import account
from doomtable.health import healthz

admin.autodiscover()

urlpatterns = [
    path("api/", include("campaigns.api.urls")),
    path("admin/login/", account.admin_login),
    path("admin/logout/", account.logout),
    path("admin/", admin.site.urls),
    path("healthz", healthz),
    path("favicon.ico", RedirectView.as_view(url="/static/icon.svg")),
    path("", include("campaigns.narration.urls")),
    path("", include("campaigns.pages.urls")),
]
