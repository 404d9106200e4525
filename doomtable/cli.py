"""The `doomtable` command. A subcommand's module is imported only when it runs, so that `mcp` starts without Django."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from mcp_bridge.narrator.limits import Limits
from rules_engine.refusal import Refusal

ROLES = ("narrator", "runtime", "gm", "player")


class _ShowVersion(argparse.Action):
    """argparse's own action wants the version up front, and looking it up would slow every start of `mcp`."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(parser.prog, version("doomtable"))
        parser.exit()


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _positive(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10**9:
        raise argparse.ArgumentTypeError("give a whole number above 0")
    return int(text)


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal():
        raise argparse.ArgumentTypeError("give a number of seconds")
    return float(text)


def _narrate_options(narrate: argparse.ArgumentParser) -> None:
    narrate.add_argument("slug")
    narrate.add_argument("--model", required=True, help="anthropic:NAME, openai:NAME, or a name at --base-url")
    narrate.add_argument("--base-url", metavar="URL", help="such as http://localhost:11434/v1 for Ollama")
    for option, kind, default, purpose in (
        ("--max-steps", _positive, Limits.max_steps, "requests to the model in a turn"),
        ("--max-tokens", _positive, Limits.max_tokens, "tokens in and out in a turn"),
        ("--max-seconds", _positive, Limits.max_seconds, "how long a turn may take"),
        ("--gather-seconds", _seconds, Limits.gather_seconds, "how long to wait for the other players"),
        ("--absent-seconds", _positive, Limits.absent_seconds, "how long to wait for a player's roll or turn"),
    ):
        narrate.add_argument(option, type=kind, default=default, metavar="N", help=f"{purpose} (default: {default})")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("doomtable", description="Play Black Sword Hack on your own server.")
    parser.add_argument("--version", action=_ShowVersion, nargs=0, default=argparse.SUPPRESS, help="show the release")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        group: "argparse._SubParsersAction[argparse.ArgumentParser]", name: str, run: str, purpose: str
    ) -> argparse.ArgumentParser:
        subparser = group.add_parser(name, help=purpose, description=purpose)
        subparser.set_defaults(run=run)
        return subparser

    serve = command(commands, "serve", "doomtable.serve:serve", "Run the server.")
    serve.add_argument("--lan", action="store_true", help="let phones on the home network in, and print a QR code")
    serve.add_argument("--host", help="the address to listen on (default: this machine only)")
    serve.add_argument("--port", type=_port, default=8000, help="default: 8000")
    serve.add_argument("--public-url", metavar="URL", help="the address that players use, if it differs")

    command(
        commands, "mcp", "mcp_bridge.proxy.relay:run", "Serve MCP on stdio, for DOOMTABLE_URL with DOOMTABLE_TOKEN."
    )

    dice = command(commands, "dice", "mcp_bridge.dice.main:run", "Serve the dice tools over MCP, with no campaign.")
    dice.add_argument("--transport", metavar="stdio|http|sse", help="default: stdio")
    dice.add_argument("--host", help="default: 127.0.0.1")
    dice.add_argument("--port", help="default: 3777")
    dice.add_argument("--config", metavar="FILE", help="a JSON5 file of the same settings (default: ./config.json5)")

    _narrate_options(command(commands, "narrate", "doomtable.narrate:narrate", "Run the built-in narrator."))

    roll = command(commands, "roll", "doomtable.roll:roll", "Roll dice, such as 4d6kh3+2, and show the working.")
    roll.add_argument("expression", nargs="+")

    campaigns = commands.add_parser("campaign", help="Create or list campaigns.").add_subparsers(required=True)
    create = command(campaigns, "create", "doomtable.commands.campaigns:create", "Print a new campaign's slug.")
    create.add_argument("title")
    create.add_argument("--starter", action="store_true", help="begin with a small adventure")
    command(campaigns, "list", "doomtable.commands.campaigns:list_all", "Print each campaign's slug and title.")

    accounts = commands.add_parser("gm", help="Create or list GMs' accounts.").add_subparsers(required=True)
    for name, purpose in (
        ("create", "Print a new GM's sign-in link."),
        ("link", "Print a link that signs a GM in, once."),
    ):
        command(accounts, name, f"doomtable.commands.accounts:{name}", purpose).add_argument("name")
    command(accounts, "list", "doomtable.commands.accounts:list_all", "Print each GM's name and campaigns.")

    tokens = commands.add_parser("token", help="Create, list or revoke tokens.").add_subparsers(required=True)
    issue = command(tokens, "create", "doomtable.commands.tokens:create", "Print a new token; it is shown only once.")
    issue.add_argument("slug")
    issue.add_argument("--role", required=True, choices=ROLES)
    issue.add_argument("--character", metavar="ID", help="whom a player's token plays")
    command(tokens, "list", "doomtable.commands.tokens:list_all", "List tokens.").add_argument("slug", nargs="?")
    revoke = command(tokens, "revoke", "doomtable.commands.tokens:revoke", "Stop a token from working.")
    revoke.add_argument("slug", nargs="?")
    revoke.add_argument("token", help="its number in 'token list', or the token itself")

    link = command(commands, "link", "doomtable.commands.links:link", "Print the players' invite, or a sign-in link.")
    link.add_argument("slug")
    whose = link.add_mutually_exclusive_group()
    whose.add_argument("--gm", action="store_true", help="a link that signs in the GM, once")
    whose.add_argument("--character", metavar="ID", help="a link that signs in this character's player, once")

    export = command(commands, "export", "doomtable.commands.archive:export", "Write one campaign, whole, to a file.")
    export.add_argument("slug")
    export.add_argument("file")
    opening = command(commands, "import", "doomtable.commands.archive:import_file", "Open an export as a new campaign.")
    opening.add_argument("file")
    for founding in (create, opening):
        founding.add_argument("--gm", metavar="NAME", help="the GM who will own it (default: gm)")

    for name, purpose in (
        ("backup", "Copy the whole installation to a file, even during play."),
        ("restore", "Replace the whole installation with a backup."),
    ):
        command(commands, name, f"doomtable.backup:{name}", purpose).add_argument("file")

    world = commands.add_parser("world", help="Bring notes into a campaign.").add_subparsers(required=True)
    notes = command(world, "import", "doomtable.commands.world:import_notes", "Read Markdown as places and people.")
    notes.add_argument("slug")
    notes.add_argument("folder")
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["roll"] and not {"-h", "--help", "--"}.intersection(words):
        words.insert(1, "--")  # An expression may begin with a minus sign.
    options = vars(_parser().parse_args(words or ["--help"]))
    module, _, function = options.pop("run").partition(":")
    try:
        getattr(importlib.import_module(module), function)(**options)
    except Refusal as refusal:
        sys.exit(f"doomtable: {refusal.message}")
    except KeyboardInterrupt:
        sys.exit(130)
