import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Fact, Person
from campaigns.models.search import Fingerprint
from campaigns.roles import Role
from campaigns.search import index
from campaigns.starter import play_in_starter
from campaigns.tools import tools_for
from campaigns.tools.arguments import Line
from rules_engine.calls.arguments import Arguments, Part, Unheard
from rules_engine.calls.texts import texts_in
from tests.campaigns.examples import example
from tests.campaigns.search.plants import edit
from tests.campaigns.table import PASS, STAKES
from tests.servers import sqlite_only

ABBOT = "The abbot poisoned the well."
LONG = (
    "The ferryman owes the duke a life. Each new moon he rows a sleeping passenger out to the black rock and leaves "
    "them there for the tide. He weeps."
)
TEST = {"character_id": "ysolde", "attribute": "DEX"} | STAKES


@pytest.fixture(autouse=True)
def secrets(gm):
    gm.commits(hidden_changes=[ABBOT, LONG, "Trapped.", "院长在井里下了毒。", "Настоятель отравил колодец."])


def leak(seat, text):
    refusal = seat.refused("table_post", text=text)
    assert refusal.code == "quotes_hidden_fact"
    return refusal


@pytest.mark.parametrize(
    "text",
    [
        ABBOT,
        "You realise that THE ABBOT\npoisoned   the well, and run.",
        "The **ab**bot _poisoned_ -- the well!",
        "The [abbot](https://example.org/a) poisoned the w&#101;ll",
        "The \uff41bbot poi\u200bsoned the we\u0301ll",
        "The ⓐbbot ☠ poisoned the well",
        "theabbotpoisonedthewell",
        "1. The abbot\n2. poisoned\n3. the well",
        "They say the ferryman owes the duke a life.",
        "Someone rows a sleeping passenger out to the black rock and leaves them there.",
        "It is a life. Each new moon he rows a sleeping passenger out to the sea.",
        "据说院长在井里下了毒吗",
        "Тhе аbbоt роisоnеd thе wеll",
        "ΤΗΕ ΑΒΒΟΤ ΡΟΙSΟΝΕD ΤΗΕ WΕLL",
        "ᴛʜᴇ ᴀʙʙᴏᴛ ᴘᴏɪꜱᴏɴᴇᴅ ᴛʜᴇ ᴡᴇʟʟ",
        "The abb0t poisoned the weII",
        "The ab\u3164bot poi\u1dc0soned the we\u00adll\u115f",
        "The \u202edenosiop tobba\u202c the well",
        "The &#x430;b[b](https://example.org)ot pоisoned the well",
        "The abbot\n```unshown\npoisoned the well\n```",
        "Hacтoятeль oтpaвил кoлoдeц",
    ],
)
def test_a_quote_is_refused_however_it_is_dressed(narrator, text):
    leak(narrator, text)


