"""One write through each interface, against the same reads and writes made straight through the ORM."""

from collections.abc import Callable

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from benchmarks.campaigns import Table, grow, writes
from benchmarks.clients import HANDSHAKE_ERA, STATELESS_ERA, McpHttp, Rest, proxy
from benchmarks.timing import interleave, print_table
from campaigns.access import caller_from_token
from campaigns.commit import call_tool
from campaigns.credentials import digest
from campaigns.models import Campaign, Character, LogEntry, Token
from tests.installation import Installation

FLOOR = "The ORM alone"


def run(site: Installation, seed: int, rounds: int) -> None:
    table = grow("Writes", seed)
    stdio, arguments = proxy(site, table.token), writes()
    clients = {
        "REST": Rest(site, table.campaign.slug, table.token),
        f"MCP over HTTP, {STATELESS_ERA}": McpHttp(site, table.token, STATELESS_ERA),
        f"MCP over HTTP, {HANDSHAKE_ERA}": McpHttp(site, table.token, HANDSHAKE_ERA),
        "MCP over stdio": stdio,
    }
    contenders: dict[str, Callable[[], object]] = {FLOOR: _bare_write(grow("Floor", seed))}
    for name, client in clients.items():
        contenders[name] = lambda client=client: client.call("character_update", next(arguments))
    timings = interleave(contenders, rounds)
    stdio.close()
    rows = [[name, timing, f"{timing.median / timings[FLOOR].median:.1f}"] for name, timing in timings.items()]
    print_table("A write (character_update)", ["Through", "ms, median / p99", "Times the ORM"], rows)


def _bare_write(table: Table) -> Callable[[], None]:
    with CaptureQueriesContext(connection) as real:
        call_tool(caller_from_token(f"Bearer {table.token}"), "character_update", next(writes()))
    entry = LogEntry.objects.filter(campaign=table.campaign).values().latest("seq")

    def write() -> None:
        [(campaign_id, _)] = Token.objects.filter(digest=digest(table.token)).values_list("campaign", "campaign__slug")
        with transaction.atomic():
            campaign = Campaign.objects.get(pk=campaign_id)
            hero, *_ = Character.objects.filter(campaign=campaign).exclude(status="dead").order_by("pk")
            hero.hp ^= 1
            hero.save(update_fields=["hp"])
            campaign.last_seq += 1
            campaign.save(update_fields=["last_seq"])
            LogEntry.objects.create(**entry | {"id": None, "seq": campaign.last_seq})

    with CaptureQueriesContext(connection) as bare:
        write()
    verbs = [[query["sql"].split()[0] for query in captured] for captured in (real, bare)]
    assert verbs[0] == verbs[1], f"The floor no longer makes the tool's queries: {verbs}"
    return write
