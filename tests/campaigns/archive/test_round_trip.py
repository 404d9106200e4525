import errno
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.access.credentials import invite_link, issue_sign_in_link
from campaigns.archive import exporting, importing, packing
from campaigns.archive.format import CAMPAIGN, LEFT_OUT, TABLES
from campaigns.founding import host_account
from campaigns.models import Campaign, Location, Npc, Passage, Person, SignInLink, Token
from campaigns.models.search import Fingerprint
from campaigns.roles import Role
from campaigns.search import index
from campaigns.starter import NOTES
from campaigns.world.importing import import_notes
from campaigns.world.vault import read_vault
from rules_engine.refusal import Refusal
from tests.campaigns.archive.files import content_of, everything, exported, imported, members_of, player_of, rows_of
from tests.campaigns.play import Play
from tests.campaigns.table import FAIL, Seat


def test_every_model_is_exported_or_left_out_on_purpose():
    decided = [*(table.model for table in TABLES), *LEFT_OUT]

    assert sorted(decided, key=str) == sorted(apps.get_app_config("campaigns").get_models(), key=str)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.file)
def test_every_column_is_exported_or_left_out_on_purpose(table):
    decided = ["id", *table.columns.split(), *table.left_out.split()]

    assert sorted(decided) == sorted(field.name for field in table.model._meta.get_fields() if field.concrete)


def test_a_copy_under_other_keys_exports_the_same_content(export, evening, tmp_path):
    copy = imported(export)

    assert (evening.table.campaign.slug, copy.slug) == ("the-salt-road", "the-salt-road-2")
    assert all(content_of(export).values())
    assert content_of(exported(copy, tmp_path / "copy.zip")) == content_of(export)
    assert content_of(exported(evening.table.campaign, tmp_path / "original.zip")) == content_of(export)


def test_a_campaign_in_which_nothing_has_happened_comes_through(table, tmp_path):
    copy = imported(exported(table.campaign, tmp_path / "blank.zip"))

    assert Seat(copy, Role.GM).table_post(text="We begin.")["seq"] == 1


@pytest.mark.parametrize("seed", [21, 22])
def test_after_random_play_everyone_reads_in_the_copy_what_they_read_in_the_original(db, tmp_path, seed):
    play = Play(seed)
    while play.number < 500:
        play.step()
    original = exported(play.table.campaign, tmp_path / "original.zip")

    copy = imported(original)

    assert content_of(exported(copy, tmp_path / "copy.zip")) == content_of(original)
    for role in (Role.GM, Role.NARRATOR):
        assert Seat(copy, role).knows() == Seat(play.table.campaign, role).knows()
    played = copy.player_set.exclude(character=None).values_list("character__slug", flat=True)
    assert played
    for character_id in played:
        assert player_of(copy, character_id).knows() == player_of(play.table.campaign, character_id).knows()


def test_the_search_index_is_as_if_rebuilt(export):
    copy = imported(export)

    def filed():
        marks = Fingerprint.objects.filter(campaign=copy).values_list("mark", "secret")
        return list(Passage.objects.filter(campaign=copy).order_by("pk").values()), sorted(marks)

    as_imported = filed()
    index.rebuild(copy.pk)
    assert all(as_imported)
    assert as_imported == filed()


def test_undo_takes_back_new_play_and_stops_at_the_import(export):
    copy = imported(export)
    gm, ysolde = Seat(copy, Role.GM), player_of(copy, "ysolde")
    assert gm.refused("undo").code == "cannot_undo"
    ysolde.roll_answer(request_id=ysolde.status()["requests"][0]["id"], dice=[FAIL])

    gm.undo()

    assert ysolde.sheet()["hp"] == 10
    assert gm.refused("undo").code == "cannot_undo"


def test_a_narrator_hears_in_the_copy_what_was_left_unanswered(export, narrator):
    heard = Seat(imported(export), Role.NARRATOR).table_read()["heard"]

    assert heard == narrator.table_read()["heard"]
    assert "Ruin" in str(heard)


def test_notes_are_still_matched_to_what_they_made(export):
    copy = imported(export)

    assert {taken.did for taken in import_notes(copy, read_vault(NOTES).notes).taken} == {"unchanged"}
    residents = [*Person.objects.filter(campaign=copy), *Npc.objects.filter(campaign=copy)]
    homes = {each.imported["location_id"] for each in residents if each.imported}
    assert {Location.objects.get(pk=home).campaign for home in homes} == {copy}


