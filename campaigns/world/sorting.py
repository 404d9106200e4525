"""Sorts a note's text into what players may read and what they may not. Whatever is in doubt is a secret."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from campaigns.world import signs
from campaigns.world.markup import CALLOUT, COMMENT, one_line, unlink
from rules_engine.names import slugify

# Only the blocks are needed, and parsing within them would take most of an import's time.
_BLOCKS = MarkdownIt("commonmark").disable("inline")
_PLUGIN_FENCES = ("dataview", "dataviewjs", "query", "tasks", "base", "leaflet", "button")
_ARTICLES = {"the", "a", "an"}
_LEVEL_OF_A_LABEL = 2
"""A label has no level of its own. Taken as this one, it keeps deeper headings under it."""


@dataclass
class Sorted:
    public: list[str] = field(default_factory=list)
    """Blocks of Markdown."""
    secrets: list[str] = field(default_factory=list)
    """One line for each paragraph or list item."""
    hidden_from: list[str] = field(default_factory=list)
    """The headings and lines at which public text stopped."""


def sort_text(text: str, names: Iterable[str], *, all_secret: bool = False) -> Sorted:
    """`names` are those by which the note's first heading may only be its title."""
    comments: list[str] = []

    def lift(comment: re.Match[str]) -> str:
        words = unlink(comment[1] or comment[2] or "").strip()
        # "%% GM only %%" says nothing itself, so it is about the text around it.
        if signs.names_a_secret(words) and signs.looks_like_a_title(words) and not signs.label_of(words):
            return f"({words})"
        comments.append(words)
        return ""

    sorter = _Sorter(unlink(COMMENT.sub(lift, text)), hidden_at=0 if all_secret else None)
    found = sorter.sort({_title_key(name) for name in names})
    for comment in comments:
        found.secrets += _Sorter(comment, hidden_at=0).sort(set()).secrets
    return found


