"""Who is caught in a blast. Outside a fight nobody has a range, so only the party and the target are."""

from rules_engine.black_sword.combat.turns import in_fight
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.terms import Band


def foes_within(game: Game, farthest: Band = Band.DISTANT) -> list[Npc]:
    ranges = game.fight.ranges if game.fight else {}
    reached = (game.npcs[npc_id] for npc_id, band in ranges.items() if band.moves_away <= farthest.moves_away)
    return [npc for npc in reached if in_fight(game, npc)]


def foes_beside(game: Game, npc: Npc) -> list[Npc]:
    ranges = game.fight.ranges if game.fight else {}
    return [other for other in foes_within(game) if other is not npc and ranges[other.id] is ranges.get(npc.id)]


def party_side(game: Game) -> list[Character | Npc]:
    allies = [game.npcs[npc_id] for npc_id in game.fight.allies] if game.fight else []
    side: list[Character | Npc] = [*game.party.values(), *allies]
    return [each for each in side if (in_fight(game, each) if game.fight else each.standing)]


def around(game: Game, centre: Character | Npc | None) -> list[Character | Npc]:
    """Around a foe: its band. Around anyone else: the party, and the foes who are close or nearby."""
    side = party_side(game)
    if isinstance(centre, Npc) and centre not in side:
        return [centre, *foes_beside(game, centre)]
    if centre is not None and centre not in side:
        return [centre]
    return [*side, *foes_within(game, Band.NEARBY)]
