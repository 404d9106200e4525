import os
import unicodedata

import pytest

from campaigns.models import Fact, Location, LogEntry, Npc, Person
from campaigns.world.importing import import_notes
from campaigns.world.notes import MAX_DESCRIPTION_LENGTH
from campaigns.world.vault import MAX_NOTE_BYTES, read_vault
from rules_engine.refusal import Refusal
from tests.campaigns.table import game_state

TUNNEL, CELLAR = "A tunnel runs to the crypt.", "The cellar floods."
CAFE = f"Smoke and dice.\n\n## Secrets\n\n- {TUNNEL}\n- {CELLAR}\n"
PELL = "---\nrole: Net mender\nlocation: '[[Café]]'\n---\nAll knuckles.\n\n## GM\n\nHe drowned his brother.\n"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "vault"


@pytest.fixture
def save(folder):
    def save(path, text):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text if isinstance(text, bytes) else text.encode())

    save("Places/Café.md", CAFE)
    save("People/Pell.md", PELL)
    return save


@pytest.fixture
def run(table, folder, save):
    return lambda: import_notes(table.campaign, read_vault(folder).notes)


def hidden_facts():
    return list(Fact.objects.filter(kind="hidden", current=True).order_by("pk").values_list("text", flat=True))


def test_notes_become_places_and_people_of_which_players_hear_nothing(run, onlooker):
    known = onlooker.knows()

    assert [taken.did for taken in run().taken] == ["added", "added"]

    pell = Person.objects.get()
    assert (pell.role, pell.description, pell.secrets) == ("Net mender", "All knuckles.", "He drowned his brother.")
    assert (pell.location.name, pell.location.description) == ("Café", "Smoke and dice.")
    assert hidden_facts() == [TUNNEL, CELLAR]
    assert onlooker.knows() == known


def test_on_arrival_the_narrator_is_told_what_was_prepared_and_the_party_meets_who_is_there(run, narrator, onlooker):
    run()

    arrival = narrator.commits(location_id="café")["arrived_at"]

    assert (arrival["description"], arrival["hidden_facts"]) == ("Smoke and dice.", [TUNNEL, CELLAR])
    assert arrival["persons"][0]["secrets"] == "He drowned his brother."
    assert Person.objects.get().met
    assert "knuckles" in onlooker.knows()
    assert "drowned" not in onlooker.knows()


@pytest.mark.parametrize(
    "resave",
    [
        str,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: "\n" + text.rstrip(),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("'[[Café]]'", "[[Places/Café|the inn]]").replace("role:", "Role:"),
    ],
    ids=["same", "crlf", "cr", "bom", "blank lines", "nfd", "unquoted link"],
)
def test_the_same_notes_however_saved_change_and_log_nothing(run, save, folder, resave):
    run()
    before = game_state(), LogEntry.objects.count()
    (folder / "Places/Café.md").unlink()
    save(unicodedata.normalize("NFD", "Places/Café.md"), resave(CAFE))
    save("People/Pell.md", resave(PELL))

    assert [taken.did for taken in run().taken] == ["unchanged", "unchanged"]
    assert (game_state(), LogEntry.objects.count()) == before


@pytest.mark.parametrize(
    ("path", "text", "kind"),
    [
        ("Mill.md", "---\nType: Location\n---\n", "place"),
        ("Places/Mill.md", "---\ntype: npc\n---\n", "person"),
        ("Mill.md", "---\ntags: [act-1, world/NPC]\n---\n", "person"),
        ("Mill.md", "#place #act-1\n", "place"),
        ("World/02 Locations/North/Mill.md", "", "place"),
        ("Places/Café/NPCs/Mill.md", "", "person"),
    ],
)
def test_kind_comes_from_the_type_then_tags_then_the_nearest_folder(save, folder, path, text, kind):
    save(path, f"{text}Old and grey.")

    (note,) = (note for note in read_vault(folder).notes if note.name == "Mill")

    assert (note.kind, note.description) == (kind, "Old and grey.")


