from rules_engine.black_sword.abilities.behaviour import Use, does
from rules_engine.black_sword.calendar import MINUTES_PER_DAY, next_midnight, next_sunrise
from rules_engine.black_sword.combat.morale import check_morale
from rules_engine.black_sword.conditions import end_all, impose
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.hooks import ConditionEnded, effect
from rules_engine.black_sword.inventory import destroy_item, pay_up_to
from rules_engine.black_sword.rulings import Question
from rules_engine.black_sword.state import Character, Condition, Npc
from rules_engine.black_sword.tables import BACKGROUNDS
from rules_engine.black_sword.terms import ConditionId, Moment


def _covet(game: Game, character: Character, item: str) -> None:
    game.tell(f"It is {character.name}'s {item} that is coveted.")


def _forget(game: Game, character: Character, background: str) -> None:
    impose(character, Condition(ConditionId.BACKGROUND_STOLEN, subject=background))
    game.tell(f"{character.name} forgets a background: {BACKGROUNDS[background].name}.")
    stances = [ability.id for ability in BACKGROUNDS[background].abilities if ability.kind == "toggle"]
    end_all(game, character, lambda condition: condition.id in stances)


COVETED = Question("envy_object", "Which of {}'s things is coveted?", lambda _, owner: owner.possessions, _covet)
RUINED = Question("ruin_item", "Which of {}'s things breaks?", lambda _, owner: owner.possessions, destroy_item)
FORGOTTEN = Question(
    "oblivion_background",
    "Which background does {} forget?",
    lambda _, owner: owner.working_backgrounds,
    _forget,
    Moment.LONG_REST,
)


@does("demon:envy", "demon:ruin", options=lambda invoker: invoker.possessions, choice_optional=True)
def turn_on_a_possession(use: Use) -> None:
    if use.on_one:
        (COVETED if use.ability.key == "envy" else RUINED).ask(use.game, use.character, use.choice)


@does("demon:oblivion", options=lambda invoker: invoker.working_backgrounds, choice_optional=True)
def oblivion(use: Use) -> None:
    if use.on_one:
        FORGOTTEN.ask(use.game, use.character, use.choice)


@does("demon:greed")
def greed(use: Use) -> None:
    if use.on_one:
        pay_up_to(use.game, use.character, use.roll("4d6"))


@does("demon:nightmare")
def nightmare(use: Use) -> None:
    tomorrow = ConditionId.ENRAGED if use.on_one else ConditionId.EXPOSED
    impose(use.victim, Condition(ConditionId.SLEEPLESS, subject=tomorrow.value, until=next_midnight(use.game.minutes)))


@effect(ConditionId.SLEEPLESS, on=ConditionEnded)
def the_morning_after(ending: ConditionEnded) -> None:
    night = ending.condition
    if night.subject and night.until is not None and night.until <= ending.game.minutes:
        impose(ending.creature, Condition(ConditionId(night.subject), until=night.until + MINUTES_PER_DAY))


@does("demon:sloth", "spell:gloomy_lullaby")
def put_to_sleep(use: Use) -> None:
    impose(use.victim, Condition(ConditionId.UNCONSCIOUS, until=None if use.on_one else next_sunrise(use.game.minutes)))
    if isinstance(use.target, Npc):
        check_morale(use.game, use.target)
