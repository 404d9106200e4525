"""Lists of bounded length, so that reading a status costs the same in an old campaign as in a new one."""

from collections.abc import Callable, Hashable
from itertools import accumulate
from typing import Any, Protocol, TypeVar

from django.db.models import Model, QuerySet

from campaigns.audiences.shapes import NpcView, PersonView
from campaigns.storage.compiled import compiled
from campaigns.storage.compiled_values import CompiledValues

T = TypeVar("T")
M = TypeVar("M", bound=Model)
Noted = TypeVar("Noted", NpcView, PersonView)

CUT = "…"
LISTED = 60
LISTED_CHARACTERS = 12_000


class Listing(Protocol[T]):
    def __call__(self, *arguments: Hashable, more: dict[str, int], kind: str) -> list[T]:
        """The latest items of the query with these arguments, oldest first. `more` learns how many were left out."""


def newest_rows(build: Callable[..., QuerySet[M]]) -> Listing[M]:
    return _listing(build, compiled(lambda *arguments: _latest(build(*arguments))))


def newest_values(*columns: str) -> Callable[[Callable[..., QuerySet[Any]]], Listing[tuple[Any, ...]]]:
    def listing(build: Callable[..., QuerySet[Any]]) -> Listing[tuple[Any, ...]]:
        return _listing(build, CompiledValues(lambda *arguments: _latest(build(*arguments).values_list(*columns))))

    return listing


def newest_texts(build: Callable[..., QuerySet[Any]]) -> Listing[str]:
    """Fewer, if they are long."""
    rows = newest_values("text")(build)

    def listed(*arguments: Hashable, more: dict[str, int], kind: str) -> list[str]:
        texts = [text for (text,) in rows(*arguments, more=more, kind=kind)]
        if too_many := sum(total > LISTED_CHARACTERS for total in accumulate(map(len, reversed(texts)))):
            more[kind] = more.get(kind, 0) + too_many
        return texts[too_many:]

    return listed


def _latest(rows: QuerySet[M, T]) -> QuerySet[M, T]:
    return rows.order_by("-pk")[:LISTED]


def _listing(build: Callable[..., QuerySet[Any]], latest: Callable[..., list[T]]) -> Listing[T]:
    every = CompiledValues(lambda *arguments: build(*arguments).values_list("pk"))

    def listed(*arguments: Hashable, more: dict[str, int], kind: str) -> list[T]:
        items = latest(*arguments)
        if len(items) == LISTED and (left_out := every.count(*arguments) - LISTED):
            more[kind] = left_out
        return items[::-1]

    return listed


def within_budget(views: list[Noted], more: dict[str, int], kind: str) -> list[Noted]:
    """Everyone stays listed, but those whose notes no longer fit go without them."""
    room = LISTED_CHARACTERS
    for view in views:
        if (length := len(view.description) + len(view.secrets)) <= room:
            room -= length
        else:
            view.description, view.secrets, more[kind] = "", "", more.get(kind, 0) + 1
    return views
