from collections import defaultdict

import pytest

from rules_engine.black_sword import hooks
from rules_engine.black_sword.afflictions import gain_condition
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.hooks import (
    AfterDamageRoll,
    BeforeDamageRoll,
    BeforeDoomRoll,
    BeforeRest,
    BeforeTest,
    MomentReached,
    TakingDamage,
    effect,
)
from rules_engine.black_sword.sessions import close_session
from rules_engine.black_sword.terms import Armour, Attribute, ConditionId, Die, Outcome, Purpose
from tests.rules_engine.table import FAIL, PASS

CHARM = "lucky-charm"


@pytest.fixture(autouse=True)
def throwaway_effects(monkeypatch):
    copy = defaultdict(list, {hook: list(effects) for hook, effects in hooks._effects.items()})
    monkeypatch.setattr(hooks, "_effects", copy)


@pytest.fixture
def ysolde(table):
    return table.hero("Ysolde", gifts=[CHARM])


def test_an_effect_serves_only_those_with_its_background_or_gift(table, ysolde, bran):
    @effect(CHARM, on=BeforeTest)
    def luck(test):
        test.edge.advantage.append("Luck")

    assert ysolde.tests(d20=(FAIL, PASS)).effects == ["Advantage: Luck"]
    assert table.hero("Kael", backgrounds=[CHARM]).tests(d20=(FAIL, PASS)).effects == ["Advantage: Luck"]
    assert bran.tests(d20=FAIL).effects == []


def test_an_effect_can_lift_threat_and_widen_criticals(ysolde):
    @effect(CHARM, on=BeforeTest)
    def fearless(test):
        test.threat, test.critical_up_to = 0, 3

    assert ysolde.tests(opponent_level=10, d20=3).outcome is Outcome.CRITICAL_SUCCESS
    assert ysolde.tests(opponent_level=10, d20=4).outcome is Outcome.SUCCESS


def test_an_effect_can_swap_the_attribute_and_conditions_judge_the_new_one(table, ysolde, ghoul):
    @effect(CHARM, on=BeforeTest)
    def finesse(test):
        if test.purpose is Purpose.MELEE:
            test.attribute = Attribute.DEX

    ysolde.dexterity = 16
    gain_condition(table.game, ysolde, ConditionId.IMPAIRED)
    table.fight(ysolde, ghoul)

    check = ysolde.attacks(ghoul, d20=(2, 15), damage=1).check

    assert (check.attribute, check.roll.selected, check.outcome) == (Attribute.DEX, 15, Outcome.SUCCESS)


def test_an_effect_can_steady_a_doom_roll_without_touching_the_callers_edge(ysolde):
    @effect(CHARM, on=BeforeDoomRoll)
    def fated(roll):
        roll.edge.advantage.append("Fate")

    edge = Edge()

    assert ysolde.rolls_doom(edge=edge, doom=(1, 4)).held
    assert edge == Edge()


def test_an_effect_can_change_the_damage_die_and_with_it_a_critical(table, ysolde, ghoul):
    @effect(CHARM, on=BeforeDamageRoll)
    def heavy(damage):
        damage.set_dice("Heft", armed=Die.D10, unarmed=Die.D4)

    table.fight(ysolde, ghoul)

    assert ysolde.attacks(ghoul, d20=1, damage_d10=7).damage == 17


def test_fixed_damage_rolls_no_die_yet_still_takes_additions(table, ysolde, ghoul):
    @effect(CHARM, on=BeforeDamageRoll)
    def precise(damage):
        damage.fixed = 9

    @effect(CHARM, on=AfterDamageRoll)
    def venom(damage):
        damage.add("Venom", 2)

    table.fight(ysolde, ghoul)

    assert ysolde.attacks(ghoul, two_handed=True, d20=1).damage == 11
    assert table.credited("Venom +2")


def test_a_weakened_blow_never_heals(table, ysolde, ghoul):
    @effect(CHARM, on=AfterDamageRoll)
    def blunt(damage):
        damage.add("Rust", -3)

    table.fight(ysolde, ghoul)

    assert (ysolde.attacks(ghoul, d20=PASS, damage=1).damage, ghoul.hp) == (0, 20)


def test_effects_on_damage_taken_follow_armour_and_run_in_order_however_they_were_registered(ysolde):
    @effect(CHARM, on=TakingDamage, order=2)
    def halve(damage):
        damage.amount //= 2

    @effect(CHARM, on=TakingDamage, order=1)
    def soften(damage):
        damage.amount -= 2

    ysolde.armour = Armour.HEAVY

    assert ysolde.dodges(damage=13, d20=FAIL).damage == (13 - 3 - 2) // 2
    assert ysolde.takes(1) == 0


def test_an_effect_can_tell_a_blow_from_other_harm(ysolde):
    @effect(CHARM, on=TakingDamage)
    def ward(damage):
        if damage.from_attack:
            damage.amount = 0

    assert (ysolde.dodges(damage=4, d20=FAIL).damage, ysolde.takes(4)) == (0, 4)


def test_an_effect_can_change_what_a_rest_needs_and_gives(table, ysolde, bran):
    @effect(CHARM, on=BeforeRest)
    def serene(rest):
        rest.needs_safety, rest.restores_doom = False, True

    ysolde.doom_die = bran.doom_die = Die.D4

    assert [recovery.doom_die for recovery in table.short_rest(ysolde, bran)] == [Die.D6, Die.D4]
    with table.refuses("unsafe_rest"):
        table.long_rest(ysolde, bran, safe=False)
    assert len(table.long_rest(ysolde, safe=False)) == 1


def test_effects_of_equal_order_run_as_registered_when_the_session_closes(table, ysolde):
    for word in ("first", "second"):
        effect(CHARM, on=MomentReached)(lambda close, word=word: close.game.tell(word))

    close_session(table.game, "The barrow", [])

    assert table.game.facts == ["first", "second"]