@pytest.mark.parametrize(
    ("path", "text", "reason"),
    [
        ("Shopping.md", "Eggs.", "nothing says whether"),
        ("Both.md", "#npc #place", "nothing says whether"),
        ("Places/Sword.md", "---\ntype: item\n---\n", "'item'"),
        ("Templates/NPC.md", "---\ntype: npc\n---\n", "template"),
        ("People/New.md", "# {{title}}", "template"),
        ("People/Z/pell.md", "Another.", "People/Pell.md has the same name"),
        ("People/A.md", "---\nrole: cook\nsecret: he said: no\n---\n", "not valid YAML near line 3"),
        ("People/A.md", "---\nsecret: a spy\n\nTall.", "no closing ---"),
        ("People/A.md", "---\nTall.\n---\n", "key: value"),
        ("People/A.md", "Café".encode("cp1252"), "not UTF-8"),
        ("People/A.md", "Tall".encode("utf-16-le"), "not UTF-8"),
        ("People/A.md", "---\nlevel: 12\n---\n", "level is '12'"),
        ("People/A.md", "---\nbestiary: giant_wulf\n---\n", "giant_wolf"),
        pytest.param("People/A.md", "a" * (MAX_NOTE_BYTES + 1), "larger than", id="large"),
    ],
)
def test_a_note_that_cannot_be_used_is_named_with_the_cause_and_the_rest_are_read(save, folder, path, text, reason):
    save(path, text)

    vault = read_vault(folder)

    ((skipped, cause),) = vault.skipped
    assert (str(skipped), len(vault.notes)) == (path, 2)
    assert reason in cause


def test_a_note_whose_reading_would_never_finish_is_skipped(save, folder):
    aliases = "".join(f"k{level + 1}: &k{level + 1} [{f'*k{level}, ' * 300}]\n" for level in range(4))
    save("People/Wide.md", f"---\nk0: &k0 x\n{aliases}---\n")
    save("People/Deep.md", f"---\nrole: {'[' * 600}{']' * 600}\n---\n")
    os.mkfifo(folder / "People/Pipe.md")

    assert [cause for _, cause in read_vault(folder).skipped] == [
        "its front matter is nested too deeply",
        "it is not a file",
        "its front matter has over 5,000 values",
    ]


def test_front_matter_pasted_from_a_web_page_is_read(run, save):
    save("People/Pell.md", PELL.replace(": ", ":\N{NO-BREAK SPACE}"))

    run()

    assert list(Person.objects.values_list("role", "location__name")) == [("Net mender", "Café")]


def test_obsidians_own_folders_and_attachments_are_passed_over(save, folder):
    for path in (".trash/People/Old.md", ".obsidian/app.json", "People/._Pell.md", "People/pell.png"):
        save(path, b"\xff")

    vault = read_vault(folder)

    assert (len(vault.notes), vault.skipped, vault.attachments) == (2, [], 1)


def test_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(Refusal, match="not a folder"):
        read_vault(tmp_path / "nowhere")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("People/Vex.md", "---\nlocation: Café\nGM Notes: A lich.\n---\nTall."),
        ("People/Vex.md", "---\nlocation: Café\nmotive: Stay a lich.\naliases: [The Lich]\ntags: [lich]\n---\nTall."),
        ("People/Vex.md", "---\nlocation: Café\nrole: Cook (secretly a lich)\n---\nTall."),
        ("People/Vex.md", "---\nlocation: Café\nsecret: true\n---\nA lich."),
        ("People/Vex.md", "---\nlocation: Café\npublish: false\nlevel: 6\n---\nA lich."),
        ("People/Vex.md", "---\nlocation: Café\ntags: gm-only\n---\nA lich."),
        ("People/Vex.md", "---\nlocation: Café\n---\nA lich.\n\n#npc #secret"),
        ("People/Vex.md", "---\nlocation: Café\n---\nTall.\n\n#villain\nA lich."),
        ("People/Vex (secretly a lich).md", "---\nlocation: Café\n---\nTall."),
        ("GM only/People/Vex.md", "---\nlocation: Café\n---\nA lich."),
        ("Places/Café.md", "---\nexits: [Out, Hidden door to the lich]\n---\nSmoke."),
    ],
)
def test_no_secret_turns_public_through_a_property_or_a_path(run, save, narrator, onlooker, path, text):
    save(path, text)
    run()

    narrator.commits(location_id="café")

    assert "lich" not in onlooker.knows()
    assert "lich" in str(game_state()).lower()


def test_long_text_is_kept_in_pieces_that_can_be_revealed(run, save, gm):
    save("Places/Café.md", f"Smoke.\n\n{' '.join(f'Table {number} is taken.' for number in range(300))}")
    run()

    assert len(" ".join(hidden_facts())) > MAX_DESCRIPTION_LENGTH
    assert gm.scene_commit(visible_changes=hidden_facts())["changed"] == {"facts_revealed": 3}


