"""Learns a request's real address and scheme from the proxy in front, and from nobody else."""

import logging
from functools import lru_cache
from typing import Any

from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from campaigns.access.callers import address_in

logger = logging.getLogger(__name__)


def behind_proxy(application: Any) -> Any:
    """Daphne's own option would believe these headers whoever sent them."""
    if not settings.TRUSTED_PROXIES:
        return application
    forwarded = ProxyHeadersMiddleware(application, settings.TRUSTED_PROXIES)

    async def answer(scope: Any, receive: Any, send: Any) -> None:
        peer = address_in(scope)
        if peer not in forwarded.trusted_hosts and any(name == b"x-forwarded-proto" for name, _ in scope["headers"]):
            _warn_once(peer)
        await forwarded(scope, receive, send)

    return answer


@lru_cache
def _warn_once(peer: str) -> None:
    logger.warning("Ignoring forwarded headers from %s. If it is your proxy, add it to DOOMTABLE_PROXIES.", peer)
