from collections import Counter
from io import StringIO
from typing import get_args, get_type_hints

from django.core.management import call_command

from campaigns.api.views import EventPage
from campaigns.refusals import Refused
from campaigns.tools import TOOLS


def test_the_document_is_valid_and_generates_without_a_warning():
    document = StringIO()

    call_command("spectacular", "--validate", "--fail-on-warn", stdout=document)

    assert document.getvalue().startswith("openapi: 3.1")


def test_every_tool_and_the_log_are_documented(openapi):
    operations = {operation["operationId"] for path in openapi["paths"].values() for operation in path.values()}

    assert operations == {*TOOLS, "events"}


def test_no_two_classes_in_results_share_a_name():
    """Components are keyed by class name, so one would silently stand in for the other."""
    found, waiting = set(), [EventPage, Refused, *(tool.result for tool in TOOLS.values())]
    while waiting:
        hint = waiting.pop()
        waiting += get_args(hint)
        if isinstance(hint, type) and hint not in found:
            found.add(hint)
            if hasattr(hint, "model_fields"):
                waiting += [field.annotation for field in hint.model_fields.values()]
            else:
                waiting += get_type_hints(hint).values()

    names = Counter(each.__name__ for each in found)
    assert {"Sheet", "D20Roll", "ShownDie"} <= names.keys()
    assert [name for name, count in names.items() if count > 1] == []


def test_the_document_and_its_page_are_served(client, db):
    assert [client.get(url).status_code for url in ("/api/schema/", "/api/docs/")] == [200, 200]
