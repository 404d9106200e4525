"""What the table has said and done, in amounts that fit a model's context."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil

from mcp_bridge.narrator.hands import account_of, privacy_of
from mcp_bridge.narrator.table import Json, Seat
from mcp_bridge.narrator.wording import as_data

HEARD_CHARACTERS = 16_000
RECENT_CHARACTERS = 10_000
LINE_CHARACTERS = 2_000
RECENT_ENTRIES = 200
LONGEST_READ_SECONDS = 20

_HOUSEKEEPING = ("narrator_notice", "ledger_settle", "table_pause")


@dataclass
class Heard:
    """What waits for an answer, up to `cursor`. With `more`, the rest is left for the next turn."""

    entries: list[Json] = field(default_factory=list)
    cursor: int = 0
    more: bool = False

    def calls_after(self, seq: int) -> bool:
        return any(each["seq"] > seq and _asks_for_an_answer(each) for each in self.entries)

    @property
    def confidant(self) -> str | None:
        """Whom to answer in private, if all of it is one person's whispers and secret rolls."""
        asking = [each for each in self.entries if _asks_for_an_answer(each)]
        whisperers = {each.get("character_id") if privacy_of(each) else None for each in asking}
        return whisperers.pop() if len(whisperers) == 1 else None


def _asks_for_an_answer(entry: Json) -> bool:
    """A GM's deeds and whispers between players do not, nor one from an onlooker, whom no whisper can reach."""
    if "whisper_to" in entry and (entry["whisper_to"] != "gm" or "character_id" not in entry):
        return False
    return entry["by"] == "player" and not entry.get("undone")


async def hear(runtime: Seat) -> Heard:
    heard = Heard()
    after: Json = {}
    while True:
        page = await runtime.require("table_read", wait_seconds=0, **after)
        heard.entries += [_plain(each) for each in page.get("heard", ()) if not each.get("answered")]
        heard.cursor, heard.more = page["cursor"], page.get("more", False)
        full = len(as_data(heard.entries)) >= HEARD_CHARACTERS
        if not heard.more or (full and heard.calls_after(0)):
            return heard
        if full:
            heard.entries = _latest(heard.entries, HEARD_CHARACTERS // 2)
        after = {"since": heard.cursor}


def _plain(entry: Json) -> Json:
    return {name: value for name, value in entry.items() if name != "repeat"}


async def wait_for_more(runtime: Seat, cursor: int, seconds: float = LONGEST_READ_SECONDS) -> None:
    await runtime.require("table_read", since=cursor, wait_seconds=ceil(min(seconds, LONGEST_READ_SECONDS)))


async def gather(runtime: Seat, heard: Heard, seconds: float) -> Heard:
    """Give the other players a moment, so that one narration answers them all."""
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0 and not heard.more:
        status = await runtime.require("campaign_status")
        if status.get("paused") or not _awaited(heard, status):
            break
        await wait_for_more(runtime, heard.cursor, left)
        heard = await hear(runtime)
    return heard


def _awaited(heard: Heard, status: Json) -> set[str]:
    """Those who owe a roll, and outside a fight those who have not yet spoken when another has."""
    owing = {each["character_id"] for each in status.get("requests", ())} & seated(status)
    spoke_up = any("said" in each and "whisper_to" not in each for each in heard.entries)
    if status["combat"]["active"] or not spoke_up:
        return owing
    able = {each["id"] for each in status.get("party", ()) if each["status"] == "ok"}
    return owing | (able & seated(status)) - {each.get("character_id") for each in heard.entries}


def seated(status: Json) -> set[str]:
    return {each["id"] for each in status.get("party", ()) if each.get("seated")}


@dataclass(frozen=True)
class Narration:
    text: str
    whispered: bool


@dataclass(frozen=True)
class Past:
    """The end of the log."""

    entries: list[Json]

    @classmethod
    async def read(cls, runtime: Seat, head: int) -> "Past":
        entries = await runtime.events(max(0, head - RECENT_ENTRIES), limit=2 * RECENT_ENTRIES)
        return cls([each for each in entries if not each.get("undone") and each["tool"] not in _HOUSEKEEPING])

    def own_narration_after(self, seq: int) -> Narration | None:
        own = (each for each in self._posts_after(seq) if each["role"] == "runtime")
        return next((Narration(each["text"], "whisper_to" in each) for each in own), None)

    def narrated_after(self, seq: int) -> bool:
        """By anyone, to the whole table."""
        return any(each["role"] != "player" and "whisper_to" not in each for each in self._posts_after(seq))

    def done_after(self, seq: int) -> list[Json]:
        """The model's calls, less any that another narrator has since told of."""
        told = (each for each in self._posts_after(seq) if each["role"] == "narrator" and "whisper_to" not in each)
        start = max((each["seq"] for each in told), default=seq)
        return [each for each in self.entries if each["seq"] > start and each.get("role") == "narrator"]

    def _posts_after(self, seq: int) -> list[Json]:
        return [each for each in self.entries if each["seq"] > seq and "text" in each]

    def recent(self, heard: Heard, done: list[Json]) -> list[Json]:
        """Less what the model is given elsewhere, and what players have said since the narrator last did.

        Those words are yet to be heard, or were set aside because they made turn after turn fail.
        """
        elsewhere = {each["seq"] for each in (*heard.entries, *done)}
        answers = (each["seq"] for each in self._posts_after(0) if each["role"] != "player")
        told = min(max(answers, default=0), heard.cursor)
        shown = (each for each in self.entries if each["seq"] not in elsewhere)
        settled = (each for each in shown if each["seq"] <= told or each.get("role") != "player" or "text" not in each)
        return _latest(map(_line, settled), RECENT_CHARACTERS)


def accounts_of(done: list[Json]) -> list[Json]:
    return _latest(map(account_of, done), HEARD_CHARACTERS)


def _line(entry: Json) -> Json:
    if "text" not in entry:
        return {"happened": entry["summary"][:LINE_CHARACTERS]} | privacy_of(entry)
    who = {"by": "you" if entry["role"] in ("narrator", "runtime") else entry["role"], "name": entry["speaker"]}
    return who | privacy_of(entry) | {"said": entry["text"][:LINE_CHARACTERS]}


def _latest(lines: Iterable[Json], room: int) -> list[Json]:
    kept = []
    for line in reversed(list(lines)):
        room -= len(as_data(line))
        if room < 0:
            break
        kept.append(line)
    return kept[::-1]
