"""One turn: let the model act, post its narration, rule on what it left open, and settle the ledger."""

from dataclasses import dataclass, field
from uuid import uuid4

from mcp_bridge.narrator import wording
from mcp_bridge.narrator.conversation import Conversation, Meter, Reply
from mcp_bridge.narrator.endings import Ending
from mcp_bridge.narrator.hands import Hands, addressee, arguments_of, refused
from mcp_bridge.narrator.hearing import Heard, Narration, Past, accounts_of, hear
from mcp_bridge.narrator.kit import Kit
from mcp_bridge.narrator.lease import Lease
from mcp_bridge.narrator.limits import Limits
from mcp_bridge.narrator.models import Storyteller
from mcp_bridge.narrator.table import Json, Seat
from rules_engine.names import name_key

REASON_CHARACTERS = 500


@dataclass(frozen=True)
class Crew:
    """All that lasts from turn to turn."""

    narrator: Seat
    """For whatever the model calls."""
    runtime: Seat
    """For the loop's own steps."""
    lease: Lease
    teller: Storyteller
    kit: Kit
    limits: Limits


@dataclass
class Turn:
    crew: Crew
    task: str
    heard: Heard
    past: Past
    since: int
    """The model's calls after this entry belong to the turn, even if an earlier try made them."""
    attempt: int = 1
    narration: Narration | None = None
    key: str = field(default_factory=lambda: str(uuid4()))

    def __post_init__(self) -> None:
        self.meter = Meter(self.crew.limits)

    async def play(self) -> None:
        await self.report()
        if self.narration is None:
            self.narration = await self._tell()
            await self.report()
        status = await self.crew.runtime.require("campaign_status")
        for ruling in status.get("pending_rulings", ()):
            await self._adjudicate(ruling, self.narration)
        await self._settle(self.narration)

    async def report(self, ending: Ending | None = None, sets_aside: int = 0) -> None:
        """The server refuses this if another has taken the lease, so a narrator that overslept does no harm."""
        turn = {"key": self.key, "since": self.since, "attempt": self.attempt, "told": self.narration is not None}
        await self.crew.lease.report(turn | self.meter.reading() | {"ending": ending, "sets_aside": sets_aside})

    async def _tell(self) -> Narration:
        crew, done = self.crew, self.past.done_after(self.since)
        status = await crew.narrator.require("campaign_status")
        talk = self._converse(f"{crew.kit.instructions}\n\n{wording.HOUSE_RULES}", *crew.kit.tools)
        context = wording.quoted(
            status=[_digest(status)],
            recent=self.past.recent(self.heard, done),
            heard=self.heard.entries,
            already_done=accounts_of(done),
        )
        talk.say(context + (f"{wording.RESUME} {self.task}" if done else self.task))
        hands = Hands(
            crew.narrator, self.meter, crew.kit.tools, crew.kit.reads, done, in_private=bool(self.heard.confidant)
        )
        while True:
            if narration := await self._act_on(await talk.step(), talk, hands):
                return narration
            if self.meter.nearly_spent:
                talk.say(wording.WRAP_UP)

    async def _act_on(self, reply: Reply, talk: Conversation, hands: Hands) -> Narration | None:
        """The narration, once the players have it."""
        post = self._post_in(reply)
        if post:
            result = await self.crew.runtime.call("table_post", post | {"answers": self.heard.cursor})
            if not refused(result):
                return Narration(str(post["text"]), whispered=post["to"] is not None)
            for call in reply.calls:
                talk.answer(call, result)
            talk.say(wording.quoted(refusal=[] if reply.calls else [result]) + wording.REWORD)
            hands.stumble(Ending.STUMBLED, result["message"])
        elif reply.calls:
            await hands.run(reply.calls, talk)
        else:
            talk.say(wording.SPEAK)
            hands.stumble(Ending.SILENT)
        return None

    def _post_in(self, reply: Reply) -> Json | None:
        """A narration is a reply, or a table_post with no call beside it whose result it could not have read."""
        confidant = self.heard.confidant
        if not reply.calls:
            return {"text": reply.text, "to": confidant} if reply.text else None
        # The server's guidance pairs the two, and here the loop listens.
        calls = [call for call in reply.calls if call.tool_name != "table_read"]
        arguments = arguments_of(calls[0]) if [call.tool_name for call in calls] == ["table_post"] else None
        if not (arguments and arguments.get("text")):
            return None
        to = addressee(arguments)
        return {"text": arguments["text"], "to": confidant} if to is None or name_key(to) == confidant else None

    async def _adjudicate(self, ruling: Json, narration: Narration) -> None:
        talk = self._converse(wording.ADJUDICATE)
        talk.say(wording.quoted(narration=[narration.text], ruling=[ruling]))
        reply = (await talk.step()).text
        named = [option for option in ruling.get("options", ()) if f"-{name_key(option)}-" in f"-{name_key(reply)}-"]
        exact = [option for option in named if name_key(option) == name_key(reply)]
        # With no clear choice the server's own default applies. A refusal means that the GM has ruled meanwhile.
        choice = (exact or named)[0] if exact or len(named) == 1 else None
        source = "The narration" if choice else "The narration did not say"
        await self.crew.runtime.call(
            "ability_apply_ruling", {"ruling_id": ruling["id"], "choice": choice, "source": source}
        )

    async def _settle(self, narration: Narration) -> None:
        crew = self.crew
        if not (status := await self._ledger_due() or await self._only_told(narration)):
            return
        talk = self._converse(wording.KEEP_BOOKS, "scene_commit")
        ledger = status.pop("uncommitted_fiction", ())
        status.pop("next_step", None)  # It names tools that the keeper of the record is not offered.
        done = (await Past.read(crew.runtime, self.since)).done_after(self.since)
        committed = [each["arguments"] for each in done if each["tool"] == "scene_commit"]
        context = wording.quoted(
            status=[_digest(status)], committed=committed, narration=[narration.text], ledger=ledger
        )
        talk.say(context + wording.WAS_WHISPERED * narration.whispered)
        hands = Hands(crew.narrator, self.meter, ["scene_commit"], reads=())
        while (reply := await talk.step()).calls:
            results = await hands.run(reply.calls, talk)
            if not (await self._ledger_due() if ledger else all(map(refused, results))):
                return
        # An empty reply waives nothing, and the ledger waits for the next turn.
        if ledger and reply.text and await self._ledger_due():
            await crew.runtime.require("ledger_settle", reason=reply.text[:REASON_CHARACTERS])

    async def _ledger_due(self) -> Json | None:
        """The ledger is settled whole and a commit can void a request, so it waits while anything is still untold."""
        status = await self.crew.runtime.require("campaign_status")
        owed = {each["seq"] for each in status.get("uncommitted_fiction", ())}
        if not owed or status.get("requests") or status.get("offers"):
            return None
        untold = {each["seq"] for each in (await hear(self.crew.runtime)).entries if each["by"] == "player"}
        return status if owed.isdisjoint(untold) else None

    async def _only_told(self, narration: Narration) -> Json | None:
        """A journey or a promise takes no roll and so leaves the ledger empty, yet is forgotten unless committed."""
        if narration.whispered or self.meter.nearly_spent:
            return None
        status = await self.crew.runtime.require("campaign_status")
        under_way = any(status.get(name) for name in ("uncommitted_fiction", "requests", "offers"))
        return None if under_way or status["combat"]["active"] else status

    def _converse(self, instructions: str, *tools: str) -> Conversation:
        offered = [self.crew.kit.tools[name] for name in tools]
        return Conversation(self.crew.teller, self.meter, self.report, instructions, offered)


def _digest(status: Json) -> Json:
    """Less what the model is given in full elsewhere."""
    return {name: value for name, value in status.items() if name not in ("ok", "last_narration", "unanswered")}
