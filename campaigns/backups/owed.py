"""A close is owed a backup from its own transaction until one is made, so a crash or a failure cannot hide it."""

from datetime import timedelta
from typing import Any

from django.db import connection
from django.utils import timezone

from campaigns.models import OwedBackup

OVERDUE = timedelta(minutes=15)


def owe(campaign_id: int, seq: int) -> OwedBackup:
    debt = {"seq": seq, "since": timezone.now()}
    return OwedBackup.objects.update_or_create(campaign_id=campaign_id, defaults=debt)[0]


def outstanding() -> list[OwedBackup]:
    # A backup may be of a database that is not yet upgraded.
    if OwedBackup._meta.db_table not in connection.introspection.table_names():
        return []
    debts = OwedBackup.objects.select_related("campaign").order_by("since")
    return list(debts.only("seq", "campaign__slug", "campaign__session_number"))


def settle(debts: list[OwedBackup]) -> None:
    for debt in debts:
        OwedBackup.objects.filter(pk=debt.pk, seq=debt.seq).delete()


def failure_of(debt: OwedBackup) -> str:
    return debt.failure or ("it has not finished" if timezone.now() - debt.since > OVERDUE else "")


def failed(cause: str) -> str:
    return f"The session is closed and saved, but its backup failed: {cause}. Tell the host."


def with_backup_warning(campaign_id: int, result: dict[str, Any]) -> dict[str, Any]:
    """For a repeated call, whose result was logged before its backup was tried."""
    debt = OwedBackup.objects.filter(campaign_id=campaign_id, seq=result.get("seq", 0)).first()
    if debt and (cause := failure_of(debt)):
        return result | {"warnings": [*result.get("warnings", ()), failed(cause)]}
    return result
