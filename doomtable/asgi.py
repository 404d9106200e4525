import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "doomtable.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.conf import settings  # noqa: E402
from django.contrib.staticfiles.finders import get_finders  # noqa: E402
from servestatic import ServeStaticASGI  # noqa: E402
from starlette.middleware.gzip import GZipMiddleware  # noqa: E402

from campaigns.feed import urls as feed  # noqa: E402
from doomtable.forwarding import behind_proxy  # noqa: E402
from doomtable.handler import PooledHandler  # noqa: E402
from doomtable.screening import screen_addresses  # noqa: E402
from mcp_bridge import http as mcp_http  # noqa: E402

_django = PooledHandler()
_files = ServeStaticASGI(_django)
for _finder in get_finders():
    for _storage in _finder.storages.values():  # type: ignore[attr-defined]
        _files.add_files(_storage.location, settings.STATIC_URL)
_compressed_files = GZipMiddleware(_files)


async def _http(scope: Any, receive: Any, send: Any) -> None:
    if mcp_http.serves(scope["path"]):
        await mcp_http.application(scope, receive, send)
    else:
        await (_compressed_files if scope["path"] in _files.files else _django)(scope, receive, send)


_sockets = URLRouter(feed.urlpatterns)
application = behind_proxy(screen_addresses(ProtocolTypeRouter({"http": _http, "websocket": _sockets})))
