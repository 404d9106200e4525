"""Reading an export's rows, each checked against its model so that both databases take or refuse the same."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, Literal, NotRequired

from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from pydantic import AfterValidator, ConfigDict, Field, StrictBool, TypeAdapter, ValidationError, with_config
from pydantic_core import from_json, to_json
from typing_extensions import TypedDict

from campaigns.archive.container import BadExport, Container
from campaigns.archive.format import GONE, LOG, TABLES, Row, Table
from campaigns.models import Location, Player
from rules_engine.dice.throw import Throw

_BATCH_BYTES = 2**20
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
_Count = Annotated[int, Field(strict=True, ge=0, le=2**53)]


class _Answered(TypedDict):
    upto: _Count
    gaps: list[_Count]


@with_config(ConfigDict(extra="forbid"))
class _Change(TypedDict):
    model: str
    did: Literal["create", "update", "delete"]
    before: dict[str, Any]


@with_config(ConfigDict(extra="allow"))
class _Note(TypedDict):
    folder: str
    path: str
    name: str
    description: str
    secrets: list[str]
    location_id: NotRequired[_Count]


# The rules' own state is not listed: `soundness` has the rules load it.
_JSON_SHAPES: dict[str, Any] = {
    **dict.fromkeys(("exits", "tags", "refs", "prose", "facts", "effects"), list[str]),
    **dict.fromkeys(("arguments", "result"), dict[str, Any]),
    "throws": list[Throw],
    "answered": _Answered,
    "changes": list[_Change],
    "imported": _Note | Annotated[dict[str, Any], Field(max_length=0)],
}


def checked_rows(container: Container, table: Table) -> Iterator[Row]:
    shape, counts = _shape(table), {each.model: container.manifest.files[each.file].rows for each in TABLES}
    for number, line in enumerate(container.lines(table.file), 1):
        try:
            row = _parse(line)
            shape.validate_python(row)
            _check_numbers(table, row, number, counts)
        except ValueError as error:
            where = f"line {number} of {table.file}"
            raise BadExport("invalid_export", f"{where} is damaged or has been altered ({cause_of(error)})") from None
        yield row


def row_batches(container: Container, table: Table, most: int) -> Iterator[Iterator[Row]]:
    """The rows again, once they have been checked. The member's digest shows that they are still the same."""
    batch: list[bytes] = []
    held = 0
    for line in container.lines(table.file):
        batch.append(line)
        held += len(line)
        if len(batch) == most or held > _BATCH_BYTES:
            yield map(from_json, batch)
            batch, held = [], 0
    if batch:
        yield map(from_json, batch)


def cause_of(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        text = ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))
    else:
        text = f"{error} is unknown" if isinstance(error, KeyError) else str(error)
    return "".join(char if char.isprintable() else " " for char in text[:200])


def _parse(line: bytes) -> Row:
    if b"\\u0000" in line and _NUL.search(line):
        raise ValueError("it holds a NUL character")
    row: Row = from_json(line, allow_inf_nan=False)
    # 1e999 is JSON, and is read as infinity. Looking first is several times as quick as the standard encoder.
    if b"Infinity" in to_json(row, inf_nan_mode="constants"):
        json.dumps(row, allow_nan=False)
    return row


def _check_numbers(table: Table, row: Row, number: int, counts: dict[type[models.Model], int]) -> None:
    if row["id"] != number or (table is LOG and row["seq"] != number):
        raise ValueError("it is out of sequence")
    referring = [(name, row[name], model) for name, model in table.references.items()]
    if table is LOG:
        referring.append(("caller", row["caller"], Player))
    for name, value, model in referring:
        if value is not None and (value > counts[model] or (value == GONE and table is not LOG)):
            raise ValueError(f"{name} refers to a row that is not in this export")
    if row.get("imported", {}).get("location_id", GONE) > counts[Location]:
        raise ValueError("imported refers to a row that is not in this export")


@cache
def _shape(table: Table) -> TypeAdapter[Any]:
    columns = {name: _type_of(field) | None if field.null else _type_of(field) for name, field in table.fields.items()}
    if table is LOG:
        # A pause has no role, and only a seat is named as a caller.
        columns |= {"role": columns["role"] | Literal[""], "caller": _Count | None}
    shape = TypedDict("shape", {"id": _Count} | columns)  # type: ignore[misc]
    return TypeAdapter(with_config(ConfigDict(extra="forbid"))(shape))


def _type_of(field: "models.Field[Any, Any]") -> Any:
    match field:
        case models.ForeignKey():
            return _Count
        case models.JSONField():
            return _JSON_SHAPES.get(field.name, dict[str, Any] | list[Any])
        case models.BooleanField():
            return StrictBool
        case models.DateTimeField():
            return Annotated[str, AfterValidator(_check_time)]
        case models.IntegerField():
            least, most = BaseDatabaseOperations.integer_field_ranges[field.get_internal_type()]
            return Annotated[int, Field(strict=True, ge=least, le=min(most, 2**53))]
        case models.CharField() if field.choices:
            return Literal[tuple(str(value) for value, _ in field.flatchoices)]
        case models.CharField() if field.name == "slug":
            return Annotated[str, Field(max_length=field.max_length, pattern=r"^[^/.\s]+$")]
        case models.CharField() | models.TextField():
            return Annotated[str, Field(max_length=field.max_length)]
    raise TypeError(f"An export cannot hold {field!r}.")


def _check_time(text: str) -> str:
    time = datetime.fromisoformat(text)
    if time.tzinfo != UTC or time.isoformat() != text:
        raise ValueError("a time is written as 2030-01-31T19:30:00+00:00, in UTC")
    return text