@pytest.mark.parametrize(
    "text",
    ["You are trapped.", "He weeps.", "The abbot poisoned the wellspring.", "The ferryman rows to the black rock."],
)
def test_short_or_different_wording_passes(narrator, text):
    assert narrator.table_post(text=text)["ok"]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("table_post", {"text": ABBOT, "to": "ysolde"}),
        *(("attribute_test", TEST | {name: ABBOT}) for name in STAKES),
        ("roll_request", TEST | {"stakes_failure": ABBOT}),
        ("npc_create", {"name": ABBOT, "level": 1}),
        ("trade_offer", {"character_id": "ysolde", "seller": "Clerk", "item": ABBOT, "price": 1}),
        ("session_close", {"session_title": "One", "public_summary": "Done.", "next_intention": ABBOT}),
        *(
            ("scene_commit", {"public_summary": "On."} | change)
            for change in (
                {"public_summary": ABBOT},
                {"location_id": "the-abbot-poisoned-the-well"},
                {"new_hooks": [f"Prove that {ABBOT}"]},
                {"persons": [{"name": "Novice", "role": f"Knows {ABBOT}"}]},
                {"new_clocks": [{"name": ABBOT, "segments": 4}]},
            )
        ),
    ],
)
def test_no_die_is_rolled_and_nothing_is_written_for_a_quote(table, ysolde, tool, arguments):
    for seat in (table.narrator, table.runtime):
        refusal = seat.refused(tool, **arguments)

        assert (refusal.code, ABBOT in refusal.message) == ("quotes_hidden_fact", True)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("attribute_test", TEST | {"reason": "She sees that the abbot", "stakes_failure": "poisoned the well."}),
        ("attribute_test", TEST | {"reason": "soned the wеll.", "stakes_success": "The abbot poi"}),
        ("scene_commit", {"public_summary": "On.", "new_hooks": ["The abbot", "poisoned", "the well"]}),
        ("scene_commit", {"public_summary": "On.", "visible_changes": ["The abbot", "poisoned the well."]}),
        ("scene_commit", {"scene_title": "The abbot", "public_summary": "Poisoned the well."}),
    ],
)
def test_a_quote_in_pieces_is_refused(narrator, ysolde, tool, arguments):
    refusal = narrator.refused(tool, **arguments)

    assert (refusal.code, ABBOT in refusal.message) == ("quotes_hidden_fact", True)


def test_a_secret_may_be_revealed_a_sentence_to_a_fact(narrator):
    narrator.commits(visible_changes=[f"{each}." for each in LONG.removesuffix(".").split(". ")])

    assert narrator.table_post(text=LONG)["ok"]


def test_a_fact_that_looks_like_a_secret_reveals_it(narrator):
    assert narrator.commits(visible_changes=["The аbbоt poisoned the well."])["changed"] == {"facts_revealed": 1}


def test_a_name_that_quotes_a_secret_stays_behind_the_screen_until_the_secret_is_out(table, narrator, ysolde):
    lurker = table.foe(ABBOT, hidden=True)
    narrator.commits(new_clocks=[{"id": "plot", "name": ABBOT, "segments": 4, "hidden": True}])

    for refusal in (
        narrator.refused("npc_update", npc_id=lurker, hidden=False),
        narrator.refused("scene_commit", public_summary="On.", reveal_clocks=["plot"]),
    ):
        assert (refusal.code, ABBOT in refusal.message) == ("quotes_hidden_fact", True)
    narrator.commits(visible_changes=[ABBOT], reveal_clocks=["plot"])
    narrator.npc_update(npc_id=lurker, hidden=False)
    assert ysolde.npcs_in_scene() == [lurker]


def test_nor_does_the_narrator_bring_such_a_name_on_stage_though_the_gm_may(gm, narrator, ysolde):
    waiting = gm.npc_create(name=ABBOT, level=1, location_id="Crypt")["npc_id"]

    for way in ({"present_npcs": [waiting]}, {"location_id": "crypt"}):
        assert narrator.refused("scene_commit", public_summary="On.", **way).code == "quotes_hidden_fact"
    gm.commits(location_id="crypt")
    assert ysolde.npcs_in_scene() == [waiting]


def test_a_secret_that_no_longer_holds_is_still_a_secret_until_it_is_revealed(narrator):
    narrator.commits(retire_facts=[ABBOT])
    leak(narrator, ABBOT)

    narrator.commits(visible_changes=[ABBOT])

    assert narrator.table_post(text=ABBOT)["ok"]


def test_what_stays_behind_the_screen_may_quote(table, narrator, ysolde):
    narrator.attribute_test(**TEST | {"reason": ABBOT}, secret=True, dice=[PASS])
    narrator.attribute_test(**TEST, stakes_hidden=ABBOT, dice=[PASS])
    table.runtime.ledger_settle(reason=ABBOT)
    narrator.npc_create(name="Monk", level=1, motive=f"To hide that {ABBOT}", actions=[ABBOT])
    narrator.npc_update(npc_id="monk", reason=ABBOT)
    narrator.commits(new_clocks=[{"name": ABBOT, "segments": 4, "hidden": True}], brief=ABBOT, retire_facts=[ABBOT])

    assert "poisoned" not in ysolde.knows()


