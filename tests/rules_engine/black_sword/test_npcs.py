import pytest

from rules_engine.black_sword.npcs import create_npc, health_word, set_hidden, set_status
from rules_engine.black_sword.terms import Armour, NpcStatus


def test_an_npcs_level_sets_its_hit_points_and_damage(table):
    npcs = [create_npc(table.game, f"foe-{level}", name="Foe", level=level) for level in range(1, 11)]

    assert [npc.hp for npc in npcs] == [5, 10, 15, 20, 25, 30, 35, 40, 45, 50]
    assert [npc.damage for npc in npcs] == [4, 5, 6, 7, 8, 9, 10, 11, 12, 13]


@pytest.mark.parametrize(("armour", "hp"), [("none", 10), ("light", 12), ("medium", 13), ("heavy", 14)])
def test_an_npcs_armour_adds_hit_points(table, armour, hp):
    guard = create_npc(table.game, "guard", name="Guard", level=2, armour=Armour(armour))

    assert (guard.hp, guard.hp_max) == (hp, hp)


@pytest.mark.parametrize(("damage", "word"), [(0, "unhurt"), (9, "wounded"), (10, "badly wounded"), (20, "dead")])
def test_onlookers_see_roughly_how_hurt_a_foe_is(ghoul, damage, word):
    ghoul.takes(damage)

    assert health_word(ghoul) == word


def test_an_npc_declared_dead_has_no_hit_points_and_rises_with_one(table, ghoul):
    set_status(table.game, ghoul, NpcStatus.DEAD)
    assert ghoul.hp == 0

    set_status(table.game, ghoul, NpcStatus.ALIVE)
    assert (ghoul.hp, ghoul.standing) == (1, True)


def test_a_hidden_foe_goes_unnamed_until_it_is_revealed(table):
    lurker = table.foe("Lurker", hidden=True)

    lurker.takes(1)
    set_hidden(table.game, lurker, False)

    assert table.game.facts == ["Unseen foe takes 1 damage.", "Lurker is revealed."]


def test_a_refusal_does_not_name_a_hidden_foe_left_out_of_the_fight(table, ysolde, ghoul):
    lurker = table.foe("Lurker", hidden=True)

    with table.refuses("not_in_combat") as refused:
        table.starts_fight([ysolde], [ghoul], ranges={lurker.id: "close"})

    assert "lurker" not in refused.value.message.lower()
