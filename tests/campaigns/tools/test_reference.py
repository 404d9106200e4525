import pytest

from campaigns.models import LogEntry


@pytest.mark.parametrize(
    ("query", "kind", "name"),
    [
        ("street urchin", "background", "Street urchin"),
        ("Second Wind", "gift", "Second wind"),
        ("giant wolfs", "monster", "Giant wolf"),
        ("demon:abyss", "demon", "Abyss"),
    ],
)
def test_anyone_looks_up_a_rule_by_name_and_is_told_its_source(onlooker, query, kind, name):
    result = onlooker.rules_lookup(query=query)

    assert [(match["kind"], match["name"]) for match in result["matches"]] == [(kind, name)]
    assert "CC BY 4.0" in result["credit"]
    assert not LogEntry.objects.exists()


def test_a_name_that_fits_no_rule_is_refused(narrator):
    assert narrator.refused("rules_lookup", query="xyzzy").code == "nothing_found"
