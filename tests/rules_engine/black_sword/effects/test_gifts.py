import pytest

from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.inventory import InventoryChange, change_inventory
from rules_engine.black_sword.state import Marvel, Resource, RunicWeapon
from rules_engine.black_sword.tables import GIFTS
from rules_engine.black_sword.terms import Armour, Attribute, Band, Category, Die, Outcome, Personality
from tests.rules_engine.table import FAIL, PASS


@pytest.fixture
def lucky(table):
    hero = table.hero("Finn", gifts=["survivors-luck"], weapons=["sword", "axe"])
    hero.uses("survivors_luck", choice="axe")
    return hero


@pytest.fixture
def smith(table):
    hero = table.hero("Conn", gifts=["riddle-of-steel"], weapons=["sword", "axe"])
    hero.uses("riddle_of_steel", choice="axe")
    return hero


def test_each_patron_has_five_gifts():
    patrons = {
        "balance": "fortress-of-the-mind meditation second-wind spirit-alliance survivors-luck",
        "chaos": "armour-of-scars bloodlust dark-revelation dubious-friendships paranoid",
        "law": "battle-hardened resourceful riddle-of-steel tough-as-nails will-to-live",
    }

    assert {key: gift.patron for key, gift in GIFTS.items()} == {
        key: patron for patron, keys in patrons.items() for key in keys.split()
    }


def test_a_fortress_of_the_mind_is_for_the_narrator_to_apply(table):
    hero = table.hero("Mira", gifts=["fortress-of-the-mind"])

    with table.refuses("passive_ability"):
        hero.uses("fortress_of_the_mind")
    assert hero.tests(Attribute.WIS, d20=FAIL).outcome is Outcome.FAILURE
    assert hero.tests(Attribute.WIS, edge=Edge.of(advantage=True), d20=(FAIL, PASS)).outcome is Outcome.SUCCESS


def test_meditation_brings_back_even_a_spent_doom_die_in_a_short_rest(table, bran):
    monk = table.hero("Mira", gifts=["meditation"], doom_die=Die.DEPLETED)
    bran.doom_die = Die.D4

    table.short_rest(monk, bran)

    assert (monk.doom_die, monk.doomed, bran.doom_die) == (Die.D6, False, Die.D4)
    assert table.credited("Meditation")


def test_a_second_wind_heals_ones_level_once_a_calendar_day_and_never_the_unhurt(table):
    hero = table.hero("Mira", gifts=["second-wind"], level=3)
    with table.refuses("already_full"):
        hero.uses("second_wind")
    hero.takes(5)
    hero.uses("second_wind")
    assert hero.hp == 8

    table.long_rest(hero)
    hero.takes(2)
    with table.refuses("no_uses_left"):
        hero.uses("second_wind")
    table.waits(18 * 60)
    hero.uses("second_wind")
    assert hero.hp == 10


def test_a_second_wind_takes_an_action_on_ones_own_turn(table, ghoul):
    hero = table.hero("Mira", gifts=["second-wind"], hp=1)
    table.fight(ghoul, hero)
    with table.refuses("out_of_turn"):
        hero.uses("second_wind")
    ghoul.ends_turn()

    hero.uses("second_wind")

    assert (hero.hp, table.actions_left) == (2, 1)


def test_a_spirit_alliance_gives_advantage_to_call_the_one_spirit_named(table):
    shaman = table.hero("Mira", gifts=["spirit-alliance"], powers=["spirit:wind_spirit", "spirit:river_spirit"])
    shaman.uses("spirit_alliance", choice="wind_spirit")

    assert shaman.uses("spirit:wind_spirit", doom=(1, 5)).doom[0].face == 5
    assert table.credited("Advantage: Spirit alliance")
    table.waits(days=1)
    assert shaman.uses("spirit:river_spirit", doom=2).doom[0].face == 2


def test_a_spirit_alliance_grants_no_spirit_and_is_chosen_for_good(table):
    hero = table.hero("Mira", gifts=["spirit-alliance"])
    hero.uses("spirit_alliance", choice="wind_spirit")

    with table.refuses("ability_not_held"):
        hero.uses("spirit:wind_spirit")
    with table.refuses("illegal_choice"):
        hero.uses("spirit_alliance", choice="fire_spirit")


def test_survivors_luck_waits_for_an_attack_that_would_hurt_and_pays_with_the_weapon(table, lucky):
    lucky.armour = Armour.HEAVY
    lucky.dodges(damage=9, d20=PASS)
    lucky.dodges(damage=3, d20=FAIL)
    assert (lucky.takes(1), lucky.weapons) == (1, ["sword", "axe"])

    assert (lucky.dodges(damage=30, d20=FAIL).damage, lucky.weapons) == (0, ["sword"])
    assert table.credited("Survivor's luck")
    assert lucky.dodges(damage=4, d20=FAIL).damage == 1


