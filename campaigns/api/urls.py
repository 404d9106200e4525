from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from campaigns.api.views import EventsView, ToolView, documented_view
from campaigns.tools import TOOLS

tool_patterns = [
    *(path(f"{name}/", documented_view(tool).as_view(), {"name": name}) for name, tool in TOOLS.items()),
    path("<str:name>/", ToolView.as_view(), name="tool"),
    # Redirecting to the slash would turn the POST into a GET.
    path("<str:name>", ToolView.as_view()),
]

urlpatterns = [
    path("campaigns/<str:slug>/tools/", include(tool_patterns)),
    path("campaigns/<str:slug>/events/", EventsView.as_view(), name="events"),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(), name="api-docs"),
]