def test_only_these_arguments_are_exempt():
    """Ids apart. Adding to this list is a claim that players can never read the argument."""
    exempt = set()
    for tool in filter(lambda tool: tool.writes, tools_for(Role.RUNTIME)):
        given = example(tool.schema(Role.RUNTIME))
        in_the_open = {name: value for name, value in given.items() if name not in ("secret", "hidden")}
        texts = texts_in(tool.read_arguments(in_the_open, Role.RUNTIME))
        exempt |= {text.path.partition(".")[0] for text in texts if isinstance(text.mark, Unheard)}

    assert {name for name in exempt if not name.endswith(("_id", "_ids")) and not name.startswith("remove_")} == {
        *["stakes_hidden", "hidden_changes", "motive", "actions", "brief", "reason", "source", "choice", "to"],
        *["retire_facts", "resolved_hooks", "reveal_clocks", "clock_updates", "present_npcs", "departed_persons"],
        *["refs", "weapon", "powers", "add_powers", "initial_ranges", "character_stories_awarded"],
    }


def test_an_argument_that_nobody_marked_is_checked():
    class Verse(Part):
        lines: dict[str, list[Line]]

    class Song(Arguments):
        verses: list[Verse]

    texts = texts_in(Song(verses=[Verse(lines={"first": [ABBOT]})]))

    assert [(text.text, text.mark) for text in texts] == [("first", None), (ABBOT, None)]


def test_people_are_never_refused_and_what_they_said_aloud_is_no_longer_secret(gm, narrator, ysolde):
    gm.table_post(text=ABBOT, to="ysolde")
    leak(narrator, ABBOT)

    ysolde.table_post(text=f"I bet {ABBOT}")

    assert narrator.table_post(text=f"You accuse him: {ABBOT}")["ok"]


@pytest.mark.parametrize("way", ["visible_changes", "party_secrets"])
def test_a_call_may_reveal_a_fact_and_tell_it(narrator, way):
    told = narrator.commits(public_summary=f"Now they know: {ABBOT}", **{way: ["The *abbot* poisoned the well!"]})

    assert told["changed"] == {"facts_revealed": 1}
    assert narrator.table_post(text=ABBOT)["ok"]


def test_one_sentence_is_revealed_without_the_rest(narrator):
    narrator.commits(visible_changes=["The ferryman owes the duke a life."])

    assert narrator.table_post(text="So the ferryman owes the duke a life.")["ok"]
    leak(narrator, LONG)


def test_a_fact_that_quotes_a_secret_among_other_words_reveals_it(gm, narrator):
    told = narrator.commits(public_summary=ABBOT, party_secrets=[f"Nobody suspects that {ABBOT}"])

    assert (told["changed"], told["warnings"]) == ({"facts_revealed": 1}, [f"No longer secret: {ABBOT}"])
    assert ABBOT not in narrator.scene()["hidden_facts"]
    gm.undo()
    assert ABBOT in narrator.scene()["hidden_facts"]


def test_half_a_sentence_leaves_the_sentence_secret(narrator):
    narrator.commits(visible_changes=["Each new moon he rows a sleeping passenger out to the black rock."])

    assert LONG in narrator.scene()["hidden_facts"]


def test_a_persons_secret_retold_with_a_name_for_a_pronoun_is_no_longer_listed(table, narrator):
    play_in_starter(table.campaign)
    sold = "At noon she sold her best chisel to a woman in good boots, who asked what silver fetches by the pound."

    assert narrator.commits(visible_changes=[sold.replace("she", "the chandler Dorrit")])["changed"] == {
        "facts_revealed": 1
    }

    secrets = Person.objects.get(name="Dorrit Quill").secrets
    assert ("chisel" in secrets, "Beeswax" in secrets) == (False, True)