def test_someone_with_stats_is_an_npc(run, save):
    save("People/Guard.md", "---\nlevel: 2\narmor: Light\ncount: 2\nmotive: Pay.\n---\n")
    save("People/Fang.md", "---\nbestiary: Giant wolf\n---\n")
    run()

    assert list(Npc.objects.order_by("name").values_list("name", "hp", "motive", "location__name")) == [
        ("Fang", 25, "", "Elsewhere"),
        ("Guard 1", 12, "Pay.", "Elsewhere"),
        ("Guard 2", 12, "Pay.", "Elsewhere"),
    ]
    assert {taken.did for taken in run().taken} == {"unchanged"}


def test_a_person_who_gains_stats_in_the_note_or_in_play_is_still_one_person(run, save, table):
    save("People/Hadda.md", "Grey.")
    run()
    table.foe("Hadda", level=3)
    save("People/Hadda.md", "White.")
    save("People/Pell.md", PELL.replace("role:", "level: 2\nrole:"))
    run()

    assert not Person.objects.exists()
    assert list(Npc.objects.order_by("slug").values_list("slug", "level", "description")) == [
        ("hadda", 3, "White."),
        ("pell", 2, "All knuckles."),
    ]


def test_edited_and_removed_secrets_follow_the_note_but_a_revealed_one_stays_known(run, save, narrator):
    run()
    narrator.commits(location_id="café", visible_changes=[TUNNEL])
    save("Places/Café.md", CAFE.replace("floods", "burns"))
    run()
    assert hidden_facts() == ["The cellar burns."]

    save("Places/Café.md", "Smoke and dice.")
    run()
    assert (hidden_facts(), narrator.scene()["visible_facts"]) == ([], [TUNNEL])


def test_a_retired_secret_does_not_come_back(run, gm):
    run()
    gm.scene_commit(retire_facts=[CELLAR])
    run()

    assert hidden_facts() == [TUNNEL]


def test_what_play_has_changed_is_kept_and_the_rest_follows_the_note(run, save, narrator):
    run()
    narrator.commits(location_id="gaol", persons=[{"name": "Pell", "role": "Prisoner"}])
    Person.objects.update(secrets="He drowned his brother.\n\nHe has a file.")
    save("People/Pell.md", PELL.replace("Net", "Sail").replace("knuckles", "elbows").replace("brother", "son"))

    assert "play has changed its role" in run().taken[1].remarks[-1]

    pell = Person.objects.get()
    assert (pell.location.slug, pell.role, pell.description) == ("gaol", "Prisoner", "All elbows.")
    assert pell.secrets == "He has a file.\n\nHe drowned his son."


def test_a_wounded_or_fighting_npc_is_not_made_whole(run, save, table, narrator, ysolde):
    save("People/Guard.md", "---\nlevel: 1\nlocation: Opening\n---\n")
    run()
    narrator.npc_update(npc_id="Guard", damage="2")
    save("People/Guard.md", "---\nlevel: 2\nlocation: Opening\n---\n")
    run()
    table.fight("npc-guard")

    assert [taken.did for taken in run().taken if taken.note.name == "Guard"] == ["skipped"]
    assert Npc.objects.get().hp == 3


def test_a_place_made_in_play_gains_its_note_and_open_pages_hear(run, narrator, onlooker):
    narrator.commits(location_id="café", exits=["The street"])

    run()

    assert list(Location.objects.values_list("description", "exits")) == [("Smoke and dice.", ["The street"])]
    assert len(onlooker.events()) == 2


def test_a_renamed_or_moved_note_keeps_its_row_and_a_deleted_one_leaves_it(run, folder):
    run()
    (folder / "People/Pell.md").rename(folder / "People/Old Pell.md")
    (folder / "Places/Café.md").unlink()

    assert run().without_a_note == ["Café"]
    assert list(Person.objects.values_list("slug", "name", "location__name")) == [("pell", "Old Pell", "Café")]


def test_a_note_about_a_players_character_is_skipped(run, save, ysolde):
    save("People/Ysolde.md", "Our scout.")

    assert run().taken[-1].did == "skipped"


def test_an_import_can_be_undone(run, save, gm):
    run()
    before = game_state()
    save("Places/Café.md", "Ashes.")
    save("People/Pell.md", "---\nlevel: 1\nlocation: Docks\n---\n")
    run()

    gm.undo()

    assert game_state() == before
