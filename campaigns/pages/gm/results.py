"""A tool's result as labelled rows, for a person to read."""

from dataclasses import dataclass, field
from typing import Any

from campaigns.pages.gm.fields import label_for

_SHOWN_APART = {"ok", "seq", "summary", "warnings", "next_step", "terms"}


@dataclass(frozen=True)
class Row:
    label: str
    lines: list[str] = field(default_factory=list)
    tables: list[list["Row"]] = field(default_factory=list)


def rows_of(result: dict[str, Any]) -> list[Row]:
    return _rows({name: value for name, value in result.items() if name not in _SHOWN_APART})


def _rows(fields: dict[str, Any]) -> list[Row]:
    return [_row(label_for(name), value) for name, value in fields.items() if value not in (None, "", [], {})]


def _row(label: str, value: Any) -> Row:
    items = value if isinstance(value, list) else [value]
    if all(isinstance(item, dict) for item in items):
        return Row(label, tables=[_rows(item) for item in items])
    lines = [_text(item) for item in items]
    return Row(label, lines if any(line.endswith(".") for line in lines) else [", ".join(lines)])


def _text(value: Any) -> str:
    return ("Yes" if value else "No") if isinstance(value, bool) else str(value)
