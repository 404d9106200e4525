"""Results with a field so long that building it as objects, only to write it out again, would hold up other calls."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json


@dataclass(frozen=True, slots=True)
class Encoded:
    """The value of one of a result's own fields, already as JSON."""

    text: str


def encoded_in(result: object) -> dict[str, Encoded]:
    fields = result if isinstance(result, dict) else {}
    return {name: value for name, value in fields.items() if isinstance(value, Encoded)}


def json_text(result: Any, dump: Callable[[Any], str] = lambda value: to_json(value).decode()) -> str:
    """As `dump` would write it, with any encoded fields at the end."""
    if not (encoded := encoded_in(result)):
        return dump(result)
    plain = dump({name: value for name, value in result.items() if name not in encoded})[1:-1]
    members = [plain, *(f"{json.dumps(name)}:{value.text}" for name, value in encoded.items())]
    return f"{{{','.join(filter(None, members))}}}"
