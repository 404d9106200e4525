"""Any number of row changes in one campaign, as one log entry."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model
from django.utils import timezone
from django.utils.text import Truncator

from campaigns import models
from campaigns.access.callers import Caller
from campaigns.calls import ids
from campaigns.calls.call import Call
from campaigns.calls.commit import commit_edit
from campaigns.editing.checks import obstacle_to_deleting, problems
from campaigns.editing.noticing import as_players_see
from campaigns.models.story import Phrase
from campaigns.roles import Role
from campaigns.tools.results import Result
from rules_engine.black_sword.combat.turns import settle
from rules_engine.refusal import Refusal

DEEDS_LISTED = 3


@dataclass
class Edit:
    """Gather the changes, then `commit` them: all are made, or a `Refusal` is raised and none is."""

    campaign: models.Campaign
    additions: list[Model] = field(default_factory=list)
    updates: list[tuple[Model, dict[str, Any]]] = field(default_factory=list)
    deletions: list[Model] = field(default_factory=list)

    def commit(self) -> None:
        if self.additions or self.updates or self.deletions:
            owner = Caller(self.campaign.pk, Role.GM, user_id=self.campaign.owner_id)
            commit_edit(owner, "edit", self._write)

    def _write(self, call: Call) -> Result:
        writer = _Writer(call)
        for row in self.deletions:
            writer.delete(_stored(row))
        for row, values in self.updates:
            writer.update(_stored(row), values)
        for row in self.additions:
            writer.add(row)
        call.secret, call.logged = True, bool(writer.deeds)
        call.reload()
        settle(call.game)
        listed, rest = writer.deeds[:DEEDS_LISTED], writer.deeds[DEEDS_LISTED:]
        return Result(summary=f"The GM {'; '.join(listed)}{f'; and {len(rest)} more' * bool(rest)}.")


class _Writer:
    def __init__(self, call: Call) -> None:
        self.call = call
        self.here = call.live.place.pk
        self.deeds: list[str] = []

    def add(self, row: Model) -> None:
        self._derive_columns(row)
        _require_sound(row)
        self.call.changes.create(row)
        self.call.noticeable |= as_players_see(row, self.here) is not None
        self.deeds.append(f"adds {_named(row)}")

    def update(self, row: Model, values: dict[str, Any]) -> None:
        differing = [column for column, value in values.items() if getattr(row, column) != value]
        if not differing:
            return
        if isinstance(row, Phrase) and "text" in differing:
            values = values | {"key": row.key_for(values["text"])}
        with self._watching(row):
            self.call.changes.update(row, **values)
        _require_sound(row)
        labels = (str(each.verbose_name) for each in row._meta.fields if each.attname in differing)
        self.deeds.append(f"edits {_named(row)} ({', '.join(labels)})")

    def delete(self, row: Model) -> None:
        if obstacle := obstacle_to_deleting(row):
            raise Refusal("cannot_delete", obstacle)
        lost: list[Model] = [row]
        if isinstance(row, models.Location):
            lost += [*row.fact_set.all(), *row.npc_set.all(), *row.person_set.all()]
        self.call.noticeable |= any(as_players_see(each, self.here) for each in lost)
        self.deeds.append(f"deletes {_named(row)}")
        self.call.changes.delete(row)

    @contextmanager
    def _watching(self, row: Model) -> Iterator[None]:
        before = as_players_see(row, self.here)
        yield
        self.call.noticeable |= as_players_see(row, self.here) != before

    def _derive_columns(self, row: Model) -> None:
        campaign = self.call.campaign
        match row:
            case models.Character():
                row.slug = ids.new_cast_id(campaign, row.name)
            case models.Npc() | models.Person():
                row.slug = ids.new_cast_id(campaign, row.name, unseen=as_players_see(row, self.here) is None)
            case models.Clock() | models.Location():
                fallback = str(row._meta.verbose_name)
                row.slug = ids.free_slug(row.name, type(row).objects.filter(campaign=campaign), fallback=fallback)
            case Phrase():
                row.key, row.session_number = row.key_for(row.text), campaign.session_number
            case models.GameSession():
                earlier = models.GameSession.objects.filter(campaign=campaign, number__lt=row.number)
                previous = earlier.order_by("number").last()
                row.closed_at, row.closing_seq = timezone.now(), previous.closing_seq if previous else 0


def _stored(row: Model) -> Model:
    """A form has already put its values on its instance, and the log needs those that they replace."""
    return type(row)._default_manager.get(pk=row.pk)


def _require_sound(row: Model) -> None:
    """A form checks its row alone. This also catches a bulk action, and two rows of one save that clash."""
    for _, problem in problems(row):
        raise Refusal("unsound_edit", f"{row}: {problem}")


def _named(row: Model) -> str:
    return f"the {row._meta.verbose_name} “{Truncator(str(row)).chars(60)}”"
