from rules_engine.black_sword.game import Game
from rules_engine.black_sword.state import Npc

BREAKING_HP = 3


def check_morale(game: Game, shaken: Npc) -> None:
    """Tell the narrator when foes would break. Whether they are the kind that does is the narrator's call."""
    if game.fight is None or shaken.id not in game.fight.ranges:
        return
    side = [game.npcs[npc_id] for npc_id in game.fight.ranges]
    standing = sum(npc.standing for npc in side)
    if shaken.standing and shaken.hp < BREAKING_HP:
        cause = f"{shaken.id} is under {BREAKING_HP} HP"
    elif not shaken.standing and 0 < 2 * standing <= len(side):
        cause = "half the foes are lost"
    else:
        return
    game.warn(f"Morale: {cause}. Humans who are not fanatics flee or yield: npc_update status, or combat_close.")
