from rules_engine.black_sword.afflictions import end_condition
from rules_engine.black_sword.deeds import attempt, attempt_together
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.pacts.runic import grant_runic_weapon
from rules_engine.black_sword.terms import Attribute, Band, Category, Die, Personality
from tests.rules_engine.black_sword.pacts.sheets import HOUR, advice, conditions


def casts_unnamed(table, caster, attribute=Attribute.INT, **dice):
    with table.rolling(caster, **dice):
        return attempt(table.game, caster, attribute, Edge(), category=Category.SORCERY)


def cast_together(table, *casters, **dice):
    with table.rolling(**dice):
        members = [(caster, Edge()) for caster in casters]
        return attempt_together(table.game, members, Attribute.INT, category=Category.SORCERY)


def tears_the_veil(sorcerer, face, **dice):
    return sorcerer.uses("fireflies", d20=20, doom=6, veil_d6=face, **dice)


def test_casting_tests_int_against_the_targets_threat_and_rolls_no_doom(table, sorcerer):
    sorcerer.intelligence = 14

    use = sorcerer.uses("murmurs", table.foe("Lich", level=4), d20=10)

    assert (use.check.roll.total, use.check.outcome, use.check.doom) == (13, "success", [])


def test_only_the_same_spell_has_disadvantage_and_only_until_midnight(table, sorcerer):
    sorcerer.uses("fireflies", d20=5)
    sorcerer.uses("murmurs", d20=5)
    table.long_rest(sorcerer)
    assert sorcerer.uses("fireflies", d20=(3, 8)).check.roll.selected == 8

    table.waits(18 * HOUR)
    assert sorcerer.uses("fireflies", d20=3).check.roll.dice == [3]


def test_a_failed_spell_costs_nothing_but_is_locked_until_a_long_rest(table, sorcerer, ghoul):
    sorcerer.uses("acid_blood", ghoul, d20=10)
    assert (sorcerer.hp, ghoul.hp) == (10, 20)
    table.waits(days=1)
    table.short_rest(sorcerer)

    with table.refuses("spell_locked") as refused:
        sorcerer.uses("acid_blood")
    assert "spell:darkness" in advice(refused.value)
    assert "spell:acid_blood" not in advice(refused.value)
    table.long_rest(sorcerer)
    assert sorcerer.uses("acid_blood", d20=5).check.outcome.passed


def test_a_failure_counts_as_the_days_cast(table, sorcerer):
    sorcerer.uses("fireflies", d20=15)
    table.long_rest(sorcerer)

    assert sorcerer.uses("fireflies", d20=(3, 8)).check.roll.selected == 8


def test_a_second_spell_in_a_turn_rolls_doom_and_goes_on_doomed(table, sorcerer, ghoul):
    sorcerer.doom_die = Die.D4
    table.fight(sorcerer, ghoul)
    sorcerer.uses("fireflies", d20=5)

    assert sorcerer.uses("murmurs", doom=1, d20=(3, 8)).check.roll.selected == 8
    assert table.active is ghoul


def test_the_doomed_cast_once_a_turn_with_disadvantage_on_test_and_damage(table, sorcerer, ghoul):
    table.fight(sorcerer, ghoul)
    sorcerer.doom_die = Die.DEPLETED
    sorcerer.uses("call_the_id", ghoul, d20=(3, 8), damage=(6, 1, 2, 5))

    assert ghoul.hp == 17
    with table.refuses("character_doomed"):
        sorcerer.uses("murmurs")


def test_a_veterans_wider_critical_is_not_a_one(table, sorcerer, ghoul):
    sorcerer.gifts = ["battle-hardened"]
    table.fight(sorcerer, ghoul)

    assert sorcerer.uses("soul_eater", ghoul, d20=2).check.outcome == "critical_success"
    assert ghoul.status == "alive"


def test_a_spent_caster_casts_nothing_before_sunrise(table, sorcerer):
    tears_the_veil(sorcerer, 1)
    table.waits(6 * HOUR - 1)

    with table.refuses("casting_barred"):
        sorcerer.uses("murmurs")
    with table.refuses("casting_barred"):
        casts_unnamed(table, sorcerer)
    with table.refuses("casting_barred"):
        cast_together(table, sorcerer)
    table.waits(1)
    assert conditions(sorcerer) == ["spell_locked"]


def test_a_ravaged_caster_loses_a_d6(sorcerer):
    tears_the_veil(sorcerer, 2, d6=4)

    assert sorcerer.hp == 6


