import pytest

from rules_engine.black_sword.combat.movement import end_turn
from rules_engine.black_sword.state import Condition, RunicWeapon
from rules_engine.black_sword.terms import Band, ConditionId, Die, Personality, WeaponEffect
from tests.rules_engine.table import FAIL, PASS

BRUTAL, DISARM, SHOVE = WeaponEffect.BRUTAL, WeaponEffect.DISARM, WeaponEffect.SHOVE
PIN_DOWN, ENTANGLE = WeaponEffect.PIN_DOWN, WeaponEffect.ENTANGLE
CLEAVE, IMPALE = WeaponEffect.CLEAVE, WeaponEffect.IMPALE
EVERY_EFFECT = [BRUTAL, DISARM, SHOVE, PIN_DOWN, ENTANGLE, CLEAVE, IMPALE]


@pytest.fixture
def pack(table, ysolde, bran):
    """Three close wolves with 5 HP each, and a fourth that hangs back."""
    wolves = [table.foe(f"Wolf {number}", hp=5) for number in range(4)]
    table.fight(ysolde, bran, *wolves)
    table.game.fight.ranges[wolves[3].id] = Band.NEARBY
    return wolves


def flags(foe):
    return [condition.id for condition in foe.conditions]


def test_there_are_seven_effects_besides_none():
    assert set(WeaponEffect) == {"none", *EVERY_EFFECT}


@pytest.mark.parametrize("effect", EVERY_EFFECT)
def test_an_effect_rolls_doom_before_the_test_and_does_nothing_on_a_miss(ysolde, pack, effect):
    strike = ysolde.attacks(pack[0], effect=effect, doom=2, d20=FAIL)

    assert ([roll.face for roll in strike.doom], ysolde.doom_die) == ([2], Die.D4)
    assert [(wolf.hp, wolf.band, flags(wolf)) for wolf in pack[:3]] == [(5, Band.CLOSE, [])] * 3


@pytest.mark.parametrize("effect", EVERY_EFFECT)
def test_the_doomed_can_use_no_effect(table, ysolde, pack, effect):
    ysolde.doom_die = Die.DEPLETED

    with table.refuses("character_doomed"):
        ysolde.attacks(pack[0], effect=effect)


def test_a_brutal_blow_adds_the_doom_roll_which_on_a_repeat_is_one_roll_at_disadvantage(table, ysolde, ghoul):
    table.fight(ysolde, ghoul)

    assert ysolde.attacks(ghoul, effect=BRUTAL, doom=5, d20=PASS, damage=2).damage == 7
    assert table.credited("Brutal +5")
    assert ysolde.attacks(ghoul, effect=BRUTAL, doom=(6, 3), d20=PASS, damage=2).damage == 5


def test_an_effect_that_spends_the_last_of_doom_goes_on_doomed_with_nothing_left_to_call_on(table, ysolde, ghoul):
    ysolde.doom_die = Die.D4
    table.fight(ysolde, ghoul)

    assert ysolde.attacks(ghoul, effect=BRUTAL, call_on_doom=True, doom=2, d20=(1, PASS), damage=(6, 1)).damage == 3


@pytest.mark.parametrize(("effect", "flag"), [(DISARM, "disarmed"), (PIN_DOWN, "pinned"), (ENTANGLE, "entangled")])
def test_a_flag_does_no_damage_even_on_a_critical_does_not_stack_and_ends_with_the_fight(
    table, ysolde, ghoul, effect, flag
):
    table.fight(ysolde, ghoul)

    ysolde.attacks(ghoul, effect=effect, doom=6, d20=1)
    ysolde.attacks(ghoul, effect=effect, doom=(6, 6), d20=PASS)
    assert (ghoul.hp, flags(ghoul)) == (20, [flag])
    assert table.credited("no damage")

    table.ends_fight()
    assert flags(ghoul) == []


@pytest.mark.parametrize(("recorded", "named", "dealt"), [(6, None, 4), (2, None, 1), (6, 5, 5)])
def test_a_disarmed_foe_deals_two_less_of_its_own_damage_but_at_least_one(table, ysolde, ghoul, recorded, named, dealt):
    ghoul.damage = recorded
    table.fight(ysolde, ghoul)
    ysolde.attacks(ghoul, effect=DISARM, doom=6, d20=PASS)
    ysolde.ends_turn()

    assert ysolde.dodges(ghoul, damage=named, d20=FAIL).damage == dealt
    assert flags(ghoul) == ["disarmed"]


@pytest.mark.parametrize("hold", [PIN_DOWN, ENTANGLE])
def test_a_held_foe_cannot_move_but_may_attack_what_it_can_reach(table, ysolde, ghoul, hold):
    table.fight(ysolde, ghoul, at=Band.NEARBY)
    ysolde.shoots(ghoul, effect=hold, doom=6, d20=PASS)
    ysolde.ends_turn()

    with table.refuses("out_of_range"):
        ysolde.dodges(ghoul)
    with table.refuses("cannot_move"):
        ghoul.ends_turn("away")
    assert ysolde.dodges(ghoul, ranged=True, d20=FAIL).damage == 4
    assert len(flags(ghoul)) == 1


