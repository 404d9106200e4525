import asyncio
import logging
from contextlib import aclosing, suppress
from io import BytesIO
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from campaigns.access.callers import Caller, address_in, caller_from_session
from campaigns.access.throttling import admit_token
from campaigns.feed.hub import follow
from campaigns.limits.allowances import SOCKETS
from campaigns.models import Campaign
from campaigns.paging import read_count
from campaigns.refusals import TooMany, Unavailable
from campaigns.storage.database import REQUEST_THREADS, on_threads
from rules_engine.refusal import Forbidden, Refusal

ACCESS_ENDED = 4403
RESTORED = 4409
TOO_MANY = 4429
TRY_AGAIN = 4500

logger = logging.getLogger(__name__)


class FeedConsumer(AsyncWebsocketConsumer):
    """Sends the log as it grows. It takes nothing from the client: every change goes through a tool."""

    relay: asyncio.Task[None] | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels' own would queue for one shared thread each time, to close connections that are never opened."""
        if message["type"] == "websocket.connect":
            await self.connect()
        elif message["type"] == "websocket.disconnect":
            if self.relay:
                self.relay.cancel()
                # A cancelled task keeps its frames, which point back here.
                del self.relay
            raise StopConsumer

    async def connect(self) -> None:
        try:
            caller, since, head, restored = await on_threads(REQUEST_THREADS, _admit)(self.scope)
        except Refusal:
            await self.close()
            return
        await self.accept()
        if restored:
            await self.close(RESTORED, "The campaign was restored from a backup. Read it afresh.")
            return
        self.relay = asyncio.create_task(self._relay(caller, since, head))

    async def _relay(self, caller: Caller, since: int, head: int) -> None:
        try:
            async with SOCKETS.held_by(caller), aclosing(follow(caller, since=since, head=head)) as frames:
                async for frame in frames:
                    await self.send(frame)
        except TooMany as refusal:
            await self.close(TOO_MANY, refusal.message)
        except Unavailable:
            await self.close(TRY_AGAIN)
        except Exception:
            logger.exception("A feed failed; its client will reconnect and catch up")
            await self.close(TRY_AGAIN)
        else:
            await self.close(ACCESS_ENDED)


def _admit(scope: Any) -> tuple[Caller, int, int, bool]:
    """The caller, the entry to start after, the latest entry, and whether the client's epoch is over."""
    # Read as the HTTP request that it was. Channels' middleware would keep its working for the life of each socket.
    request = ASGIRequest(scope | {"method": "GET"}, BytesIO())
    _require_own_site(request)
    slug, query = scope["url_route"]["kwargs"]["slug"], request.GET
    if "Authorization" in request.headers:
        caller = admit_token(request.headers["Authorization"], slug, address_in(scope))
    else:
        request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        caller = caller_from_session(get_user(request), request.session, slug)
    if query.get("as") == "player":
        caller = caller.as_onlooker()
    head, epoch = Campaign.objects.values_list("last_seq", "epoch").get(pk=caller.campaign_id)
    return caller, min(read_count(query, "since", default=head), head), head, query.get("epoch", epoch) != epoch


def _require_own_site(request: HttpRequest) -> None:
    """A browser sends its cookies on any site's socket. Channels' validator would let in other ports on this host."""
    with suppress(DisallowedHost):
        host = request.get_host()
        if request.headers.get("Origin") in (None, settings.PUBLIC_URL, f"http://{host}", f"https://{host}"):
            return
    raise Forbidden("foreign_origin", "The socket was opened from another site.")
