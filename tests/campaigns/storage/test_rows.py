import pytest
from django.db import DatabaseError
from django.forms import model_to_dict

from campaigns.models import LogEntry, Npc
from campaigns.storage.rows import insert, update


def test_an_inserted_row_reads_back_as_it_was_given(table):
    table.narrator.table_post(text="Night falls — 100%.")
    entry = LogEntry.objects.latest("seq")
    earlier, entry.pk, entry.seq = entry.pk, None, entry.seq + 1

    insert(entry)

    assert entry.pk > earlier
    assert model_to_dict(LogEntry.objects.get(seq=entry.seq)) == model_to_dict(entry)


def test_an_update_writes_only_the_named_columns_of_one_row(table):
    for name in ("Ghoul", "Rat"):
        table.narrator.npc_create(name=name, level=1, actions=["Bite"])
    ghoul = Npc.objects.get(name="Ghoul")
    ghoul.actions, ghoul.level = ["Claw"], 9

    update(ghoul, "actions")

    assert list(Npc.objects.order_by("pk").values_list("actions", "level")) == [(["Claw"], 1), (["Bite"], 1)]
    Npc.objects.filter(pk=ghoul.pk).delete()
    with pytest.raises(DatabaseError, match="is gone"):
        update(ghoul, "actions")
