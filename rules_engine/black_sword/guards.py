"""Who and what must be so before a service may run."""

from collections.abc import Sequence

from rules_engine.black_sword.game import Game
from rules_engine.black_sword.state import Character, Creature, Fight, Npc
from rules_engine.black_sword.terms import CharacterStatus, NpcStatus
from rules_engine.refusal import BadArgument, Refusal


def require_living(character: Character) -> None:
    if character.status is CharacterStatus.DEAD:
        raise Refusal("character_dead", f"{character.name} is dead.", "Make a new character with character_create.")


def require_standing(*characters: Character) -> None:
    for character in characters:
        require_living(character)
        if character.status is CharacterStatus.HELPLESS:
            raise Refusal(
                "character_helpless",
                f"{character.name} is Helpless, and cannot act, rest, be hurt or be healed.",
                "Call helpless_roll once the fight is over or they are carried to safety.",
            )
        if not character.standing:
            raise Refusal(
                "character_taken",
                f"{character.name} has been taken to another plane.",
                "When they return, end the condition with character_update.",
            )


def require_active(npc: Npc) -> None:
    if not npc.standing:
        raise Refusal(
            "npc_out_of_action",
            f"{npc.known_as} is out of action ({'unconscious' if npc.status is NpcStatus.ALIVE else npc.status}).",
            "Choose another NPC from campaign_status.",
            *["A sleeper is at the party's mercy: harm, kill or wake it with npc_update."]
            * (npc.status is NpcStatus.ALIVE),
        )


def require_distinct(creatures: Sequence[Creature]) -> None:
    if not creatures:
        raise BadArgument("nobody_named", "The list names nobody.", "Name at least one, from campaign_status.")
    seen = set()
    for creature in creatures:
        if creature.id in seen:
            raise BadArgument("named_twice", f"{creature.known_as} is named twice.", "Name each one once.")
        seen.add(creature.id)


def require_fight(game: Game) -> Fight:
    if game.fight is None:
        raise Refusal("no_active_combat", "No fight is under way.", "Open one with combat_start.")
    return game.fight


def require_peace(game: Game, activity: str) -> None:
    if game.fight is not None:
        raise Refusal(
            "combat_active",
            f"A fight is under way, so nobody can {activity}.",
            "Play the fight out, or end it with combat_close.",
        )
