import pickle

import pytest
import redis

from doomtable.cache import SharedCache
from tests.servers import Redis, postgres_only, until


@postgres_only
def test_counting_goes_on_alone_while_redis_is_away_and_is_shared_again_when_it_returns():
    with Redis() as server:
        cache = SharedCache(server.url, {})
        cache.set("count", 5)
        assert cache.incr("count") == 6

        server.stop()
        assert cache.add("count", 1)
        assert cache.incr("count") == 2

        server.start()
        until(lambda: cache.get("count") is None)


@postgres_only
def test_what_another_program_put_in_redis_is_never_unpickled():
    with Redis() as server, redis.Redis.from_url(server.url) as other_program:
        cache = SharedCache(server.url, {})
        other_program.set(cache.make_key("count"), pickle.dumps("anything"))

        with pytest.raises(ValueError, match="invalid literal"):
            cache.get("count")
