from django.http import QueryDict

from rules_engine.refusal import BadArgument


def read_count(query: QueryDict, name: str, *, default: int) -> int:
    text = query.get(name) or str(default)
    if not text.isdecimal() or len(text) > 18:
        raise BadArgument("invalid_argument", f"{name}: a whole number from 0 up is due.", "Correct the URL.")
    return int(text)
