"""Every monster's printed figures, each played against a character who fails to avoid it."""

import pytest

from rules_engine.black_sword.npcs import find_monster
from rules_engine.black_sword.tables import BESTIARY
from rules_engine.black_sword.terms import Armour, Attribute
from tests.rules_engine.table import FAIL

# id and level: then each action that is tested against, as what avoids it (D/S for a dodge or a parry) and what it
# does. `!` ignores armour. Where the level is a range, so is the damage, from the lowest level to the highest.
PRINTED = """
aberration 8: DEX 10, DEX 5
angry_peasant 1: D/S 3, DEX d4
blind_hunter_sniffer 3: WIS, D/S 6
blind_hunter_killer 4: DEX 8 !, D/S 6 d4
incorporeal_demon 3-6: WIS, WIS, CON 6-9
incarnated_demon 7-10: D/S 10-13, D/S 10, DEX 7-10
eater_vulture 2: D/S 6
eater_shaman 4: D/S 3, WIS d4
eater_chief 4: D/S 7, D/S 7
first_born_soldier 3: DEX 7, D/S 7
first_born_insect_master 2: DEX, DEX 5, WIS
first_born_lord 5: D/S 8, DEX
desiccated_dragon 10: DEX 14 d4, DEX, WIS
ghost_aquilifer 2: D/S 6 !, CON doom
ghost_centurion 4: D/S 7 !
ghost_legionnaire 2: D/S 6 !, D/S
giant_bear 4: DEX 7, D/S 7
giant_boar 5: DEX 8
giant_crocodile 5: D/S 8
giant_scorpion 4: DEX 7, DEX 5 d4
giant_serpent 4: WIS, DEX, STR 6
giant_shark 5: D/S 6
giant_spider 3: DEX 3 d6, DEX
giant_wolf 5: D/S 8, D/S, WIS doom
blade_golem 5: D/S 9, STR
flesh_golem 3: CON, DEX doom, D/S 6
house_golem 7: DEX 10, DEX 8
hollow_novice 2: D/S 5, DEX 10
hollow_abbot 4: D/S 6
hollow_archimandrite 6: D/S 9
statue_angel 6: DEX 9
statue_animal 3-6: D/S 6-9, DEX 6-9
statue_hero 7: D/S 10
mercenary_archer 2: DEX 5, D/S 3
mercenary_hired_blade 3: STR 6, D/S d4
mercenary_captain 5: D/S 7
arachknife 3: DEX, DEX 5, D/S 6
crimson_maw 6: WIS, DEX 9, DEX 6
queen_of_the_dead 7: WIS doom, D/S 10
serpent_guardian 3: D/S 6, DEX
serpent_inquisitor 4: WIS, DEX 7
giant_skeleton 7: D/S 8, DEX 6, DEX 7
skeleton_warrior 3: D/S 6, STR
necromancer 6: D/S 5 d6
shadow_knight 7: D/S 10 !, DEX, DEX 5 !
failed_conjurer 1-3: DEX 4-6 d4
"""
MONSTERS = {
    head.split()[0]: (head.split()[1], [action.split() for action in actions.split(",")])
    for head, actions in (line.split(":") for line in PRINTED.strip().splitlines())
}


def figure(span: str, end: int) -> int:
    return int(span.split("-")[end])


def test_the_bestiary_has_46_monsters():
    assert len(MONSTERS) == 46
    assert BESTIARY.keys() == MONSTERS.keys()


@pytest.mark.parametrize("key", MONSTERS)
def test_a_monster_comes_only_at_its_printed_levels_with_five_hit_points_for_each(table, key):
    lowest, highest = (figure(MONSTERS[key][0], end) for end in (0, -1))

    assert (table.monster(key).hp, table.monster(key, level=highest).hp) == (5 * lowest, 5 * highest)
    for level in (lowest - 1, highest + 1):
        with table.refuses("illegal_level"):
            table.monster(key, level=level)


@pytest.mark.parametrize("end", [0, -1], ids=["lowest", "highest"])
@pytest.mark.parametrize("key", MONSTERS)
def test_a_monsters_actions_do_what_is_printed(table, key, end):
    levels, printed = MONSTERS[key]
    monster = table.monster(key, level=figure(levels, end))
    actions = [action for action in BESTIARY[key].actions if action.save]

    for action, (save, *does) in zip(actions, printed, strict=True):
        armour = 0 if action.name == "Acid spit" else 1
        victim = table.hero("Ysolde", hp=20, hp_max=20, armour=Armour.LIGHT if armour else Armour.NONE)
        dealt = [figure(word, end) - armour * ("!" not in does) for word in does if word[0].isdigit()]
        dice = {"d20": FAIL, "doom": 6} if "doom" in does else {"d20": FAIL}
        if save == "DEX":
            with table.refuses("cannot_parry"):
                victim.parries(monster, action=action.name)

        defended = victim.dodges(monster, action=action.name, parry=save == "D/S", **dice)

        assert defended.check.attribute is Attribute("STR" if save == "D/S" else save), action.name
        assert victim.hp == 20 - sum(dealt), action.name
        assert [each.die for each in victim.conditions] == [word for word in does if word in ("d4", "d6")], action.name


@pytest.mark.parametrize(
    ("trait", "holders"),
    [
        ("dreadful", "aberration"),
        ("ghost", "ghost_aquilifer ghost_centurion ghost_legionnaire"),
        ("relentless", "giant_boar hollow_novice skeleton_warrior"),
        ("lunging", "giant_crocodile giant_shark"),
        ("resists_mundane", "desiccated_dragon"),
        ("resists_blades", "blade_golem statue_angel statue_animal statue_hero queen_of_the_dead"),
        ("resists_arrows", "statue_angel statue_animal statue_hero queen_of_the_dead"),
    ],
)
def test_each_trait_belongs_to_the_monsters_it_is_printed_for(trait, holders):
    assert {key for key, monster in BESTIARY.items() if trait in monster.traits} == set(holders.split())


def test_a_monster_is_found_as_people_type_it(table):
    assert find_monster("Giant Wolf") == "giant_wolf"
    with table.refuses("unknown_monster"):
        find_monster("giant hamster")
