import pytest

from campaigns.models import Character, LogEntry, Player
from campaigns.seats.claiming import free_characters, pitch, take_character
from rules_engine.refusal import Refusal
from tests.campaigns.table import AVERAGE, CONCEPT


@pytest.fixture
def mara(gm):
    gm.character_create(name="Mara", armour="light", dice=AVERAGE, **CONCEPT)
    return Character.objects.get(slug="mara")


def seat(of):
    return Player.objects.get(pk=of.caller.player_id)


def test_a_character_is_taken_once_however_often_it_is_asked_for(table, mara, onlooker, ysolde):
    assert list(free_characters(table.campaign)) == [mara]

    take_character(seat(onlooker), mara)
    take_character(seat(onlooker), mara)

    assert seat(onlooker).character == mara
    assert not free_characters(table.campaign)
    assert [entry.changes for entry in LogEntry.objects.filter(tool="character_take")] == [[]]


def test_the_slower_of_two_players_is_told_so(table, mara, onlooker):
    take_character(seat(onlooker), mara)

    with pytest.raises(Refusal, match="Someone else has just taken Mara"):
        take_character(Player.objects.create(campaign=table.campaign, name="Late"), mara)


def test_only_death_frees_a_player_to_take_another(table, mara, ysolde):
    with pytest.raises(Refusal, match="You already play Ysolde"):
        take_character(seat(ysolde), mara)

    table.kill("ysolde")
    take_character(seat(ysolde), mara)

    assert seat(ysolde).character == mara
    assert not free_characters(table.campaign)


def test_a_pitch_says_what_a_character_is_good_at(mara):
    assert pitch(mara) == (
        "Barbarian scout, shaman, storyteller. Best at WIS 12 and CHA 11; 10 HP. Carries: Spear, light armour."
    )
