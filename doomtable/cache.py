"""The counts that workers share through Redis. While Redis is away, each worker uses its own memory."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


class _WholeNumbers:
    """Django would unpickle anything else, and so run the code of whoever else can write to Redis."""

    dumps = loads = staticmethod(int)


class _Redis:
    """Only the call that finds it gone waits for it. After that, a thread watches for its return."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        options = params.get("OPTIONS", {}) | {"serializer": _WholeNumbers}
        # In a list, or Django would take a comma in the password for the start of a second address.
        self.cache = RedisCache([location], params | {"OPTIONS": options})
        self.away = threading.Lock()

    def lose(self, error: RedisError) -> None:
        if self.away.acquire(blocking=False):
            logger.warning("Redis is away, so each worker counts its own limits: %s", error)
            threading.Thread(target=self._await_return, name="redis-watch", daemon=True).start()

    def _await_return(self) -> None:
        while True:
            time.sleep(RETRY_SECONDS)
            with suppress(RedisError):
                self.cache.set("writable", 1, RETRY_SECONDS)
                logger.warning("Redis is back, so the workers share their limits again")
                self.away.release()
                return


# Django makes a backend for every thread and task, and each would open connections of its own.
_servers: dict[str, _Redis] = {}


def _forwarded(method: str) -> Callable[..., Any]:
    def forward(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if not self.redis.away.locked():
            try:
                return getattr(self.redis.cache, method)(*args, **kwargs)
            except RedisError as error:
                self.redis.lose(error)
        return getattr(caches["local"], method)(*args, **kwargs)

    return forward


class SharedCache(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.redis = _servers.setdefault(location, _Redis(location, params))

    add = _forwarded("add")
    get = _forwarded("get")
    get_many = _forwarded("get_many")
    set = _forwarded("set")
    touch = _forwarded("touch")
    incr = _forwarded("incr")
    delete = _forwarded("delete")
    clear = _forwarded("clear")
