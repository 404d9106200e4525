"""Opening a fight, and entering one late."""

from collections.abc import Mapping, Sequence

from rules_engine.black_sword.checks import Check, roll_check
from rules_engine.black_sword.combat.turns import open_turn, settle
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.guards import (
    require_active,
    require_distinct,
    require_fight,
    require_peace,
)
from rules_engine.black_sword.state import UNSEEN, Character, Fight, Npc, Stakes, Turn
from rules_engine.black_sword.terms import Attribute, Band, Outcome, Purpose
from rules_engine.refusal import BadArgument, Refusal

FIRST_TURN_ACTIONS = {Outcome.CRITICAL_SUCCESS: 3, Outcome.CRITICAL_FAILURE: 1}


def start_fight(
    game: Game, characters: Sequence[Character], npcs: Sequence[Npc], ranges: Mapping[str, Band], stakes: Stakes
) -> list[Check]:
    """Roll initiative. Those who pass act before the foes, and the rest after, each in the order given."""
    require_peace(game, "start another fight")
    heroes, foes = _muster(game, characters, npcs, ranges)
    named: list[Character | Npc] = [*characters, *npcs]
    for absent in named:
        if not absent.standing:
            game.warn(f"{absent.id} is {absent.status}, and takes no part.")
    checks = [roll_check(game, hero, Attribute.WIS, Edge(), purpose=Purpose.INITIATIVE) for hero in heroes]
    order = [
        *(check.character.id for check in checks if check.outcome.passed),
        *(foe.id for foe in foes),
        *(check.character.id for check in checks if not check.outcome.passed),
    ]
    game.fight = Fight(
        order=order,
        ranges={foe.id: ranges.get(foe.id, Band.NEARBY) for foe in foes},
        turn=Turn(order[0], 0),
        first_turn_actions={
            check.character.id: FIRST_TURN_ACTIONS[check.outcome]
            for check in checks
            if check.outcome in FIRST_TURN_ACTIONS
        },
        stakes=stakes,
    )
    for foe in foes:
        _warn_if_unseen(game, foe)
    open_turn(game, game.fight, game.creature(order[0]))
    settle(game)
    return checks


def join_fight(game: Game, npc: Npc, band: Band) -> None:
    """A late foe acts after the other foes."""
    fight = require_fight(game)
    require_active(npc)
    if npc.id in fight.ranges:
        raise Refusal("already_in_combat", f"{npc.known_as} is already in this fight.", "Leave join_combat out.")
    fight.order.insert(max(map(fight.order.index, fight.ranges)) + 1, npc.id)
    fight.ranges[npc.id] = band
    game.tell(f"{npc.known_as} joins the fight ({band.label}).")
    _warn_if_unseen(game, npc)


def _muster(
    game: Game, characters: Sequence[Character], npcs: Sequence[Npc], ranges: Mapping[str, Band]
) -> tuple[list[Character], list[Npc]]:
    require_distinct(characters)
    require_distinct(npcs)
    if strays := ranges.keys() - {npc.id for npc in npcs}:
        stray = min(strays)
        name = game.npcs[stray].known_as if stray in game.npcs else stray
        raise BadArgument("not_in_combat", f"{name} is given a range but is not in the fight.", "Add it to npc_ids.")
    heroes, foes = [each for each in characters if each.standing], [each for each in npcs if each.standing]
    if not heroes or not foes:
        raise Refusal(
            "nobody_to_fight",
            f"A fight needs {'a live NPC' if heroes else 'a standing character'}.",
            "Make a foe with npc_create." if heroes else "Raise the fallen with helpless_roll first.",
        )
    return heroes, foes


def _warn_if_unseen(game: Game, npc: Npc) -> None:
    if npc.hidden:
        game.warn(f"{npc.id} is hidden, so players read {UNSEEN!r}. Reveal it with npc_update hidden false.")