def test_an_explosion_deals_one_d6_to_everyone_nearby(table, sorcerer, bran, ghoul):
    archer = table.foe("Archer")
    table.fight(sorcerer, bran, ghoul, archer, at=Band.NEARBY)
    table.game.fight.ranges[archer.id] = Band.FAR_AWAY
    tears_the_veil(sorcerer, 3, d6=4)

    assert [each.hp for each in (sorcerer, bran, ghoul, archer)] == [6, 6, 16, 20]


def test_hubris_lowers_the_maximum_and_caps_what_is_left(sorcerer):
    tears_the_veil(sorcerer, 4)

    assert (sorcerer.hp, sorcerer.hp_max) == (9, 9)


def test_a_shattered_mind_loses_int_but_no_spell(sorcerer):
    tears_the_veil(sorcerer, 5)

    assert (sorcerer.intelligence, len(sorcerer.powers)) == (9, 41)


def test_the_taken_are_out_of_play_until_the_narrator_brings_them_back(table, sorcerer, bran, ghoul):
    table.fight(sorcerer, bran, ghoul)
    tears_the_veil(sorcerer, 6)

    assert (table.active, sorcerer.status) == (bran, "ok")
    with table.refuses("character_taken"):
        sorcerer.uses("murmurs")
    end_condition(table.game, sorcerer, "taken")
    assert sorcerer.standing


def test_dark_revelation_keeps_the_lower_face(sorcerer):
    sorcerer.gifts = ["dark-revelation"]

    assert tears_the_veil(sorcerer, (6, 1)).backlash.outcome == "spent"


def test_sorcery_with_no_spell_named_warns_and_still_tears_the_veil(table, ysolde):
    deed = casts_unnamed(table, ysolde, d20=20, doom=2, veil_d6=5)

    assert (deed.torn_veil.outcome, ysolde.intelligence, ysolde.doom_die) == ("shattered", 9, Die.D4)
    assert conditions(ysolde) == []
    assert table.warned("No spell_id")


def test_sorcery_with_no_spell_named_is_still_an_int_test_and_an_action(table, ysolde, ghoul):
    table.fight(ysolde, ghoul)
    with table.refuses("sorcery_needs_int"):
        casts_unnamed(table, ysolde, Attribute.WIS)

    casts_unnamed(table, ysolde, d20=5)
    casts_unnamed(table, ysolde, doom=2, d20=5)
    assert (ysolde.doom_die, table.active) == (Die.D4, ghoul)


def test_in_a_group_only_the_critical_failure_tears_the_veil(table, ysolde, bran):
    group, deeds = cast_together(table, ysolde, bran, first_d20=20, doom_d6=6, second_d20=5, veil_d6=4)

    assert group.outcome == "success"
    assert [deed.torn_veil and deed.torn_veil.outcome for deed in deeds] == ["hubris", None]
    assert (ysolde.hp_max, bran.hp_max) == (9, 10)
    assert table.warned("No spell_id")


def test_the_veil_does_not_tear_for_one_whom_a_companions_blast_has_killed(table, ysolde, bran):
    with table.rolling(d6=(6, 6), d20=1):
        grant_runic_weapon(table.game, bran, "Grief", Personality.BRUTAL)
    bran.hp = 2

    _, deeds = cast_together(table, ysolde, bran, a_d20=20, a_d6=6, b_d20=20, b_d6=6, veil_d6=3, blast_d6=4)

    assert (bran.status, deeds[1].torn_veil) == ("dead", None)


def test_a_spell_is_learned_by_an_int_test_and_a_failure_may_be_tried_elsewhere(ysolde):
    ysolde.uses("darkness", mode="learn", d20=10)
    assert ysolde.powers == []

    ysolde.uses("darkness", mode="learn", d20=9)
    assert ysolde.powers == ["spell:darkness"]


def test_a_critical_failure_puts_a_spell_beyond_learning(table, ysolde):
    ysolde.uses("darkness", mode="learn", d20=20, doom=6)

    with table.refuses("forsworn"):
        ysolde.uses("darkness", mode="learn")


def test_nobody_learns_more_spells_than_their_int(table, sorcerer):
    del sorcerer.powers[9:]
    sorcerer.uses("withering", mode="learn", d20=5)

    with table.refuses("too_many_spells"):
        sorcerer.uses("war_drums", mode="learn")