def test_survivors_luck_saves_neither_doom_nor_shield_from_a_fumble(lucky):
    lucky.shield = True

    lucky.parries(damage=9, d20=(20, 20), doom=1)

    assert (lucky.hp, lucky.shield, lucky.doom_die) == (10, False, Die.D4)


def test_survivors_luck_lapses_with_its_weapon_and_is_not_given_back(table, lucky):
    change_inventory(table.game, lucky, InventoryChange(remove_weapons=["axe"]))

    assert lucky.dodges(damage=4, d20=FAIL).damage == 4
    with table.refuses("no_uses_left"):
        lucky.uses("survivors_luck", choice="sword")


def test_survivors_luck_lapses_and_renews_with_the_session_and_stakes_only_an_ordinary_weapon(table, lucky):
    table.closes_session()
    assert lucky.dodges(damage=4, d20=FAIL).damage == 4

    lucky.runic_weapon = RunicWeapon("Mourner", Personality.BRUTAL, 10)
    with table.refuses("illegal_choice"):
        lucky.uses("survivors_luck", choice="Mourner")
    lucky.uses("survivors_luck", choice="sword")
    assert lucky.dodges(damage=4, d20=FAIL).damage == 0


def test_scars_take_one_from_any_damage_even_on_a_fumble_but_not_under_armour(table):
    hero = table.hero("Gorm", gifts=["armour-of-scars"], hp=30, hp_max=30)

    assert (hero.dodges(damage=4, d20=20, doom=6).damage, hero.takes(4), hero.takes(0)) == (3, 3, 0)
    assert table.credited("Armour of scars")
    hero.armour = Armour.LIGHT
    assert (hero.dodges(damage=4, d20=20, doom=6).damage, hero.takes(4)) == (4, 4)


@pytest.mark.parametrize("blow", [{"damage_d8": 5}, {"unarmed": True, "damage_d6": 5}])
def test_bloodlust_makes_either_damage_die_a_size_larger(table, ghoul, blow):
    hero = table.hero("Gorm", gifts=["bloodlust"])
    table.fight(hero, ghoul)

    assert hero.attacks(ghoul, d20=PASS, **blow).damage == 5
    assert table.credited("Bloodlust")


def test_a_dark_revelation_keeps_the_lower_die_on_the_torn_veil_and_on_no_other_table(table):
    hero = table.hero("Mira", gifts=["dark-revelation"], backgrounds=["forbidden-knowledge"], powers=["spell:murmurs"])

    hero.tests(Attribute.INT, category=Category.SORCERY, d20=20, doom=6, veil_d6=(6, 4))

    assert (hero.hp_max, hero.standing) == (9, True)
    assert table.credited("Advantage: Dark revelation")
    hero.falls()
    assert hero.rolls_helpless(helpless=6).outcome == "killed"


def test_dubious_friendships_keep_the_lower_die_on_a_demons_revenge(table, ghoul):
    warlock = table.hero("Mira", gifts=["dubious-friendships"], powers=["demon:fear"], doom_die=Die.D4)

    assert warlock.uses("demon:fear", ghoul, doom=2, revenge_d6=(6, 1)).backlash.outcome == "silenced"
    assert table.credited("Advantage: Dubious friendships")


@pytest.mark.parametrize("backgrounds", [[], ["scout"]])
def test_the_paranoid_have_advantage_on_initiative_which_does_not_stack(table, ghoul, backgrounds):
    hero = table.hero("Mira", gifts=["paranoid"], backgrounds=backgrounds)

    table.starts_fight([hero], [ghoul], initiative=(FAIL, PASS))

    assert table.active is hero
    assert table.credited("Paranoid")


def test_the_battle_hardened_are_critical_up_to_3_on_every_test_from_initiative_to_the_fights_end(table):
    veteran, dragon = table.hero("Cato", gifts=["battle-hardened"]), table.foe("Dragon", level=10)

    table.starts_fight([veteran], [dragon], ranges={dragon.id: Band.CLOSE}, initiative=3)
    assert table.actions_left == 3
    assert veteran.attacks(dragon, d20=3, damage=2).damage == 8
    assert veteran.tests(d20=4).outcome is Outcome.SUCCESS
    assert veteran.tests(d20=2).outcome is Outcome.CRITICAL_SUCCESS
    assert veteran.dodges(dragon, d20=3).outcome is Outcome.CRITICAL_SUCCESS
    assert table.credited("Battle hardened")

    table.ends_fight()
    assert veteran.tests(d20=2).outcome is Outcome.SUCCESS


