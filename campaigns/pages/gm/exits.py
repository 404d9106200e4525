"""Which prepared place each way out leads to. An exit is only a line of text, such as "The Belfry, up the stair"."""

from collections.abc import Iterator

from campaigns.audiences.listing import LISTED
from campaigns.calls.call import Call
from campaigns.models import Location
from campaigns.storage.ordering import oldest_first
from rules_engine.names import slugify

_MOST_WORDS_IN_A_NAME = 8


def exits_of(call: Call) -> list[tuple[str, Location | None]]:
    here = call.live.place
    phrases = {text: list(_phrases(text)) for text in here.exits[:LISTED]}
    named = Location.objects.filter(campaign=call.campaign, name_slug__in=set[str]().union(*phrases.values()))
    others = named.exclude(pk=here.pk).only("slug", "name", "name_slug")
    places = {place.name_slug: place for place in oldest_first(others)}
    return [(text, next(filter(None, map(places.get, phrases.get(text, []))), None)) for text in here.exits]


def _phrases(text: str) -> Iterator[str]:
    """Every run of its words: the earliest first, and of those the longest."""
    words = slugify(text).split("-")
    for start in range(len(words)):
        for end in range(min(start + _MOST_WORDS_IN_A_NAME, len(words)), start, -1):
            yield "-".join(words[start:end])
