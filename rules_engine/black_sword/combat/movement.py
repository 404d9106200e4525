from dataclasses import dataclass
from typing import Literal

from rules_engine.black_sword.checks import pay_for_repeat
from rules_engine.black_sword.combat.turns import require_in_fight, require_turn, settle, spend_action
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.guards import require_active, require_fight
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.terms import Action, Band
from rules_engine.black_sword.usage import UsageRoll
from rules_engine.refusal import Refusal

NpcMove = Literal["closer", "stay", "away"]
_STEPS: dict[NpcMove, int] = {"closer": -1, "stay": 0, "away": 1}


@dataclass(frozen=True, slots=True)
class Move:
    from_band: Band
    to_band: Band
    doom: list[UsageRoll]


def range_to(game: Game, npc: Npc) -> Band:
    require_active(npc)
    require_in_fight(game, npc)
    return require_fight(game).ranges[npc.id]


def place(game: Game, npc: Npc, band: Band) -> None:
    if band is not range_to(game, npc):
        require_fight(game).ranges[npc.id] = band
        game.tell(f"{npc.known_as} is now {band.label}.")


def close_in(game: Game, character: Character, target: Npc) -> Move:
    fight = require_turn(game, character)
    band = range_to(game, target)
    if band is Band.CLOSE:
        raise Refusal("already_close", f"{target.known_as} is already close.", "Strike with combat_attack.")
    doom = [pay_for_repeat(game, character)] if Action.MOVE in fight.turn.actions else []
    place(game, target, band.shifted(-1))
    spend_action(game, Action.MOVE)
    return Move(band, band.shifted(-1), doom)


def end_turn(game: Game, actor: Character | Npc, npc_move: NpcMove | None = None) -> None:
    """An NPC that has not attacked moves one band as its turn ends: closer, unless told otherwise."""
    fight = require_turn(game, actor)
    may_move = isinstance(actor, Npc) and not fight.turn.victims
    if npc_move in ("closer", "away") and not may_move:
        raise Refusal("cannot_move", "Only an NPC that has not attacked moves as its turn ends.", "Leave npc_move out.")
    if isinstance(actor, Npc) and may_move:
        place(game, actor, fight.ranges[actor.id].shifted(_STEPS[npc_move or "closer"]))
    settle(game, turn_over=True)
