from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.black_sword.calendar import day_of
from rules_engine.black_sword.doom import restore_doom
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.guards import require_distinct, require_peace, require_standing
from rules_engine.black_sword.health import heal
from rules_engine.black_sword.hooks import AfterRest, BeforeRest, fire
from rules_engine.black_sword.renewal import pass_time, reach
from rules_engine.black_sword.state import Character
from rules_engine.black_sword.terms import Die, Moment, RestType
from rules_engine.refusal import Refusal

REST_MINUTES = {RestType.SHORT: 60, RestType.LONG: 360}


@dataclass(frozen=True, slots=True)
class Recovery:
    character_id: str
    hp_regained: int
    hp: int
    doom_die: Die


def take_rest(
    game: Game, characters: Sequence[Character], rest_type: RestType, *, safe: bool, in_nature: bool = False
) -> list[Recovery]:
    """Everyone named rests, or nobody does."""
    require_peace(game, "rest")
    require_distinct(characters)
    require_standing(*characters)
    long = rest_type is RestType.LONG
    rests = [fire(BeforeRest(game, each, rest_type, needs_safety=long, restores_doom=long)) for each in characters]
    _require_allowed(game, rests, safe)
    recoveries = [_recover(rest, in_nature) for rest in rests]
    pass_time(game, REST_MINUTES[rest_type])
    return recoveries


def _require_allowed(game: Game, rests: list[BeforeRest], safe: bool) -> None:
    if barred := [f"{rest.character.name} ({rest.barred_by})" for rest in rests if rest.barred_by]:
        raise Refusal("cannot_rest", f"No rest will come to {', '.join(barred)}.", "Leave them out, or let time pass.")
    if exposed := [rest.character.name for rest in rests if rest.needs_safety and not safe]:
        raise Refusal(
            "unsafe_rest",
            f"{', '.join(exposed)} can take a long rest only in a safe place.",
            "Take a short rest instead.",
            "Once the party has secured a safe place, pass safe_environment true.",
        )
    today = day_of(game.minutes)
    short = [rest.character for rest in rests if rest.rest_type is RestType.SHORT]
    if rested := [character.name for character in short if character.last_short_rest_day == today]:
        raise Refusal(
            "short_rest_used",
            f"{', '.join(rested)} already had a short rest today (day {today}).",
            "Leave them out, wait for tomorrow, or take a long rest somewhere safe.",
        )


def _recover(rest: BeforeRest, in_nature: bool) -> Recovery:
    game, character = rest.game, rest.character
    if rest.rest_type is RestType.SHORT:
        character.last_short_rest_day = day_of(game.minutes)
    regained = heal(
        game, character, character.hp_max if rest.rest_type is RestType.LONG else character.constitution // 2
    )
    reach(game, character, Moment.REST)
    if rest.rest_type is RestType.LONG:
        character.rests_until_doom = max(0, character.rests_until_doom - 1)
        reach(game, character, Moment.LONG_REST)
    if rest.restores_doom and not character.rests_until_doom:
        restore_doom(game, character)
    elif rest.rest_type is RestType.LONG and character.doomed:
        character.doom_die = Die.D4
        game.tell(f"{character.name}'s Doom die is slow to return, and is only a d4.")
    if rest.restores_doom and character.rests_until_doom:
        game.credit(f"Doomed to greatness: long rests until Doom refills, {character.rests_until_doom}")
    fire(AfterRest(game, character, rest.rest_type, in_nature))
    return Recovery(character.id, regained, character.hp, character.doom_die)
