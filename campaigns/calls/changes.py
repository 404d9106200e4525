"""The only way in which a call writes game state, so that the log holds what undoing it would need."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict, TypeVar

from django.apps import apps
from django.db import models

from campaigns.models import Character, Player
from campaigns.storage import rows

M = TypeVar("M", bound=models.Model)

_SEAT, _CHARACTER = Player._meta.label_lower, Character._meta.label_lower


class Change(TypedDict):
    model: str
    pk: int
    did: Literal["create", "update", "delete"]
    before: dict[str, Any]


class Changes:
    """Writes rows and remembers their earlier values. Replaying the records backwards restores the state."""

    def __init__(self) -> None:
        self.records: list[Change] = []

    def create(self, row: M) -> M:
        row.save(force_insert=True)
        self._record(row, "create", {})
        return row

    def update(self, row: models.Model, **values: Any) -> bool:
        """Write the columns that differ, and say whether any did. Give a relation as its `_id` column."""
        changed = {column: value for column, value in values.items() if getattr(row, column) != value}
        if changed:
            self._record(row, "update", {column: getattr(row, column) for column in changed})
            for column, value in changed.items():
                setattr(row, column, value)
            if "name" in changed:  # Saving keeps the key by which a name is found.
                row.save(update_fields=changed)
            else:
                rows.update(row, *changed)
        return bool(changed)

    def delete(self, row: models.Model) -> None:
        """Delete a row, and with it whatever depends on it."""
        for relation in row._meta.related_objects:
            for dependant in relation.field.model._default_manager.filter(**{relation.field.name: row}):
                if relation.on_delete is models.CASCADE:
                    self.delete(dependant)
                elif relation.on_delete is models.SET_NULL:
                    self.update(dependant, **{relation.field.attname: None})
        self._record(row, "delete", {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields})
        row.delete()

    @property
    def touch_the_game(self) -> bool:
        return any(record["model"] != _SEAT for record in self.records)

    def take_back(self, records: Sequence[Change]) -> None:
        """Restore what an earlier call changed. Every later change must have been taken back already."""
        for record in reversed(records):
            if record["model"] == _SEAT:
                self._reseat(record, records)
                continue
            model = apps.get_model(record["model"])
            fields = {field.attname: field for field in model._meta.concrete_fields}
            before = {column: fields[column].to_python(value) for column, value in record["before"].items()}
            if record["did"] == "delete":
                self.create(model(**before))
            elif record["did"] == "update":
                self.update(model._default_manager.get(pk=record["pk"]), **before)
            else:
                self.delete(model._default_manager.get(pk=record["pk"]))

    def _reseat(self, record: Change, records: Sequence[Change]) -> None:
        """Seats change outside the log, so one gets its character back only if both are as the call left them."""
        made = [each["pk"] for each in records if (each["model"], each["did"]) == (_CHARACTER, "create")]
        seat, earlier = Player.objects.filter(pk=record["pk"]).first(), record["before"].get("character_id")
        as_left = seat and (seat.character_id in made if made else seat.character_id is None)
        if seat and as_left and earlier and Character.objects.filter(pk=earlier, player=None).exists():
            self.update(seat, character_id=earlier)

    def _record(self, row: models.Model, did: Literal["create", "update", "delete"], before: dict[str, Any]) -> None:
        self.records.append(Change(model=row._meta.label_lower, pk=row.pk, did=did, before=before))
