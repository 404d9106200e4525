"""The model's tool calls, on their way to the server under the narrator's token."""

from collections.abc import Collection, Iterable

from pydantic_ai.messages import ToolCallPart

from mcp_bridge.narrator import wording
from mcp_bridge.narrator.conversation import Conversation, Meter
from mcp_bridge.narrator.endings import Ending, TurnOver
from mcp_bridge.narrator.table import Json, Seat
from rules_engine.names import name_key

CALLS_PER_STEP = 12
MAX_REPEATS = 3
MAX_STUMBLES = 4


class Hands:
    def __init__(
        self,
        seat: Seat,
        meter: Meter,
        offered: Collection[str],
        reads: Collection[str],
        done: Iterable[Json] = (),
        *,
        in_private: bool = False,
    ) -> None:
        """`done` holds the log's entries from an earlier try at the same turn."""
        self._seat, self._meter, self._offered, self._reads = seat, meter, offered, reads
        self._done_before = list(done)
        self._made: list[tuple[str, Json, Json]] = []
        self._requested: set[str] = set()
        self._repeats = self._stumbles = 0
        self._in_private = in_private

    async def run(self, calls: list[ToolCallPart], conversation: Conversation) -> list[Json]:
        """One step's calls, in order, since each may depend on the last."""
        results = []
        for number, call in enumerate(calls):
            results.append(await self._run(call) if number < CALLS_PER_STEP else _held_back(wording.TOO_MANY))
            conversation.answer(call, results[-1])
        if all(map(refused, results)):
            self.stumble(Ending.STUMBLED, results[-1].get("message", ""))
        else:
            self._stumbles = 0
        return results

    def stumble(self, ending: Ending, detail: str = "") -> None:
        """Count a step that came to nothing. Too many in a row end the turn."""
        self._stumbles += 1
        if self._stumbles >= MAX_STUMBLES:
            raise TurnOver(ending, detail)

    async def _run(self, call: ToolCallPart) -> Json:
        self._meter.calls += 1
        tool, arguments = call.tool_name, arguments_of(call)
        if tool not in self._offered:
            return _held_back(wording.NOT_OFFERED)
        if arguments is None:
            return _held_back(wording.NOT_JSON)
        if instead := self._forestall(tool, arguments) or self._recall(tool, arguments):
            return instead
        result = await self._seat.call(tool, self._completed(tool, arguments))
        if not refused(result):
            self._remember(tool, arguments, result)
        return result

    def _completed(self, tool: str, arguments: Json) -> Json:
        if tool == "table_post":
            return arguments | {"answers": 0}
        tests = tool in ("roll_request", "attribute_test") and arguments.get("attribute")
        if self._in_private and tests and _flag(arguments, "secret") is None:
            return arguments | {"secret": True}
        return arguments

    def _forestall(self, tool: str, arguments: Json) -> Json | None:
        if tool == "table_post" and not addressee(arguments):
            return _held_back(wording.POST_LAST)
        just_asked = name_key(str(arguments.get("request_id"))) in self._requested
        if tool == "roll_answer" and just_asked and not _flag(arguments, "withdraw"):
            return _held_back(wording.THE_PLAYERS_ROLL)
        return None

    def _recall(self, tool: str, arguments: Json) -> Json | None:
        for earlier_tool, earlier_arguments, result in self._made:
            if (earlier_tool, earlier_arguments) == (tool, arguments):
                self._repeats += 1
                if self._repeats >= MAX_REPEATS:
                    raise TurnOver(Ending.LOOPED, f"It kept calling {tool}.")
                return {"note": wording.REPEATED, "result": result}
        # By tool alone, because a model that begins again seldom chooses the same words.
        for entry in self._done_before:
            if entry["tool"] == tool:
                self._done_before.remove(entry)
                return {"note": wording.DONE_BEFORE, "result": account_of(entry)}
        return None

    def _remember(self, tool: str, arguments: Json, result: Json) -> None:
        if tool not in self._reads:
            self._made = [each for each in self._made if each[0] not in self._reads]
        if tool == "roll_request":
            self._requested.add(name_key(result["request_id"]))
        # In a fight the same call is often due again, and the server counts the actions.
        if not {"next_actor", "combat_action"} & result.keys():
            self._made.append((tool, arguments, result))


def arguments_of(call: ToolCallPart) -> Json | None:
    try:
        return call.args_as_dict(raise_if_invalid=True)
    except (ValueError, AssertionError):
        return None


def _flag(arguments: Json, name: str) -> bool | None:
    return {"true": True, "false": False}.get(str(arguments.get(name)).lower())


def addressee(arguments: Json) -> str | None:
    to = str(arguments.get("to") or "").strip()
    return None if to.lower() in ("", "null") else to


def refused(result: Json) -> bool:
    return result.get("ok") is False


def account_of(entry: Json) -> Json:
    """What a log entry did, in brief."""
    account = {name: entry[name] for name in ("tool", "summary", "prose", "text", "facts") if name in entry}
    result = entry.get("result", {})
    return account | {name: result[name] for name in ("outcome", "realized") if name in result} | privacy_of(entry)


def privacy_of(entry: Json) -> Json:
    """The marks of an entry that not everyone saw."""
    return {name: entry[name] for name in ("secret", "whisper_to") if entry.get(name)}


def _held_back(message: str) -> Json:
    return {"ok": False, "message": message}
