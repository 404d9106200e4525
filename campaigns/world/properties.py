"""A note's YAML front matter."""

from collections.abc import Iterator

import yaml
from frontmatter.default_handlers import YAMLHandler

from campaigns.world.markup import one_line
from campaigns.world.skipping import UnusableNote
from rules_engine.names import fold

YES, NO = {"true", "yes", "on", "1"}, {"false", "no", "off", "0"}

_YAML = YAMLHandler()
_DEEPEST = 4
_MOST_VALUES = 5_000


class Properties:
    """Each value is a list of texts, however it was written, under a key of any case or spelling."""

    def __init__(self, written: dict[str, object]) -> None:
        self.values: dict[str, list[str]] = {}
        # A few lines of YAML aliases can stand for billions of values.
        steps = iter(range(_MOST_VALUES))
        for key, value in written.items():
            self.values.setdefault(fold(key), []).extend(_texts(value, _DEEPEST, steps))

    def all(self, *keys: str) -> list[str]:
        return [text for key in keys for text in self.values.get(key, [])]

    def first(self, *keys: str) -> str:
        return one_line(next(iter(self.all(*keys)), ""))

    def says_yes(self, key: str) -> bool:
        return fold(self.first(key)) in YES

    def says_no(self, key: str) -> bool:
        return fold(self.first(key)) in NO

    def number(self, key: str, highest: int) -> int | None:
        text = self.first(key)
        if text and text not in map(str, range(1, highest + 1)):
            raise UnusableNote(f"its {key} is {text!r}, not a number from 1 to {highest}")
        return int(text) if text else None


def split_front_matter(text: str) -> tuple[Properties, str]:
    """`frontmatter.parse` would pass an unclosed block, secrets and all, as the note's opening text."""
    if not _YAML.detect(text.lstrip()):
        return Properties({}), text
    try:
        block, body = _YAML.split(text.lstrip())
    except ValueError:
        raise UnusableNote("its front matter has no closing --- line") from None
    try:
        # This loader leaves every value as text, so that a town called No is not false.
        written = _YAML.load(block.replace("\N{NO-BREAK SPACE}", " "), Loader=yaml.BaseLoader) or {}
    except RecursionError:
        raise UnusableNote("its front matter is nested too deeply") from None
    except yaml.MarkedYAMLError as error:
        line = f" near line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise UnusableNote(f"its front matter is not valid YAML{line}: {error.problem}") from None
    except yaml.YAMLError as error:
        raise UnusableNote(f"its front matter is not valid YAML: {str(error).splitlines()[0]}") from None
    if not isinstance(written, dict):
        raise UnusableNote("its front matter is not a list of 'key: value' lines")
    return Properties(written), body


def _texts(value: object, depth: int, steps: Iterator[int]) -> Iterator[str]:
    if next(steps, None) is None:
        raise UnusableNote(f"its front matter has over {_MOST_VALUES:,} values")
    match value:
        case str() if value.strip() not in ("", "~", "null"):
            yield value.strip()
        case [[str(target)]]:  # An unquoted [[link]].
            yield f"[[{target}]]"
        case list() if depth:
            for item in value:
                yield from _texts(item, depth - 1, steps)
        case dict() if depth:
            for key, item in value.items():
                yield from (f"{key}: {text}" for text in _texts(item, depth - 1, steps))
