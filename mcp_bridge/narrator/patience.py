"""When to play on without a player, so that one who has walked off does not hold up the others."""

import math
import time
from collections.abc import Iterable

from mcp_bridge.narrator.hearing import seated
from mcp_bridge.narrator.table import Json

MAX_IN_A_ROW = 4


class Patience:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._due: dict[tuple[str, object], float] = {}
        """When each wait runs out, by the character and what is wanted of them."""
        self._passed_over: list[set[str]] = []
        """For whom the narrator has played on since any player was last heard."""

    @property
    def seconds_left(self) -> float:
        return min(self._due.values(), default=math.inf) - time.monotonic()

    def stop_waiting(self) -> None:
        self._due.clear()

    def hear_from(self, characters: Iterable[str | None]) -> None:
        here = set(characters)
        self._due = {wait: due for wait, due in self._due.items() if wait[0] not in here}
        self._passed_over.clear()

    def give_up_on(self, status: Json) -> set[str]:
        """Those whose time has run out. If everyone may have left, nobody's does: the game must not play itself."""
        now, waits = time.monotonic(), _waits(status)
        others = seated(status).difference((character for character, _ in waits), *self._passed_over)
        if not others or len(self._passed_over) >= MAX_IN_A_ROW:
            waits = []
        self._due = {wait: self._due.get(wait, now + self._seconds) for wait in waits}
        absent = {character for (character, _), due in self._due.items() if due <= now}
        if absent:
            self._passed_over.append(absent)
            self.stop_waiting()
        return absent


def _waits(status: Json) -> list[tuple[str, object]]:
    if requests := status.get("requests"):
        return [(each["character_id"], each["id"]) for each in requests]
    combat = status["combat"]
    party = {each["id"] for each in status.get("party", ())}
    return [(combat["active_actor"], combat["round"])] if combat.get("active_actor") in party else []