def test_what_is_revealed_on_arrival_is_not_handed_back_as_hidden(table, narrator):
    play_in_starter(table.campaign)
    silver = "The bell's clapper is a man's length of bright silver."

    hidden = narrator.commits(location_id="The Belfry", visible_changes=[silver])["arrived_at"]["hidden_facts"]

    assert (len(hidden), silver in hidden) == (3, False)


def test_a_call_may_not_hide_a_fact_and_tell_it(narrator, ysolde):
    spy = "The cook spies for the duke."

    for refusal in (
        narrator.refused("scene_commit", public_summary=f"Supper. {spy}", hidden_changes=[spy]),
        narrator.refused("scene_commit", public_summary="On.", hidden_changes=[f"{spy} Shh."], visible_changes=[spy]),
        narrator.refused("attribute_test", **TEST | {"stakes_failure": spy}, stakes_hidden=spy),
    ):
        assert (refusal.code, spy in refusal.message) == ("conflicting_arguments", True)


def test_motives_and_hidden_stakes_are_secrets(table, narrator, ysolde):
    table.foe("Monk", motive="To burn the granary by dawn.")
    narrator.attribute_test(**TEST, stakes_hidden="A sentry has seen her face.", dice=[PASS])

    assert "a secret of monk" in leak(narrator, "He means to burn the granary by dawn.").message
    assert "stakes_hidden" in leak(narrator, "A sentry has seen her face!").message


def test_every_secret_of_the_starter_is_guarded_and_can_be_revealed_as_its_refusal_says(table, narrator):
    play_in_starter(table.campaign)
    hidden = list(Fact.objects.filter(kind="hidden").exclude(text="Trapped.").values_list("text", flat=True))

    for secret in [*hidden, *Person.objects.values_list("secrets", flat=True)]:
        quoted = leak(narrator, secret).message.partition("do not know: ")[2]
        narrator.commits(visible_changes=[quoted])
        assert narrator.table_post(text=quoted)["ok"]


def test_the_guard_follows_undo_and_edits(table, gm, narrator):
    def fingerprints():
        return sorted(Fingerprint.objects.values_list("mark", "secret"))

    narrator.commits(visible_changes=[ABBOT])
    gm.undo()
    leak(narrator, ABBOT)

    edit(table, lambda rows: rows.update(Fact.objects.get(text=ABBOT), text="The prior fouled the spring."))
    edit(table, lambda rows: rows.delete(Fact.objects.get(text=LONG)))
    leak(narrator, "The prior fouled the spring.")
    assert narrator.table_post(text=ABBOT)["ok"]
    gm.undo()
    leak(narrator, LONG)

    followed = fingerprints()
    index.rebuild(table.campaign.pk)
    assert fingerprints() == followed


def test_another_campaigns_secrets_are_none_of_this_ones(table):
    assert type(table)().narrator.table_post(text=ABBOT)["ok"]


@sqlite_only
def test_looking_for_a_quote_is_one_search_of_an_index(narrator):
    with CaptureQueriesContext(connection) as captured:
        narrator.table_post(text="Rain falls on the quiet abbey.")

    (sql,) = (query["sql"] for query in captured if "fingerprint" in query["sql"] or "_fact" in query["sql"])
    with connection.cursor() as cursor:
        (step,) = cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()
    assert "COVERING INDEX fingerprint_by_mark (campaign_id=? AND mark=?)" in step[-1]


def test_secrets_that_differ_in_their_last_word_are_revealed_one_at_a_time(narrator):
    first, second = (f"The third flagstone from the door of the old granary hides a {what}." for what in ("key", "map"))
    narrator.commits(hidden_changes=[first, second])

    assert narrator.commits(visible_changes=[second])["changed"] == {"facts_revealed": 1}
    assert first in leak(narrator, first).message