def test_a_veterans_wider_critical_is_not_a_spells_natural_one(table, ysolde, ghoul):
    ysolde.gifts, ysolde.powers = ["battle-hardened"], ["spell:soul_eater"]
    table.fight(ysolde, ghoul)

    assert ysolde.uses("spell:soul_eater", ghoul, d20=2).check.outcome is Outcome.CRITICAL_SUCCESS
    assert ghoul.status == "alive"


def test_the_resourceful_refill_one_worn_die_a_session_but_never_doom_or_a_full_one(table):
    torches, favours = (
        Resource("torches", "Torches", Die.DEPLETED, Die.D8),
        Resource("favours", "Favours", Die.D6, Die.D6),
    )
    owl = Marvel("metal_owl", Die.DEPLETED)
    hero = table.hero("Mira", gifts=["resourceful"], resources=[torches, favours], marvels=[owl], doom_die=Die.D4)
    for choice in ("doom", "favours"):
        with table.refuses("illegal_choice"):
            hero.uses("resourceful", choice=choice)

    hero.uses("resourceful", choice="torches")
    with table.refuses("no_uses_left"):
        hero.uses("resourceful", choice="marvel:metal_owl")
    table.closes_session()
    hero.uses("resourceful", choice="marvel:metal_owl")

    assert (torches.die, owl.die) == (Die.D8, Die.D6)


def test_luck_resourcefulness_and_standing_choices_are_free_on_anyones_turn(table, ysolde, ghoul):
    ysolde.gifts, ysolde.backgrounds = ["survivors-luck", "resourceful", "spirit-alliance"], ["herbalist"]
    ysolde.resources = [Resource("torches", "Torches", Die.D4, Die.D8)]
    table.fight(ghoul, ysolde)

    ysolde.uses("survivors_luck", choice="sword")
    ysolde.uses("resourceful", choice="torches")
    ysolde.uses("spirit_alliance", choice="wind_spirit")
    ysolde.uses("herbalist_stock", choice="poison")

    assert (table.active, table.actions_left) == (ghoul, 1)


def test_the_weapon_named_in_the_riddle_deals_a_d12_unless_another_is_used(table, smith, ghoul):
    table.starts_fight([smith], [ghoul], ranges={ghoul.id: Band.CLOSE}, initiative=1)

    assert smith.attacks(ghoul, d20=PASS, damage_d12=11).damage == 11
    assert table.credited("Riddle of steel")
    smith.attacks(ghoul, weapon="sword", doom=6, d20=PASS, damage=1)
    smith.attacks(ghoul, unarmed=True, doom=6, d20=PASS, damage_d4=1)
    assert smith.weapons == ["sword", "axe"]


@pytest.mark.parametrize(("face", "damage"), [(PASS, 1), (1, 13)])
def test_a_one_on_the_d12_deals_its_damage_and_breaks_the_weapon(table, smith, ghoul, face, damage):
    table.fight(smith, ghoul)

    assert (smith.attacks(ghoul, d20=face, damage_d12=1).damage, smith.weapons) == (damage, ["sword"])
    assert smith.attacks(ghoul, doom=6, d20=PASS, damage=2).damage == 2


def test_a_discarded_one_breaks_nothing_and_bloodlust_goes_no_higher_than_the_d12(table, smith, ghoul):
    smith.gifts.append("bloodlust")
    table.fight(smith, ghoul)

    smith.attacks(ghoul, two_handed=True, d20=PASS, damage_d12=(1, 7))

    assert (ghoul.hp, smith.weapons) == (13, ["sword", "axe"])


def test_another_held_weapon_may_be_named_but_not_in_a_fight(table, smith, ghoul):
    with table.refuses("illegal_choice"):
        smith.uses("riddle_of_steel", choice="spear")
    smith.uses("riddle_of_steel", choice="sword")
    table.fight(smith, ghoul)

    with table.refuses("combat_active"):
        smith.uses("riddle_of_steel", choice="axe")
    assert smith.attacks(ghoul, weapon="sword", d20=PASS, damage_d12=9).damage == 9


@pytest.mark.parametrize(("level", "hp"), [(3, 7), (9, 10)])
def test_the_tough_come_round_with_their_level_added_up_to_their_maximum(table, level, hp):
    hero = table.hero("Gorm", gifts=["tough-as-nails"], level=level)
    hero.falls()

    hero.rolls_helpless(helpless=1, hp=4)

    assert hero.hp == hp
    assert table.credited("Tough as nails")


def test_the_will_to_live_keeps_the_lower_die_on_the_helpless_table(table):
    hero = table.hero("Gorm", gifts=["will-to-live"])
    hero.falls()

    assert hero.rolls_helpless(helpless=(6, 3), hp=1).outcome == "impaired"
    assert table.credited("Advantage: Will to live")
