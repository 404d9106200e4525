import pytest

from rules_engine.black_sword.harm import change_health, read_amount
from rules_engine.black_sword.terms import Armour, CharacterStatus, NpcStatus


def test_armour_is_no_help_against_harm_that_is_not_a_blow(ysolde):
    ysolde.armour = Armour.HEAVY

    assert (ysolde.takes(4), ysolde.hp) == (4, 6)


@pytest.mark.parametrize(("amount", "faces", "hp"), [("2d6+1", (2, 3), 4), ("d6-3", 1, 10)])
def test_harm_may_be_rolled_and_is_never_less_than_nothing(table, ysolde, amount, faces, hp):
    with table.rolling(d6=faces):
        change_health(table.game, ysolde, damage=read_amount(amount))

    assert ysolde.hp == hp


def test_hit_points_stop_at_zero_though_the_whole_blow_is_reported(ysolde, ghoul):
    assert (ysolde.takes(99), ysolde.hp, ysolde.status) == (99, 0, CharacterStatus.HELPLESS)
    assert (ghoul.takes(99), ghoul.hp, ghoul.status) == (99, 0, NpcStatus.DEAD)


def test_healing_stops_at_the_maximum(ysolde):
    ysolde.takes(3)

    assert (ysolde.is_healed(8), ysolde.hp) == (3, 10)


def test_players_are_not_told_a_foes_hit_points(table, ghoul):
    ghoul.takes(7)
    ghoul.is_healed(50)

    assert [word for fact in table.game.facts for word in fact.split() if any(map(str.isdigit, word))] == ["7"]


def test_a_dead_npc_is_past_healing(table, ghoul):
    ghoul.takes(20)

    with table.refuses("npc_dead"):
        ghoul.is_healed(5)


def test_harm_and_healing_cannot_come_in_one_call(table, ysolde):
    with table.refuses("conflicting_arguments"):
        change_health(table.game, ysolde, damage=read_amount("1d6"), healing=read_amount("1d6"))


def test_harm_that_drops_whoever_has_the_turn_passes_it_on(table, ysolde, bran, ghoul):
    table.fight(ysolde, bran, ghoul)

    ysolde.falls()

    assert table.active is bran


def test_harm_that_drops_the_last_foe_ends_the_fight(table, ysolde, ghoul):
    table.fight(ysolde, ghoul)

    ghoul.takes(20)

    assert table.game.fight is None
