"""The full-text engine of the database in use. They match alike, but only SQLite's stemmer trims -logy and -bly."""

from collections.abc import Collection, Sequence
from typing import Protocol

from campaigns.search import postgresql, sqlite
from campaigns.search.criteria import AnyOf, Scope
from campaigns.storage.vendor import ON_SQLITE


class Engine(Protocol):
    INSTALL: tuple[str, ...]
    UNINSTALL: tuple[str, ...]

    def matching(self, scope: Scope, conditions: Sequence[AnyOf], limit: int) -> list[int]: ...

    def matched_words(self, sought: AnyOf, passage_ids: Collection[int]) -> set[str]: ...


engine: Engine = sqlite if ON_SQLITE else postgresql
