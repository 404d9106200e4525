from concurrent.futures import ThreadPoolExecutor

from tests.live.stage import make_party

CALLERS, WRITES_EACH = 20, 100


def test_twenty_callers_writing_at_once_lose_nothing(site, slug, gm):
    make_party(gm)
    token = site.token(slug, "narrator")

    def earn_coins(_):
        caller = site.rest(slug, token)
        coin = {"character_id": "ysolde", "coins_delta": 1, "reason": "Wages."}
        return [caller("inventory_update", **coin)["seq"] for _ in range(WRITES_EACH)]

    with ThreadPoolExecutor(CALLERS) as crowd:
        numbers = sorted(seq for each in crowd.map(earn_coins, range(CALLERS)) for seq in each)

    assert numbers == list(range(3, 3 + CALLERS * WRITES_EACH))
    assert gm("character_sheet", character_id="ysolde")["sheet"]["coins"] == 25 + CALLERS * WRITES_EACH
    assert "locked" not in site.log


def test_one_key_sent_by_many_at_once_acts_once(site, slug, gm):
    make_party(gm)
    coin = {"json": {"character_id": "ysolde", "coins_delta": 1}, "headers": {"Idempotency-Key": "pay-day"}}

    with ThreadPoolExecutor(CALLERS) as crowd:
        replies = list(crowd.map(lambda _: gm.http.post("tools/inventory_update/", **coin).json(), range(CALLERS)))

    assert {(reply["seq"], reply["coins"]) for reply in replies} == {(3, 26)}
