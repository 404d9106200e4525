"""Whose turn it is, what an action costs, and when a fight is over."""

from rules_engine.black_sword.game import Debt, Game
from rules_engine.black_sword.guards import require_fight, require_standing
from rules_engine.black_sword.ongoing import suffer_ongoing
from rules_engine.black_sword.stakes import realize
from rules_engine.black_sword.state import Character, Fight, Npc, Turn
from rules_engine.black_sword.terms import Action, ConditionId
from rules_engine.refusal import Refusal

CHARACTER_ACTIONS = 2
NPC_ACTIONS = 1


def in_fight(game: Game, creature: Character | Npc) -> bool:
    fight = game.fight
    return bool(fight and creature.standing and creature.id in fight.order and creature.id not in fight.carried_clear)


def has_turn(game: Game, creature: Character | Npc) -> bool:
    return game.fight is not None and game.fight.turn.actor == creature.id


def active_actor(game: Game) -> Character | Npc:
    return game.creature(require_fight(game).turn.actor)


def require_turn(game: Game, creature: Character | Npc) -> Fight:
    fight = require_fight(game)
    if isinstance(creature, Character):
        require_standing(creature)
    if not has_turn(game, creature):
        actor = active_actor(game)
        step = (
            "Resolve its attack with combat_defend, or pass its turn with combat_end_turn."
            if isinstance(actor, Npc)
            else f"Let {actor.name} act or end their turn first."
        )
        raise Refusal("out_of_turn", f"{actor.known_as} has the turn, so {creature.known_as} cannot act.", step)
    return fight


def require_in_fight(game: Game, creature: Character | Npc) -> None:
    if not in_fight(game, creature):
        raise Refusal(
            "not_in_combat",
            f"{creature.known_as} is not in this fight.",
            "Choose someone from the order in campaign_status.",
            *["Bring the NPC in with npc_update join_combat."] * isinstance(creature, Npc),
        )


def spend_action(game: Game, action: Action) -> None:
    require_fight(game).turn.actions.append(action)
    settle(game)


def spend_test(game: Game, character: Character) -> bool:
    """A test on the character's own turn is one of their actions; at any other time it is free."""
    own_turn = has_turn(game, character)
    if own_turn:
        spend_action(game, Action.TEST)
    return own_turn


def settle(game: Game, *, turn_over: bool = False) -> None:
    """Move on until someone can act or one side is down. Anything that may drop a combatant ends with this."""
    while (fight := game.fight) is not None:
        fighting = [creature for creature in map(game.creature, fight.order) if in_fight(game, creature)]
        foes = sum(isinstance(creature, Npc) for creature in fighting)
        if foes in (0, len(fighting)):
            _finish(game, fight, won=foes == 0)
        elif turn_over or not fight.turn.actions_left or not in_fight(game, active_actor(game)):
            turn_over = False
            _open_next_turn(game, fight)
        else:
            return


def open_turn(game: Game, fight: Fight, actor: Character | Npc) -> None:
    usual = NPC_ACTIONS if isinstance(actor, Npc) else CHARACTER_ACTIONS
    fight.turn = Turn(actor.id, fight.first_turn_actions.pop(actor.id, usual))
    if actor.condition(ConditionId.ONGOING_DAMAGE):
        suffer_ongoing(game, actor)


def break_off(game: Game, reason: str) -> None:
    """End a fight that neither side has won, so neither branch of its stakes comes true."""
    fight = require_fight(game)
    game.fight = None
    if fight.stakes:
        game.debts.append(Debt("The fight broke off", reason, fight.stakes.hidden))


def _open_next_turn(game: Game, fight: Fight) -> None:
    position = fight.order.index(fight.turn.actor)
    while True:
        position = (position + 1) % len(fight.order)
        if position == 0:
            fight.round += 1
        actor = game.creature(fight.order[position])
        if in_fight(game, actor):
            open_turn(game, fight, actor)
            return


def _finish(game: Game, fight: Fight, *, won: bool) -> None:
    game.fight = None
    game.tell(f"The fight is over: no {'foe' if won else 'hero'} is left standing in it.")
    realize(game, fight.stakes, f"The fight was {'won' if won else 'lost'}", success=won)