class _Sorter:
    def __init__(self, text: str, *, hidden_at: int | None) -> None:
        self.lines = text.split("\n")
        self.blocks = SyntaxTreeNode(_BLOCKS.parse(text)).children
        self.found = Sorted()
        self.hidden_at = hidden_at
        """The level of the section that is keeping text hidden, if one is."""
        self.level = 0
        self.topics: dict[int, str] = {}
        """By level, the headings that the text is under."""

    def sort(self, titles: set[str]) -> Sorted:
        for block, following in pairwise([*self.blocks, None]):
            assert block is not None
            if block.type == "heading":
                self._enter(block, following, titles)
            elif self.hidden_at is not None or block.type in ("fence", "code_block"):
                self._hide(block)
            elif block.type == "blockquote" and (callout := CALLOUT.match(next(_texts(block), ""))):
                self._sort_callout(block, callout[1])
            else:
                self._sort_block(block, last=following is None)
        return self.found

    def _enter(self, heading: SyntaxTreeNode, following: SyntaxTreeNode | None, titles: set[str]) -> None:
        title, level = next(_texts(heading), ""), int(heading.tag[1])
        if heading is self.blocks[0] and _title_key(title) in titles and not signs.hints_at_a_secret(title):
            return
        self.level = level
        self.topics = {above: topic for above, topic in self.topics.items() if above < level}
        if self.hidden_at is None or level <= self.hidden_at:
            if signs.is_public_title(title):
                self.hidden_at = None
                return
            self._stop(title, level)
        heads_nothing = following is None or (following.type == "heading" and int(following.tag[1]) <= level)
        if heads_nothing or not signs.looks_like_a_title(title):
            self._keep_secret(title)
        else:
            self.topics[level] = title

    def _sort_callout(self, block: SyntaxTreeNode, kind: str) -> None:
        text = "\n".join(_texts(block))
        words = CALLOUT.sub("", text, count=1)
        lines = words.strip().split("\n")
        titled = not words.startswith("\n") and not signs.is_public_title(lines[0])
        if signs.is_public_title(kind) and not (titled or signs.hints_at_a_secret(words) or any(map(_labelled, lines))):
            self.found.public.append("\n".join(f"> {line}" for line in lines))
            return
        # A callout that is only a warning, such as "GM only from here", speaks for the text after it.
        if ("\n" not in text and signs.looks_like_a_title(words)) or (
            signs.names_a_secret(words) and not signs.names_a_secret(kind)
        ):
            self._stop(lines[0] or kind)
        self._hide(block)

    def _sort_block(self, block: SyntaxTreeNode, *, last: bool) -> None:
        start, end = _span(block)
        cut = next(self._private_lines(block, last=last), None)
        if public := "\n".join(self.lines[start : cut or end] if cut != start else []).strip():
            self.found.public.append(public)
        if cut is not None:
            self._stop(self.lines[cut])
            for rest in SyntaxTreeNode(_BLOCKS.parse("\n".join(self.lines[cut:end]).lstrip())).children:
                self._hide(rest)

    def _private_lines(self, block: SyntaxTreeNode, *, last: bool) -> Iterator[int]:
        """The numbers of the lines from which the block is not plainly public."""
        for node in block.walk():
            start = _span(node)[0]
            if node.type in ("hr", "html_block", "heading", "fence", "code_block"):
                yield start
            elif node.type == "paragraph":
                lines = [line.strip() for line in node.children[0].content.split("\n")]
                heads = (at for at in range(len(lines)) if self._is_head(node, lines, at, last=last))
                head = next(heads, len(lines))
                if signs.hints_at_a_secret("\n".join(lines[:head])):
                    yield start
                elif head < len(lines):
                    # A line that a wrapped sentence runs into takes the whole paragraph with it.
                    yield start + head if head and signs.ends_a_sentence(lines[head - 1]) else start

    def _is_head(self, paragraph: SyntaxTreeNode, lines: list[str], at: int, *, last: bool) -> bool:
        line = lines[at]
        if signs.label_of(line):
            return _labelled(line)
        if signs.is_public_title(line):
            return False
        short = signs.looks_like_a_title(line)
        if short and signs.names_a_secret(line):
            return True
        more_in_block = at + 1 < len(lines) or paragraph.next_sibling is not None
        if paragraph.parent is not None and paragraph.parent.type != "root":
            return short and (more_in_block or not (last or paragraph.parent.type == "list_item"))
        stands_alone = len(lines) == 1 and (line.endswith("?") or not signs.ends_a_sentence(line))
        return (short or stands_alone) and (more_in_block or not last)

    def _stop(self, at: str, level: int | None = None) -> None:
        if self.hidden_at is None:
            self.found.hidden_from.append(one_line(at))
        self.hidden_at = level or max(self.level, _LEVEL_OF_A_LABEL)

    def _hide(self, block: SyntaxTreeNode) -> None:
        if _is_list(block):
            for item in block.children:
                self._hide_item(item)
        elif not (block.type == "fence" and block.info.strip() in _PLUGIN_FENCES):
            for text in _texts(block):
                self._keep_secret(text)

    def _hide_item(self, item: SyntaxTreeNode, *topics: str) -> None:
        """A short item with others nested in it is their heading."""
        words = "\n".join(text for part in item.children if not _is_list(part) for text in _texts(part))
        nested = [inner for part in item.children if _is_list(part) for inner in part.children]
        if nested and (signs.looks_like_a_title(words) or words.endswith(":")):
            topics = (*topics, words)
        else:
            self._keep_secret(words, *topics)
        for inner in nested:
            self._hide_item(inner, *topics)

    def _keep_secret(self, text: str, *topics: str) -> None:
        lines = [line for line in CALLOUT.sub("", text).split("\n") if not signs.only_says_secret(line)]
        if slugify(words := one_line(" ".join(lines))):
            titles = (one_line(topic).strip("*_: ") for topic in (*self.topics.values(), *topics))
            under = [title for title in titles if title and not signs.only_says_secret(title)]
            self.found.secrets.append(": ".join([*under, words]))


def _labelled(line: str) -> bool:
    label = signs.label_of(line)
    return label is not None and not signs.is_public_title(label)


def _is_list(block: SyntaxTreeNode) -> bool:
    return block.type.endswith("_list")


def _texts(block: SyntaxTreeNode) -> Iterator[str]:
    return (node.content for node in block.walk() if node.type in ("inline", "fence", "code_block", "html_block"))


def _span(node: SyntaxTreeNode) -> tuple[int, int]:
    assert node.map is not None
    return node.map


def _title_key(name: str) -> str:
    return "-".join(word for word in slugify(name).split("-") if word not in _ARTICLES)
