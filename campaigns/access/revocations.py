"""Keeps a record of each way in that is closed, and closes again those that a restore has brought back."""

from typing import Any

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, pre_save
from django.utils import timezone

from campaigns.access.credentials import digest, remember_replaced, remember_revoked
from campaigns.models import Campaign, Player, Revocation, SignInLink, Token

Kind = Revocation.Kind


def watch() -> None:
    """By signal, since it is Django's own code that ends a session or sets a password."""
    post_delete.connect(_session_ended, Session)
    pre_save.connect(_account_saved, User)
    post_delete.connect(_link_used, SignInLink)
    post_delete.connect(_seat_removed, Player)


def enforce() -> None:
    revoked = dict(Revocation.objects.values_list("digest", "successor"))
    digests = Revocation.objects.values("digest")
    Token.objects.filter(digest__in=digests, revoked_at=None).update(revoked_at=timezone.now())
    SignInLink.objects.filter(digest__in=digests).delete()
    for holders, column in ((Player.objects, "key"), (Session.objects, "session_key")):
        for holder in holders.all():
            if digest(getattr(holder, column)) in revoked:
                holder.delete()
    for rows, column in ((Campaign.with_arriving, "invite_code"), (User.objects, "password")):
        for pk, secret in list(rows.values_list("pk", column)):
            if successor := revoked.get(digest(secret)):
                rows.filter(pk=pk).update(**{column: successor})
    # An account's link is stored nowhere, and is good until this changes.
    User.objects.update(last_login=timezone.now())


def _session_ended(instance: Session, **signal: Any) -> None:
    if instance.expire_date > timezone.now():
        remember_revoked(Kind.SESSION, digest(instance.session_key))


def _account_saved(instance: User, update_fields: frozenset[str] | None, **signal: Any) -> None:
    if instance.pk and (update_fields is None or "password" in update_fields):
        for stored in User.objects.filter(pk=instance.pk).exclude(password=instance.password):
            remember_replaced(Kind.PASSWORD, stored.password, instance.password)


def _link_used(instance: SignInLink, origin: object, **signal: Any) -> None:
    if not isinstance(origin, Campaign):
        remember_revoked(Kind.LINK, instance.digest)


def _seat_removed(instance: Player, origin: object, **signal: Any) -> None:
    """Not when it goes with its campaign: restoring is how that is got back, players and all."""
    if origin is instance:
        remember_revoked(Kind.SEAT, digest(instance.key))
