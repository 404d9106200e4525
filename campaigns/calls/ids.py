"""Giving a name an id, and finding a row by either."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, Character, Named, Npc, Person
from campaigns.storage.ordering import oldest_first
from rules_engine.names import name_key, numbered, readable_id, unknown
from rules_engine.refusal import BadArgument

N = TypeVar("N", bound=Named)

SUGGESTIONS_SEARCHED = 200
NAMESAKES_LISTED = 20

# As an argument, this id would be read as one left out.
_RESERVED = {"null"}
_ARTICLES = {"a", "an", "the"}


def free_slug(name: str, *namespaces: QuerySet[Any], fallback: str) -> str:
    """The name's id, or else the first of `id-2`, `id-3`... that no row in any namespace has."""
    base = readable_id(name) or fallback
    start, batch = 1, 8
    while True:
        candidates = [numbered(base, number) for number in range(start, start + batch)]
        taken = _RESERVED | {
            slug for rows in namespaces for slug in rows.filter(slug__in=candidates).values_list("slug", flat=True)
        }
        if free := [slug for slug in candidates if slug not in taken]:
            return free[0]
        start, batch = start + batch, min(batch * 4, 500)


def new_cast_id(campaign: Campaign, name: str, *, unseen: bool = False) -> str:
    """Someone unseen leaves the name's own id free, or a visible namesake's `-2` would give them away."""
    cast = (model.objects.filter(campaign=campaign) for model in (Character, Npc, Person))
    return free_slug(f"npc {readable_id(name)}" if unseen else name, *cast, fallback="someone")


def pick(rows: Iterable[N], reference: str) -> N | None:
    """The row with this id, or else the only one with this name."""
    key, candidates = name_key(reference), list(rows)
    matches = [row for row in candidates if row.slug == key] or [row for row in candidates if row.name_slug == key]
    return _only(matches, reference)


def _only(matches: list[N], reference: str) -> N | None:
    if len(matches) > 1:
        ids = ", ".join(row.slug for row in oldest_first(matches))
        raise BadArgument("ambiguous_name", f"{reference!r} fits more than one.", f"Use an id: {ids}.")
    return matches[0] if matches else None


def look_up(rows: QuerySet[N], reference: str) -> N | None:
    key = name_key(reference)
    if exact := rows.filter(slug=key) or rows.filter(name_slug=key)[:NAMESAKES_LISTED]:
        return pick(exact, reference)
    other = with_or_without_article(key)
    return pick(rows.filter(name_slug=other)[:NAMESAKES_LISTED], other)


def pick_by_short_name(rows: Iterable[N], reference: str) -> N | None:
    """The only one whose name begins with these whole words, as Nim the Quiet's does with Nim."""
    key = name_key(reference)
    return None if key in _ARTICLES else _only([row for row in rows if row.name_slug.startswith(f"{key}-")], reference)


def answers_to(rows: QuerySet[N], reference: str) -> bool:
    """Whether any row has this name, in full or for short."""
    key = name_key(reference)
    return rows.filter(Q(name_slug=key) | Q(name_slug__startswith=f"{key}-")).exists()


def with_or_without_article(key: str) -> str:
    """The Lamp House is also the lamp house."""
    return key.removeprefix("the-") if key.startswith("the-") else f"the-{key}"


def find(rows: QuerySet[N], reference: str, *next_steps: str) -> N:
    """Like `look_up`, but a miss is refused. Only `rows` are suggested, so pass only what the caller may see."""
    if row := look_up(rows, reference):
        return row
    kind = str(rows.model._meta.verbose_name)
    legal = rows.order_by("-pk").values_list("slug", flat=True)[:SUGGESTIONS_SEARCHED]
    raise unknown(
        f"unknown_{kind.lower()}", kind, reference, legal, "Find the id with campaign_status or recall.", *next_steps
    )
