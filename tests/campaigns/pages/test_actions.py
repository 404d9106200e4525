import pytest
from django.http import QueryDict
from django.test import Client

from campaigns.access.credentials import issue_sign_in_link
from campaigns.markdown import render_markdown
from campaigns.models import Character, LogEntry
from campaigns.pages.fields import arguments_from
from campaigns.roles import Role
from campaigns.tools import TOOLS


@pytest.fixture
def phone(table, ysolde):
    client = Client()
    client.post(issue_sign_in_link(table.campaign, Character.objects.get(slug="ysolde")))
    return client


def send(client, tool, fields, **headers):
    return client.post(f"/c/the-salt-road/do/{tool}/", fields, headers=headers)


def test_flat_fields_become_nested_arguments():
    form = QueryDict(
        "public_summary=&exits[]=North%0D%0A%0D%0ASouth&refs=a&refs=b&new_hooks=Dig&clock_updates.tide=1"
        "&new_clocks.0.name=&new_clocks.1.name=Dawn&new_clocks.1.segments=4&-in_game_time_delta_minutes=5"
    )

    assert arguments_from(form, TOOLS["scene_commit"].schema(Role.GM)) == {
        "exits": ["North", "South"],
        "refs": ["a", "b"],
        "new_hooks": ["Dig"],
        "clock_updates": {"tide": "1"},
        "new_clocks": [{"name": "Dawn", "segments": "4"}],
        "in_game_time_delta_minutes": "-5",
    }


@pytest.mark.parametrize(
    ("tool", "fields", "field", "problem"),
    [
        ("table_post", {"text": " "}, "text", "Fill this in."),
        ("table_post", {"text": "Psst", "to": "nobody"}, "to", "Unknown character"),
        (
            "inventory_update",
            {"character_id": "ysolde", "-coins_delta": "few"},
            "-coins_delta",
            "A whole number is due.",
        ),
        ("table_post", {"text": "Hi", "text.more": "Ho"}, "text", "given twice"),
        ("npc_create", {"name": "Ally"}, "", "may not call"),
    ],
)
def test_a_refusal_points_at_its_field(phone, tool, fields, field, problem):
    response = send(phone, tool, fields)

    assert response["Doomtable-Outcome"] == "refused"
    assert response.context["field"] == field
    assert problem in response.text


def test_a_form_sent_twice_acts_once(phone):
    for _ in range(2):
        assert send(phone, "table_post", {"text": "Hello"}, idempotency_key="k")["Doomtable-Outcome"] == "done"

    assert LogEntry.objects.filter(tool="table_post").count() == 1


def test_a_stranger_cannot_act(table, client):
    assert send(client, "table_post", {"text": "Hello"}).status_code == 403


def test_the_gm_sees_the_table_as_a_player_does(table, gm, client):
    gm.commits(hidden_changes=["The well is salt."])
    client.force_login(table.campaign.owner)

    for page in ("", "history/"):
        assert "salt." not in client.get(f"/c/the-salt-road/{page}?as=player").text
    assert "The well is salt." in client.get("/c/the-salt-road/").text


def test_the_history_pages_through_everything_that_the_reader_may_see(phone, gm, bran):
    for number in range(101):
        gm.table_post(text=f"Toll {number}.")
    gm.table_post(text="For Bran alone.", to="bran")

    first = phone.get("/c/the-salt-road/history/").context
    second = phone.get("/c/the-salt-road/history/", {"before": first["earlier"]}).context

    assert [event.text for event in (*first["events"], second["events"][0])] == [
        f"Toll {n}." for n in range(100, -1, -1)
    ]
    assert not second["earlier"]


@pytest.mark.parametrize(
    "text", ["<script>x</script>", "[a](javascript:x)", "[a](JaVaScRiPt:x)", "<data:text/html,x>", "![a](/pixel.png)"]
)
def test_markdown_lets_in_no_markup_script_or_image(text):
    assert "<" not in render_markdown(text).removeprefix("<p>").removesuffix("</p>\n")
