import json
import re
import subprocess
import sys
from pathlib import Path

from campaigns.access.client_config import http_config, stdio_config

GUIDE = Path(__file__).parents[3] / "docs" / "mcp-clients.md"
URL, TOKEN = "http://localhost:8000", "dt_..."


def entry_of(config, section="mcpServers"):
    return json.loads(config)[section]["doomtable"]


def test_the_guide_shows_the_configs_that_doomtable_hands_out():
    desktop, cursor, vs_code = re.findall(r"```json\n(.*?)```", GUIDE.read_text(), re.DOTALL)

    assert entry_of(desktop) | {"command": sys.executable} == entry_of(stdio_config(URL, TOKEN))
    assert entry_of(cursor) | {"type": "http"} == entry_of(vs_code, "servers") == entry_of(http_config(URL, TOKEN))


def test_the_stdio_config_starts_in_a_project_whose_modules_have_the_names_of_pythons_own(tmp_path):
    (tmp_path / "json.py").write_text("raise SystemExit('The wrong json.')")
    entry = entry_of(stdio_config(URL, TOKEN))

    done = subprocess.run([entry["command"], *entry["args"], "--help"], cwd=tmp_path, capture_output=True, text=True)

    assert (done.returncode, done.stderr) == (0, "")
