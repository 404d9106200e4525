"""What Obsidian adds to Markdown."""

import re

COMMENT = re.compile(r"%%(.*?)(?:%%|\Z)|<!--(.*?)(?:-->|\Z)", re.DOTALL)
"""One that is never closed runs to the end of the note."""
TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")
CALLOUT = re.compile(r"\[!([^\]\n]*)\][+-]?[ \t]*")

_ADDRESS = r"\((?:[^()\n]|\([^()\n]*\))*\)"
_EMBED = re.compile(rf"!\[\[[^\[\]\n]*\]\]|!\[[^\[\]\n]*\]{_ADDRESS}")
_WIKI_LINK = re.compile(r"\[\[([^\[\]|\n]*?)(?:\\?\|([^\[\]\n]*))?\]\]")
_NOTE_LINK = re.compile(rf"\[([^\[\]\n]*)\](?:(?!\(https?://){_ADDRESS}|\[[^\[\]\n]*\])")
_BLOCK_ID = re.compile(r"(?:^| )\^[A-Za-z0-9-]+$", re.MULTILINE)


def unlink(text: str) -> str:
    """Only a link's own words are left, since where it leads may be a secret. Embeds go altogether."""
    text = _WIKI_LINK.sub(lambda link: link[2] or _note_named(link[1]), _EMBED.sub("", text))
    return _BLOCK_ID.sub("", _NOTE_LINK.sub(r"\1", text))


def one_line(text: str) -> str:
    return " ".join(text.split())


def plain_line(text: str) -> str:
    return one_line(unlink(text))


def link_target(text: str) -> str:
    """The name of the note that a property points at, whether or not it is written as a link."""
    link = _WIKI_LINK.search(text)
    return _note_named(link[1] if link else text.partition("|")[0])


def _note_named(target: str) -> str:
    path, _, heading = target.partition("#")
    return path.rpartition("/")[2].removesuffix(".md").strip() or heading
