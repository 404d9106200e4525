"""Reads arguments as models and clients bend them, by the tool's schema. What is unclear is refused, not guessed."""

import re
import unicodedata
from collections.abc import Callable, Collection
from typing import Any

from pydantic_core import from_json

from rules_engine.calls.schema import Schema
from rules_engine.names import choose, name_key, unknown
from rules_engine.refusal import BadArgument, Forbidden

MAX_LIST_LENGTH = 200
MAX_WHOLE_NUMBER = 10**15

_RETRY = "Correct it and call again."
_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,100}")
_JSON_LIST = re.compile(r"\[\s*(?:[\"'{\[\]]|[-\d][\d\s,.-]*\]$)")
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_NEVER_STORABLE = re.compile(r"[\x00\ud800-\udfff]")
_LONGEST_TERM = 100


def storable(text: str) -> str:
    return _UNSTORABLE.sub("?", text)


def invalid(path: str, problem: str) -> BadArgument:
    where = storable(path[:200]) or "The arguments"
    return BadArgument("invalid_argument", f"{where}: {problem}.", _RETRY, argument=path)


def read_loosely(raw: object, schema: Schema, withheld: Collection[str]) -> dict[str, Any]:
    """`withheld` names the arguments that exist, but not for this caller."""
    return _object({} if _left_out(raw) else raw, schema, "", withheld)


def _read(value: object, schema: Schema, path: str) -> Any:
    return _READERS[schema["type"]](value, schema, path)


def _as_dict(value: object, path: str) -> dict[str, object]:
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        value = _parse(value, path)
    if value == []:
        value = {}
    if not isinstance(value, dict):
        raise invalid(path, "an object is due")
    require_short(value, path)
    return value


def _object(raw: object, schema: Schema, path: str, withheld: Collection[str] = ()) -> dict[str, Any]:
    value = _as_dict(raw, path)
    if "properties" not in schema:
        return _by_id(value, schema["additionalProperties"], path)

    prefix, required = f"{path}." if path else "", schema.get("required", ())
    fields: dict[str, Any] = {}
    for key, item in value.items():
        name = _spelling(key, [*schema["properties"], *withheld])
        if name is None:
            raise unknown("unknown_argument", "argument", prefix + key, schema["properties"], _RETRY)
        verbatim = isinstance(item, str) and item != "null" and "x-verbatim" in schema["properties"].get(name, ())
        if not verbatim and _left_out(item, required=name in required):
            continue
        if name in withheld:
            raise Forbidden("forbidden_argument", f"Your role may not pass {name}.", f"Leave {name} out.")
        if name in fields:
            raise invalid(prefix + name, "it is given twice")
        fields[name] = _read(item, schema["properties"][name], prefix + name)
    if missing := [prefix + name for name in required if name not in fields]:
        cause = f"Required, but missing or blank: {', '.join(missing)}."
        raise BadArgument("missing_argument", cause, _RETRY, argument=missing[0])
    return fields


def _by_id(value: dict[str, object], each: Schema, path: str) -> dict[str, Any]:
    references = [_text(key, {}, path) for key in value]
    if len(set(map(name_key, references))) < len(references):
        raise invalid(path, "an id is given twice")
    return {key: _read(item, each, f"{path}.{key}") for key, item in zip(references, value.values(), strict=True)}


def _list(value: object, schema: Schema, path: str) -> list[Any]:
    if isinstance(value, str) and _JSON_LIST.match(value.strip()):
        value = _parse(value, path)
    items = value if isinstance(value, list) else [value]
    require_short(items, path)
    return [_read(item, schema["items"], f"{path}.{index}") for index, item in enumerate(items)]


def _text(value: object, schema: Schema, path: str) -> str:
    if "x-numbers" in schema:
        value = _joined(value, path)
    if type(value) is int and value.bit_length() <= 64:
        value = str(value)
    if not isinstance(value, str):
        raise invalid(path, "text is due")
    if (_NEVER_STORABLE if "x-verbatim" in schema else _UNSTORABLE).search(value):
        raise invalid(path, "it holds a control character or half of a surrogate pair")
    if "x-verbatim" in schema:
        return value
    text = unicodedata.normalize("NFC", value).replace("\r\n", "\n").strip()
    if "enum" not in schema:
        return text
    if term := _spelling(text, schema["enum"]):
        return term
    raise unknown("unknown_value", f"value for {path}:", text, schema["enum"], _RETRY)


def _joined(value: object, path: str) -> object:
    if isinstance(value, str) and value.lstrip().startswith("["):
        value = _parse(value, path)
    return ",".join(_text(item, {}, path) for item in value) if isinstance(value, list) else value


def _whole_number(value: object, schema: Schema, path: str) -> int:
    if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value.strip()):
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int:
        raise invalid(path, "a whole number is due")
    if abs(value) > MAX_WHOLE_NUMBER:
        raise invalid(path, f"it must be within {MAX_WHOLE_NUMBER:,} of zero")
    return value


def _flag(value: object, schema: Schema, path: str) -> bool:
    if isinstance(value, str):
        value = {"true": True, "false": False}.get(value.strip().lower())
    if not isinstance(value, bool):
        raise invalid(path, "true or false is due")
    return value


_READERS: dict[str, Callable[[object, Schema, str], Any]] = {
    "object": _object,
    "array": _list,
    "string": _text,
    "integer": _whole_number,
    "boolean": _flag,
}


def _left_out(value: object, *, required: bool = False) -> bool:
    """Where a value is required, "Null" is somebody's name."""
    if isinstance(value, str):
        return (value if required else value.lower()).strip() in ("", "null")
    return value is None


def _spelling(given: str, legal: Collection[str]) -> str | None:
    return choose(given, legal) if len(given) <= _LONGEST_TERM else None


def _parse(text: str, path: str) -> object:
    try:
        return from_json(text)
    except (ValueError, TypeError) as error:
        raise invalid(path, f"it looks like JSON but is not ({error})") from None


def require_short(items: Collection[object], path: str) -> None:
    if len(items) > MAX_LIST_LENGTH:
        raise invalid(path, f"at most {MAX_LIST_LENGTH} items are allowed")
