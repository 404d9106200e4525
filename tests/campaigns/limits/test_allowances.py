import asyncio
import re
from collections import Counter
from pathlib import Path

import pytest
from django.conf import settings
from django.core.cache import cache
from twisted.web.http import HTTPChannel

from campaigns.access import throttling
from campaigns.access.callers import Caller
from campaigns.api import views
from campaigns.archive import format as archive
from campaigns.calls import commit, prompts
from campaigns.editing import fields
from campaigns.hearing import waiting
from campaigns.limits import allowances, aside, counters, holdings
from campaigns.limits.allowances import AtOnce, Rate
from campaigns.limits.holdings import LEASE_SECONDS
from campaigns.models.campaign import MAX_BRIEF_BYTES
from campaigns.pages import doors, downloads
from campaigns.refusals import TooMany
from campaigns.roles import Role
from campaigns.search import finding, terms
from campaigns.tools import arguments, characters, scenes, trades
from campaigns.world import notes, vault
from doomtable import daphne_server
from rules_engine.black_sword import inventory
from rules_engine.calls import loose, strict_json
from rules_engine.calls.arguments import MAX_FACES_LENGTH
from rules_engine.dice import numeric, ring_and_skill
from rules_engine.dice.notation import bounds, parser
from rules_engine.dice.tools.symbol_roll import MAX_OF_ONE_KIND
from rules_engine.refusal import BadArgument
from tests.campaigns.table import CONCEPT

NARRATOR, ANOTHER = (Caller(1, Role.NARRATOR, token_id=number) for number in (1, 2))
LAMPS = AtOnce("lamps", per_token=2, per_browser=1)


