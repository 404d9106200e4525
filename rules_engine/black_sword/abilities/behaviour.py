"""What an ability does when it is called, and the checks that every call shares."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rules_engine.black_sword.abilities.catalogue import Ability, held_by
from rules_engine.black_sword.checks import Check
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.guards import require_standing
from rules_engine.black_sword.health import require_hit_points
from rules_engine.black_sword.helpless import require_helpless
from rules_engine.black_sword.rolled_tables import TableRoll
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.telling import play
from rules_engine.black_sword.usage import UsageRoll
from rules_engine.names import choose, unknown
from rules_engine.refusal import BadArgument, Refusal


@dataclass(slots=True)
class Use:
    """One call of an ability, and what came of it."""

    game: Game
    character: Character
    ability: Ability
    target: Character | Npc | None = None
    bystander: str | None = None
    """The name of a target that has no stats."""
    choice: str | None = None
    by_narrator: bool = True

    on_one: bool = False
    worn: bool = False
    """The effect itself has rolled its marvel's Usage Die."""
    check: Check | None = None
    doom: list[UsageRoll] = field(default_factory=list)
    backlash: TableRoll | None = None

    @property
    def victim(self) -> Character | Npc:
        """The target, or with none the character."""
        return self.target or self.character

    @property
    def chosen(self) -> str:
        """The choice of an ability that requires one."""
        assert self.choice is not None
        return self.choice

    def roll(self, dice: str) -> int:
        return self.game.measure(f"{self.character.name}: {self.ability.name}", dice)

    def say(self, template: str) -> None:
        target = self.target.known_as if self.target else self.bystander
        self.game.tell(play(self.game, template, label=self.ability.name, you=self.character.name, target=target))


Apply = Callable[[Use], None]
Options = Callable[[Character], list[str]]


@dataclass(frozen=True, slots=True)
class Behaviour:
    apply: Apply
    options: Options | None = None
    """Choices that depend on the sheet."""
    choice_optional: bool = False
    check: Apply | None = None
    """Raises a `Refusal`, before any die, if the use makes no sense now."""


BEHAVIOURS: dict[str, Behaviour] = {}


def does(
    *ability_ids: str, options: Options | None = None, choice_optional: bool = False, check: Apply | None = None
) -> Callable[[Apply], Apply]:
    def register(apply: Apply) -> Apply:
        BEHAVIOURS.update(dict.fromkeys(ability_ids, Behaviour(apply, options, choice_optional, check)))
        return apply

    return register


def choices_for(character: Character, ability: Ability) -> list[str]:
    behaviour = BEHAVIOURS.get(ability.id)
    return list(
        dict.fromkeys(behaviour.options(character) if behaviour and behaviour.options else ability.terms.choices)
    )


def require_held(character: Character, ability: Ability) -> None:
    require_standing(character)
    held = held_by(character)
    if ability not in held:
        alike = [each.id for each in held if each.pact is ability.pact] or [each.id for each in held]
        step = f"Use one of: {', '.join(alike)}." if alike else "Read what they have in character_sheet."
        raise Refusal("ability_not_held", f"{character.name} does not have {ability.name}.", step)


def prepare(use: Use) -> None:
    """Check the uses left, the target and the choice, and settle the choice's spelling."""
    ability, character = use.ability, use.character
    if ability.uses_left(character) == 0:
        renewal = " or ".join(ability.terms.renews).replace("_", " ")
        raise Refusal(
            "no_uses_left", f"{character.name} has used up {ability.name}.", f"It returns with the next {renewal}."
        )
    _check_target(use)
    _check_choice(use)
    if (behaviour := BEHAVIOURS.get(ability.id)) and behaviour.check:
        behaviour.check(use)


def take_effect(use: Use) -> None:
    terms = use.ability.terms
    for template in filter(None, (terms.says, terms.on_one * use.on_one)):
        use.say(template)
    if behaviour := BEHAVIOURS.get(use.ability.id):
        behaviour.apply(use)


def count_use(character: Character, key: str) -> None:
    character.spent[key] = character.spent.get(key, 0) + 1


def _check_target(use: Use) -> None:
    terms, target, game = use.ability.terms, use.target, use.game
    if terms.target is None or (target is None and terms.target_optional and not use.bystander):
        return
    companion = isinstance(target, Character) and target is not use.character
    fits = {"npc": isinstance(target, Npc), "anyone": target is not None}.get(terms.target, companion)
    if not fits or target is None:
        needs = {"npc": "an NPC", "anyone": "a character or an NPC"}.get(terms.target, "another character")
        others = [each.id for each in game.party.values() if each is not use.character]
        steps = (
            [f"Give one of these as target_id: {', '.join(others) or 'there is nobody'}."]
            if terms.target in ("ally", "fallen")
            else ["Give an id from campaign_status as target_id.", "Give a mere person stats with npc_create first."]
        )
        raise BadArgument(
            "illegal_target" if target else "missing_target", f"{use.ability.name} needs {needs}.", *steps
        )
    if terms.target == "fallen" and isinstance(target, Character):
        require_helpless(target)
    else:
        require_hit_points(target)


def _check_choice(use: Use) -> None:
    ability, behaviour = use.ability, BEHAVIOURS.get(use.ability.id)
    options = choices_for(use.character, ability)
    if not (ability.terms.choices or (behaviour and behaviour.options)):
        if use.choice:
            raise BadArgument("illegal_choice", f"{ability.name} takes no choice.", "Leave choice out.")
    elif use.choice:
        chosen = choose(use.choice, options)
        if chosen is None and not (ability.terms.open_choice and use.by_narrator):
            raise unknown("illegal_choice", f"choice for {ability.name}:", use.choice, options, "Choose again.")
        use.choice = chosen or use.choice
    elif not (ability.terms.choice_optional or (behaviour and behaviour.choice_optional)):
        if not options:
            raise Refusal("nothing_to_choose", f"{ability.name} has nothing to act on now.", "Try again when it has.")
        raise BadArgument("missing_choice", f"{ability.name} needs a choice.", f"Choose from: {', '.join(options)}.")
