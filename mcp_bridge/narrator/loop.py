"""When to take a turn, and what follows from how the last one ended."""

import asyncio
import logging
import traceback
from dataclasses import dataclass

from mcp_bridge.narrator import wording
from mcp_bridge.narrator.endings import Ending, TurnOver
from mcp_bridge.narrator.hearing import Heard, Past, gather, hear, seated, wait_for_more
from mcp_bridge.narrator.patience import Patience
from mcp_bridge.narrator.table import Json
from mcp_bridge.narrator.turn import Crew, Turn
from rules_engine.refusal import Refusal

MAX_ATTEMPTS = 3
MAX_UNPROMPTED = 6
"""Turns in a row with no word from a player, before a fight is taken to be stuck."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Unfinished:
    """A turn that ended early, for the next to take up."""

    since: int
    attempt: int

    @classmethod
    def after(cls, since: int, attempt: int, ending: Ending) -> "Unfinished | None":
        if ending is Ending.DONE:
            return None
        return cls(since, attempt % MAX_ATTEMPTS + 1 if ending.failed else attempt)


class Loop:
    def __init__(self, crew: Crew, standing: Json) -> None:
        self._crew = crew
        self._begin(standing)

    def _begin(self, standing: Json) -> None:
        """Again after a restore, when no cursor means what it did."""
        self._epoch, last_turn = standing["epoch"], standing["last_turn"]
        self._new_here = last_turn is None
        self._unfinished = (
            Unfinished.after(last_turn["since"], last_turn["attempt"], Ending(last_turn["ending"]))
            if last_turn
            else None
        )
        self._tried_upto = 0
        """Only what players say beyond this cursor starts a turn, so that nothing can start one for ever."""
        self._failed = False
        self._unprompted: list[object] = []
        self._seen: int | None = None
        self._patience = Patience(self._crew.limits.absent_seconds)

    async def run(self) -> None:
        crew = self._crew
        while True:
            try:
                standing = await crew.lease.renew()
                if standing["epoch"] != self._epoch:
                    self._begin(standing)
                if standing["paused"]:
                    self._patience.stop_waiting()
                    await asyncio.sleep(crew.lease.beat)
                elif standing["last_seq"] == self._seen and (left := self._patience.seconds_left) > 0:
                    await wait_for_more(crew.runtime, standing["last_seq"], left)
                else:
                    turn = await self._next_turn(standing["last_seq"])
                    self._seen = None if turn else standing["last_seq"]
                    if turn:
                        await self._take(turn)
            except TurnOver as trouble:
                logger.warning("The server could not be read: %s", trouble.detail)
                await asyncio.sleep(crew.lease.beat)

    async def _next_turn(self, head: int) -> Turn | None:
        crew, unfinished = self._crew, self._unfinished
        heard = await hear(crew.runtime)
        called = heard.calls_after(self._tried_upto) or (heard.more and self._failed)
        if self._failed and not called:
            self._patience.stop_waiting()
            return None
        past = await Past.read(crew.runtime, head)
        if unfinished and (narration := past.own_narration_after(unfinished.since)):
            return Turn(crew, "", Heard(), past, unfinished.since, narration=narration)
        if called:
            self._unprompted.clear()
            heard = await gather(crew.runtime, heard, crew.limits.gather_seconds)
            head = (await crew.lease.renew())["last_seq"]
            if crew.lease.paused.is_set() or not heard.calls_after(0):
                return None
            self._patience.hear_from(each.get("character_id") for each in heard.entries)
            task = self._task_asked(heard, past)
        elif not (task := await self._task_unasked(past, unfinished)):
            return None
        start = unfinished or Unfinished(head, attempt=1)
        return Turn(crew, task, heard, past, start.since, start.attempt)

    def _task_asked(self, heard: Heard, past: Past) -> str:
        if heard.confidant:
            return wording.ANSWER_IN_PRIVATE
        return f"{wording.OPEN} {wording.ANSWER}" if self._unopened(past) else wording.ANSWER

    def _unopened(self, past: Past) -> bool:
        return bool(self._new_here or self._unfinished) and not past.narrated_after(0)

    async def _task_unasked(self, past: Past, unfinished: Unfinished | None) -> str:
        status = await self._crew.runtime.require("campaign_status")
        if not seated(status) or status.get("paused"):
            self._patience.stop_waiting()
            return ""
        if absent := self._patience.give_up_on(status):
            return wording.quoted(absent=sorted(absent)) + wording.MOVE_ON
        if _foe_to_act(status):
            return wording.PLAY_FOES
        if unfinished and past.done_after(unfinished.since) and not past.narrated_after(unfinished.since):
            return wording.CARRY_ON
        return wording.OPEN if self._unopened(past) else ""

    async def _take(self, turn: Turn) -> None:
        ending, detail = await self._play(turn)
        gives_up = ending.failed and turn.attempt >= MAX_ATTEMPTS and turn.narration is None
        try:
            await turn.report(ending, sets_aside=turn.heard.cursor if gives_up and turn.heard.entries else 0)
        except TurnOver as pause:
            if pause.ending is not Ending.PAUSED:
                raise
            await turn.report(ending := Ending.PAUSED)
        finally:
            self._note(turn, ending)
        meter = turn.meter
        steps = f"{meter.steps} step{'s' * (meter.steps != 1)}"
        used = f"{steps}, {meter.input_tokens:,} tokens in, {meter.output_tokens:,} out"
        logger.info("%s", f"Turn {ending.replace('_', ' ')}: {used}, {meter.seconds:.1f} s. {detail}".strip())

    def _note(self, turn: Turn, ending: Ending) -> None:
        # Books that the model failed to keep are left to the end of the next turn.
        if ending.failed and turn.narration is not None:
            ending = Ending.DONE
        self._new_here, self._failed = False, ending.failed
        self._unfinished = Unfinished.after(turn.since, turn.attempt, ending)
        if ending is not Ending.PAUSED:
            self._tried_upto = max(self._tried_upto, turn.heard.cursor)
        else:
            self._tried_upto = 0
            self._unprompted.clear()

    async def _play(self, turn: Turn) -> tuple[Ending, str]:
        crew = self._crew
        playing, pause = asyncio.create_task(self._play_on(turn)), asyncio.create_task(crew.lease.paused.wait())
        try:
            await asyncio.wait([playing, pause], timeout=crew.limits.max_seconds, return_when=asyncio.FIRST_COMPLETED)
            if not playing.done():
                late = Ending.TIMED_OUT, f"--max-seconds is {crew.limits.max_seconds:g}."
                return (Ending.PAUSED, "") if pause.done() else late
            playing.result()
        except TurnOver as over:
            return over.ending, over.detail
        except Refusal:
            raise
        except Exception:
            # A fault in one turn must not take the narrator from the table.
            return Ending.FAULT, crew.teller.redact(traceback.format_exc())
        finally:
            playing.cancel()
            pause.cancel()
            await asyncio.wait([playing, pause])
        return Ending.DONE, ""

    async def _play_on(self, turn: Turn) -> None:
        if turn.task == wording.PLAY_FOES:
            combat = (await self._crew.runtime.require("campaign_status"))["combat"]
            moment = combat.get("round"), combat.get("active_actor")
            if self._unprompted.count(moment) >= 2 or len(self._unprompted) >= MAX_UNPROMPTED:
                raise TurnOver(Ending.STALLED)
            self._unprompted.append(moment)
        await turn.play()


def _foe_to_act(status: Json) -> bool:
    combat = status["combat"]
    party = {each["id"] for each in status.get("party", ())}
    return bool(combat["active"] and combat["active_actor"] not in party and not status.get("requests"))
