"""The journal as Markdown, from one reader's view. Whatever people wrote stays plain text in it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby

from campaigns.audiences.journal import Chapter, Journal
from campaigns.audiences.records import Record
from campaigns.storage.bulk import batched

_BATCH = 500
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$]")
_BLOCK_START = re.compile(r"^(\d*)([-+=:](?<!\d.)|(?<=\d)[.)])")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def journal_markdown(title: str, book: Journal) -> Iterator[str]:
    """Its blocks, in order. Read them within one `reading()`."""
    yield f"# {_inline(title)}"
    if book.sees_secrets:
        yield "This is the GM's copy, and holds secrets."
    yield from _section("## Open leads", _listed(book.hooks(still_open=True)))
    yield from _section("## What only the party knows", _listed(book.party_secrets()))
    yield from _section("## Sessions", _sessions(book))
    yield from _section("## Scenes", _scenes(book))
    yield from _section("## People", chain(_cast(book.people()), _cast(_oldest_first(book.npcs()))))
    yield from _section("## Places", _places(book))
    yield from _section("## Settled leads", _listed(book.hooks(still_open=False)))


def _sessions(book: Journal) -> Iterator[str]:
    for session in _records(_oldest_first(book.sessions())):
        yield f"### Session {session.session}: {_inline(session.name)}"
        yield from _paragraphs(session.text)


def _scenes(book: Journal) -> Iterator[str]:
    for number, scenes in groupby(_records(_oldest_first(book.scenes())), lambda scene: scene.session):
        yield f"### Session {number}"
        for title, commits in groupby(scenes, lambda scene: scene.name):
            yield f"#### {_inline(title)}"
            for commit in commits:
                yield from _paragraphs(commit.text)


def _cast(chapter: Chapter) -> Iterator[str]:
    for someone in _records(chapter):
        yield f"### {_inline(someone.name)}"
        whereabouts = f"At {someone.place.name}" if someone.place else ""
        marks = filter(None, [whereabouts, someone.fate, "" if someone.known else "unknown to the players"])
        yield from _paragraphs("; ".join(marks))
        yield from _paragraphs(someone.text)
        yield from _section("**Secret**", _paragraphs(someone.secret))


def _places(book: Journal) -> Iterator[str]:
    for place in _records(book.places()):
        yield f"### {_inline(place.name)}"
        yield from _paragraphs(place.text)
        yield from _listed(book.facts(place))
        yield from _section("**Hidden**", _listed(book.facts(place, hidden=True)))
        yield from _section("**No longer so**", _listed(book.retired_facts(place)))


def _section(heading: str, blocks: Iterable[str]) -> Iterator[str]:
    for number, block in enumerate(blocks):
        if number == 0:
            yield heading
        yield block


def _listed(chapter: Chapter) -> Iterator[str]:
    return (f"- {_inline(record.text)}" for record in _records(_oldest_first(chapter)))


def _oldest_first(chapter: Chapter) -> Chapter:
    return replace(chapter, rows=chapter.rows.reverse())


def _records(chapter: Chapter) -> Iterator[Record]:
    for batch in batched(chapter.rows.iterator(_BATCH), _BATCH):
        yield from chapter.journal.read(chapter.kind, batch)


def _paragraphs(text: str) -> Iterator[str]:
    return filter(None, map(_inline, text.splitlines()))


def _inline(text: str) -> str:
    line = " ".join(_CONTROLS.sub(" ", text).split())
    return _BLOCK_START.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
