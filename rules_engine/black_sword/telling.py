"""The sentences in the rules' data, either played with names and dice or printed for reference."""

import re

from rules_engine.black_sword.game import Game

_BRACES = re.compile(r"\{([^{}]*)\}")
_DICE_OF_THINGS = re.compile(r"\{([^{}]*)\}( (?:minute|hour|year|creature)s\b)?")
NAMES = ("you", "target")


def dice_in(template: str) -> list[str]:
    return [word for word in _BRACES.findall(template) if word not in NAMES]


def play(game: Game, template: str, *, label: str, you: str, target: str | None = None) -> str:
    names = {"you": you, "target": target or "the target"}

    def fill(found: re.Match[str]) -> str:
        word, things = names.get(found[1]) or str(game.measure(label, found[1])), found[2] or ""
        return word + (things.removesuffix("s") if word == "1" else things)

    return _DICE_OF_THINGS.sub(fill, template)


def printed(template: str) -> str:
    names = {"you": "the character", "target": "the target"}
    text = _BRACES.sub(lambda found: names.get(found[1], found[1]), template)
    return text[:1].upper() + text[1:]