class Clock:
    now = 6_000.0

    def time(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    cache.clear()
    monkeypatch.setattr(counters, "time", Clock())
    yield counters.time
    cache.clear()


def longest(text_type):
    return text_type.__metadata__[0].metadata[-1].max_length


def test_the_table_in_the_docs_has_the_figures_of_the_code():
    table = (Path(__file__).parents[3] / "docs/limits.md").read_text().partition("\n## ")[0]
    rows = re.findall(r"^\| ([^|]+) \| ([^|]*\d[^|]*) \|", table, re.MULTILINE)
    stated = {what: [int(n.replace(",", "")) for n in re.findall(r"\b\d[\d,]*\b", most)] for what, most in rows}

    assert MAX_FACES_LENGTH == arguments.MAX_PROSE_LENGTH
    assert stated == {
        "A request's body": [settings.DATA_UPLOAD_MAX_MEMORY_SIZE],
        "A request's URL and headers": [HTTPChannel.totalHeadersSize],
        "Fields in a form or query": [settings.DATA_UPLOAD_MAX_NUMBER_FIELDS],
        "Nesting in JSON": [strict_json.MAX_DEPTH],
        "A message from a socket's client": [daphne_server.MAX_SOCKET_MESSAGE_BYTES],
        "A client that stops reading a socket, stream or download": [daphne_server.STALL_SECONDS],
        "An `Idempotency-Key`": [commit.MAX_KEY_LENGTH],
        "A name": [longest(arguments.Name)],
        "An id": [longest(arguments.Id)],
        "A fact, reason, stake or other line": [longest(arguments.Line)],
        "A summary, a post or `faces`": [longest(arguments.Prose)],
        "The brief": [MAX_BRIEF_BYTES],
        "A list or object": [loose.MAX_LIST_LENGTH],
        "A whole number, either side of zero": [loose.MAX_WHOLE_NUMBER],
        "A list in the admin": [fields.MAX_LINES],
        "A search of the journal, or `recall`": [finding.LONGEST_QUERY, terms.MOST_TERMS],
        "A page of the log": [views.MAX_PAGE_SIZE],
        "Calls by a player": [allowances.PLAYER_CALLS.most],
        "Calls by any other role": [allowances.REFEREE_CALLS.most],
        "Log written by a player": [allowances.PLAYER_LOG.most],
        "Sockets": [allowances.SOCKETS.per_token, allowances.SOCKETS.per_browser],
        "SSE streams": [allowances.STREAMS.per_token],
        "Waiting `table_read` calls": [allowances.WAITING_READS.per_token],
        "Passwords": [throttling.PASSWORDS_BY_ADDRESS.most, throttling.PASSWORDS_BY_ACCOUNT.most],
        "Invites and sign-in links": [throttling.LINKS.most],
        "Tokens": [throttling.TOKENS.most],
        "Seats taken by invite": [doors.MOST_SEATS],
        "Living characters": [allowances.MAX_LIVING_CHARACTERS],
        "Items on a sheet": [inventory.MAX_ITEMS],
        "Coins in a purse": [inventory.MAX_COINS],
        "Open roll requests, and open offers": [prompts.MAX_OPEN],
        "Items in one offer": [trades.MAX_QUANTITY],
        "Segments of a clock": [scenes.MAX_SEGMENTS],
        "Dice": [parser.MAX_DICE_IN_TERM, parser.MAX_DICE],
        "Dice of damage or healing, with those that explosions are likely to add": [parser.MAX_DICE],
        "Dice of one kind in `symbol_roll`": [MAX_OF_ONE_KIND],
        "Sides, or a constant": [parser.MAX_NUMBER],
        "An expression": [parser.MAX_LENGTH, parser.MAX_DEPTH],
        "A total, either side of zero": [bounds.MAX_TOTAL],
        "One exploding die": [numeric.LONGEST_CHAIN, ring_and_skill.DEEPEST_BONUS],
        "Notes": [vault.MAX_NOTES],
        "A note": [vault.MAX_NOTE_BYTES],
        "A description": [notes.MAX_DESCRIPTION_LENGTH],
        "A secret": [arguments.MAX_LINE_LENGTH],
        "An import, unpacked": [archive.MAX_UNPACKED_BYTES / 2**30],
        "One record of an import": [archive.MAX_LINE_BYTES / 2**20],
        "Downloads that one worker prepares at once": [downloads.MAX_AT_ONCE],
        "`dice_odds` calls and huge rolls that one worker has in hand at once": [aside.MAX_IN_HAND],
    }


def test_the_parser_stops_at_the_stated_depth():
    deepest = b"[" * strict_json.MAX_DEPTH + b"1" + b"]" * strict_json.MAX_DEPTH

    assert strict_json.read_json(deepest)
    with pytest.raises(BadArgument, match="nested more than 200 deep"):
        strict_json.read_json(b"[%b]" % deepest)


def test_a_rate_refuses_one_caller_until_the_minute_turns(clock):
    knocks = Rate("knocks a minute", 2)
    clock.now += 45
    for who in ("Ysolde", "Ysolde", "Bran"):
        knocks.spend(who)

    with pytest.raises(TooMany, match="The limit is 2 knocks a minute") as refused:
        knocks.spend("Ysolde")

    assert refused.value.retry_after == 15
    clock.now += 15
    knocks.spend("Ysolde")


async def has_room(caller):
    try:
        async with LAMPS.held_by(caller):
            return True
    except TooMany:
        return False


def test_what_is_held_counts_until_it_is_let_go_and_a_refusal_holds_nothing(clock):
    async def light():
        async with LAMPS.held_by(NARRATOR):
            async with LAMPS.held_by(NARRATOR):
                clock.now += 10 * LEASE_SECONDS
                assert [await has_room(each) for each in (NARRATOR, NARRATOR, ANOTHER)] == [False, False, True]
            assert await has_room(NARRATOR)

    asyncio.run(light())


def test_what_a_killed_worker_held_is_forgotten_within_two_leases(clock, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(holdings, "_held", Counter())
        killed.setattr(holdings, "_reported", {})
        for _ in range(LAMPS.per_token):
            holdings._take(f"lamps:{NARRATOR.identity}")

    room = []
    for _ in range(3):
        room.append(asyncio.run(has_room(NARRATOR)))
        holdings._BOOKKEEPER.submit(int).result()
        clock.now += LEASE_SECONDS

    assert room == [False, False, True]


def test_one_waiting_read_too_many_is_refused(clock, narrator, monkeypatch):
    monkeypatch.setattr(waiting, "WAITING_READS", AtOnce("waiting reads", per_token=0, per_browser=0))
    wait = waiting.begin_call(narrator.caller, "table_read", {})

    with pytest.raises(TooMany, match="waiting reads at once"):
        asyncio.run(wait.outcome())


def test_a_player_who_has_written_too_much_can_only_pause(clock, ysolde, gm, monkeypatch):
    monkeypatch.setattr(allowances, "PLAYER_LOG", Rate("bytes of log", 15_000))
    ysolde.table_post(text="a" * 4_000)

    assert ysolde.refused("table_post", text="a" * 15_000).code == "rate_limited"
    assert ysolde.table_pause(paused=True)["ok"]
    assert gm.table_post(text="a" * 15_000)["ok"]


def test_a_full_party_takes_nobody_new_until_someone_dies(table, ysolde, onlooker, monkeypatch):
    monkeypatch.setattr(characters, "MAX_LIVING_CHARACTERS", 1)

    assert onlooker.refused("character_create", name="Bran", **CONCEPT).code == "limit_reached"
    table.kill("ysolde")
    assert table.hero("Bran").sheet("bran")["name"] == "Bran"
