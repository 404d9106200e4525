from io import StringIO
from pathlib import Path

from django.core.management import call_command


def test_the_tool_reference_is_current():
    written = StringIO()

    call_command("tool_reference", stdout=written)

    assert (Path(__file__).parents[3] / "docs/tools.md").read_text("utf-8") == written.getvalue(), "Run make docs."
