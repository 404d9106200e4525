import json
from functools import partial
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

from rules_engine.calls.encoded import json_text


class OrderedJSONField(models.JSONField):
    """JSON that comes back as it was written. PostgreSQL's jsonb would sort the keys of a fight or a stored result."""

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: BaseDatabaseWrapper, prepared: bool = False) -> str:
        return json_text(value, partial(json.dumps, cls=self.encoder))