def test_an_idle_foe_sheds_one_flag_a_turn_the_hold_first_and_does_not_move_while_held(table, ysolde, ghoul):
    table.fight(ysolde, ghoul, at=Band.NEARBY)
    ysolde.shoots(ghoul, effect=DISARM, doom=6, d20=PASS)
    ysolde.shoots(ghoul, effect=PIN_DOWN, doom=(6, 6), d20=PASS)

    ghoul.ends_turn()
    assert (flags(ghoul), ghoul.band) == (["disarmed"], Band.NEARBY)

    ysolde.ends_turn()
    ghoul.ends_turn()
    assert (flags(ghoul), ghoul.band) == ([], Band.CLOSE)


def test_a_foe_that_spent_its_action_otherwise_keeps_its_flag(table, ysolde, ghoul):
    ghoul.conditions = [Condition(ConditionId.DISARMED)]
    table.fight(ghoul, ysolde)

    end_turn(table.game, ghoul, recovers=False)

    assert flags(ghoul) == ["disarmed"]


@pytest.mark.parametrize(("start", "end"), [("close", "nearby"), ("nearby", "far_away"), ("far_away", "distant")])
def test_a_shove_drives_even_a_held_foe_back_one_band_unhurt(table, ysolde, ghoul, start, end):
    ghoul.conditions = [Condition(ConditionId.PINNED)]
    table.fight(ysolde, ghoul, at=Band(start))

    ysolde.shoots(ghoul, effect=SHOVE, doom=6, d20=1)

    assert (ghoul.band, ghoul.hp) == (end, 20)
    assert table.credited("Shove")


def test_a_cleave_deals_its_final_damage_to_every_other_foe_in_the_band(table, ysolde, bran, pack):
    ysolde.doses = {"poison": 1}

    strike = ysolde.attacks(pack[0], effect=CLEAVE, poisoned=True, doom=6, d20=PASS, damage=1, poison_d6=2)

    assert ([wolf.hp for wolf in pack], bran.hp, strike.also_hit) == ([2, 2, 2, 5], 10, pack[1:3])
    assert table.credited("Cleave")


def test_a_cleave_passes_over_the_dead_and_an_ally_and_may_end_the_fight(table, ysolde):
    rats, hound = [table.foe(f"Rat {number}", hp=3) for number in range(3)], table.foe("Hound")
    table.starts_fight([ysolde], rats, allies=[hound], initiative=PASS)
    rats[1].takes(3)

    strike = ysolde.shoots(rats[0], effect=CLEAVE, doom=6, d20=PASS, damage=3)

    assert (strike.also_hit, hound.hp, table.game.fight) == ([rats[2]], 20, None)


def test_a_missile_does_not_carry_into_a_foe_that_is_proof_against_them(ysolde, pack):
    pack[1].conditions = [Condition(ConditionId.ARROW_PROOF)]

    ysolde.shoots(pack[0], effect=CLEAVE, doom=6, d20=PASS, damage=3)

    assert [wolf.hp for wolf in pack] == [2, 5, 2, 5]


def test_an_impale_that_kills_carries_its_whole_damage_into_one_foe_at_random_and_no_further(table, ysolde, pack):
    pack[0].takes(4)

    ysolde.attacks(pack[0], effect=IMPALE, doom=6, d20=PASS, damage=6, victim_d2=2)

    assert [wolf.hp for wolf in pack] == [0, 5, 0, 5]
    assert table.credited("Impale")


def test_an_impale_goes_no_further_if_the_foe_lives_or_stood_alone(ysolde, pack):
    ysolde.attacks(pack[0], effect=IMPALE, doom=6, d20=PASS, damage=4)
    ysolde.shoots(pack[3], effect=IMPALE, doom=(6, 6), d20=PASS, damage=6)

    assert [wolf.hp for wolf in pack] == [1, 5, 5, 0]


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"one_handed_blade": True, "two_handed": True}, "conflicting_arguments"),
        ({"one_handed_blade": True, "unarmed": True}, "no_weapon"),
        ({"poisoned": True, "unarmed": True}, "no_weapon"),
        ({"poisoned": True, "runic": True}, "conflicting_arguments"),
        *(
            ({"poisoned": True, "effect": each}, "conflicting_arguments")
            for each in (DISARM, PIN_DOWN, SHOVE, ENTANGLE)
        ),
        ({"runic": True, "effect": BRUTAL}, "conflicting_arguments"),
        ({"runic": True, "unarmed": True}, "conflicting_arguments"),
        ({"weapon": "sword", "unarmed": True}, "conflicting_arguments"),
    ],
)
def test_an_attack_that_contradicts_itself_is_refused(table, ysolde, pack, terms, code):
    ysolde.doses, ysolde.runic_weapon = {"poison": 1}, RunicWeapon("Mourner", Personality.BRUTAL, 10)

    with table.refuses(code):
        ysolde.attacks(pack[0], **terms)


@pytest.mark.parametrize(("flag", "code"), [("poisoned", "no_dose"), ("runic", "no_runic_weapon")])
def test_nobody_strikes_with_what_they_do_not_have(table, ysolde, pack, flag, code):
    with table.refuses(code):
        ysolde.attacks(pack[0], **{flag: True})
