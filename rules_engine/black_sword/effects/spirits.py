from rules_engine.black_sword.abilities.behaviour import Use, does
from rules_engine.black_sword.calendar import MINUTES_PER_DAY
from rules_engine.black_sword.combat.areas import foes_within
from rules_engine.black_sword.conditions import impose, use_up
from rules_engine.black_sword.health import hurt
from rules_engine.black_sword.hooks import BeforeRest, BeforeTest, effect
from rules_engine.black_sword.ongoing import inflict_ongoing
from rules_engine.black_sword.state import Condition, Npc
from rules_engine.black_sword.terms import ConditionId, Die


@does("spirit:ancestor_spirit")
def ancestor(use: Use) -> None:
    impose(use.character, Condition(ConditionId.ANCESTOR_SCORN if use.on_one else ConditionId.ANCESTOR_FAVOUR))


@effect(ConditionId.ANCESTOR_FAVOUR, on=BeforeTest)
def an_ancestor_guides(test: BeforeTest) -> None:
    test.edge.advantage.append("an ancestor's favour")
    use_up(test.game, test.character, ConditionId.ANCESTOR_FAVOUR)


@effect(ConditionId.ANCESTOR_SCORN, on=BeforeTest)
def an_ancestor_scorns(test: BeforeTest) -> None:
    test.edge.disadvantage.append("an ancestor's scorn")
    use_up(test.game, test.character, ConditionId.ANCESTOR_SCORN)


@does("spirit:fire_spirit")
def fire_spirit(use: Use) -> None:
    if use.target:
        hurt(use.game, use.target, use.roll_damage(6))
        inflict_ongoing(use.game, use.target, Die.D6)


@does("spirit:forest_spirit")
def forest(use: Use) -> None:
    if use.chosen == "hamper":
        use.say("Roots and briars snare the foes of {you}.")
        for foe in foes_within(use.game) or ([use.target] if isinstance(use.target, Npc) else []):
            impose(foe, use.for_a_turn(ConditionId.EXPOSED))
    else:
        use.say(f"The wild leads {{you}} to {'a path' if use.chosen == 'path' else use.chosen}.")
    if use.on_one:
        impose(use.character, Condition(ConditionId.RESTLESS, until=use.game.minutes + 2 * MINUTES_PER_DAY))


@effect(ConditionId.RESTLESS, on=BeforeRest)
def the_forest_allows_no_rest(rest: BeforeRest) -> None:
    rest.barred_by = "restless"


@does("spirit:pain_spirit")
def pain(use: Use) -> None:
    for victim in (use.victim, *[use.character] * use.on_one):
        # Outside a fight a turn is over as soon as any time passes.
        impose(victim, Condition(ConditionId.STUNNED, until=use.game.minutes + 1))