def test_no_credential_leaves_even_if_someone_pasted_it(table, gm, ysolde, tmp_path):
    campaign = table.campaign
    link = issue_sign_in_link(campaign)
    pasted = f"Use\n{ysolde.token} or {link} or {invite_link(campaign)} or {campaign.invite_code}."
    gm.table_post(text=pasted, key="my-idempotency-key")
    gm.npc_create(name="Ghoul", level=1, motive=pasted)
    gm.npc_update(npc_id="ghoul", motive="Hunger.")

    path = exported(campaign, tmp_path / "export.zip")

    digests = [*Token.objects.values_list("digest", flat=True), *SignInLink.objects.values_list("digest", flat=True)]
    planted = [ysolde.token, link.split("/")[-2], campaign.invite_code, "my-idempotency-key", *digests]
    text = b"".join(members_of(path).values()).decode()
    assert [each for each in (*planted, campaign.owner.username, "token:", "user:") if each in text] == []
    assert rows_of(path, "log.jsonl")[1]["text"].startswith("Use\nREMOVED or ")
    copy = imported(path)
    assert copy.invite_code != campaign.invite_code
    assert not Token.objects.filter(campaign=copy).exists()
    assert not SignInLink.objects.filter(campaign=copy).exists()


def test_export_replaces_an_earlier_export_and_nothing_else(export, table, tmp_path):
    table.gm.table_post(text="Later.")
    assert rows_of(exported(table.campaign, export), "log.jsonl")[-1]["text"] == "Later."
    assert export.stat().st_mode & 0o077 == 0

    (empty := tmp_path / "from-mktemp").touch()
    assert exported(table.campaign, empty).read_bytes() == export.read_bytes()

    (thesis := tmp_path / "thesis.txt").write_text("Years of work.")
    for path, cause in ((thesis, "not an export"), (tmp_path, "not an export"), (tmp_path / "a/b", "No such file")):
        with pytest.raises(Refusal, match=cause):
            exported(table.campaign, path)
    assert thesis.read_text() == "Years of work."


def test_an_export_that_fails_leaves_the_earlier_one_and_no_other_file(export, table, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    earlier = export.read_bytes()
    table.gm.table_post(text="Later.")
    monkeypatch.setattr(exporting.os, "fsync", full_disk)
    with pytest.raises(Refusal, match="No space left"):
        exported(table.campaign, export)
    monkeypatch.setattr(packing, "MAX_LINE_BYTES", 100)
    with pytest.raises(Refusal, match=f"line 1 of {CAMPAIGN.file} is longer than the limit"):
        exported(table.campaign, export)

    assert (list(tmp_path.iterdir()), export.read_bytes()) == ([export], earlier)


def test_an_import_is_unseen_until_it_ends_and_leaves_nothing_if_interrupted(export):
    host_account()
    before = everything()

    def interrupt(done, total):
        assert Campaign.objects.count() == 1
        if Npc.objects.filter(slug="wolf").count() == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        importing.open_export(export, host_account, interrupt)

    assert everything() == before


def test_a_longer_log_takes_no_more_queries_to_import(table, gm, tmp_path):
    host_account()
    counts = []
    for name in ("short", "long"):
        for _ in range(20):
            gm.table_post(text="Rain falls.")
        file = exported(table.campaign, tmp_path / f"{name}.zip")
        with CaptureQueriesContext(connection) as captured:
            imported(file)
        counts.append(len(captured))

    assert counts[0] == counts[1]


def test_the_next_import_clears_away_a_killed_one_but_not_one_under_way(export):
    killed, under_way = imported(export), imported(export)
    for campaign, minutes in ((killed, 11), (under_way, 1)):
        Campaign.objects.filter(pk=campaign.pk).update(
            slug=f"arriving/{minutes}", arriving_at=timezone.now() - timedelta(minutes=minutes)
        )

    imported(export)

    assert list(Campaign.with_arriving.exclude(arriving_at=None)) == [under_way]
    assert not Passage.objects.filter(campaign=killed.pk).exists()
