from django.db.models import F

from campaigns.models import Npc
from campaigns.storage.compiled import compiled


def test_a_query_is_built_once_for_its_arguments_and_its_rows_are_always_fresh(table):
    built = []

    @compiled
    def of_level(level):
        built.append(level)
        return Npc.objects.filter(level=level).order_by("pk")

    assert of_level(2) == []
    for name, level in (("Ghoul", 2), ("Rat", 1)):
        table.narrator.npc_create(name=name, level=level, actions=["Bite"])

    assert [(npc.name, npc.actions) for npc in of_level(2)] == [("Ghoul", ["Bite"])]
    assert [npc.name for npc in of_level(1)] == ["Rat"]
    assert built == [2, 1]


def test_a_text_that_differs_between_calls_needs_no_new_query_and_stays_text(table):
    built = []

    @compiled
    def called(*, name):
        built.append(name)
        return Npc.objects.filter(name=name).only("level").annotate(title=F("campaign__title"))

    for name, level in (("Ghoul", 2), ("name", 1), ("' OR 1=1 --", 3)):
        table.narrator.npc_create(name=name, level=level)
        assert [(npc.level, npc.title) for npc in called(name=name)] == [(level, table.campaign.title)]
    assert len(built) == 1
