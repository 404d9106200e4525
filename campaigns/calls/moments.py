"""Where play stands, as a short mark by which to tell later whether it has moved on."""

from typing import NamedTuple

from django.utils.crypto import salted_hmac

from campaigns.calls.live import Live
from rules_engine.refusal import Refusal


class Moment(NamedTuple):
    scene: str
    turn: str = ""
    actions: str = ""

    @classmethod
    def of(cls, live: Live) -> "Moment":
        scene, fight = _mark(live.scene.location_id, live.scene.title), live.game.fight
        if fight is None:
            return cls(scene)
        return cls(scene, _mark(fight.round, fight.turn.actor), str(len(fight.turn.actions)))

    @classmethod
    def read(cls, text: str) -> "Moment":
        return cls(*text.split(".", 2))

    def __str__(self) -> str:
        return ".".join(filter(None, self))


def require_moment(live: Live, expected: str) -> None:
    then, now = Moment.read(expected), Moment.of(live)
    if then != now:
        raise Refusal("stale_page", f"{_what_moved(live, then, now)} Nothing was done.", "Look again, then choose.")


def _what_moved(live: Live, then: Moment, now: Moment) -> str:
    fight = live.game.fight
    if then.scene != now.scene:
        return f"The scene has moved on: {live.scene.title}."
    if fight is None:
        return "The fight is over."
    actor = live.game.creature(fight.turn.actor).known_as
    if not then.turn:
        return f"A fight has begun, and it is {actor}'s turn."
    if then.turn != now.turn:
        return f"The turn has passed: it is now {actor}'s, in round {fight.round}."
    return f"{actor}'s turn has moved on. Actions left: {fight.turn.actions_left}."


def _mark(*parts: object) -> str:
    # Keyed, because players' pages carry it and the turn may be a hidden NPC's.
    return salted_hmac("moment", repr(parts), algorithm="sha256").hexdigest()[:8]
