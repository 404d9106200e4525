from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from campaigns.feed.consumer import FeedConsumer

# Django's stubs know only HTTP views.
_feed: Any = FeedConsumer.as_asgi()
_deny: Any = WebsocketDenier.as_asgi()

urlpatterns: list[Any] = [path("ws/campaigns/<str:slug>/feed/", _feed), re_path("", _deny)]
