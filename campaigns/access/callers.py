"""Who is calling: from a bearer token or a browser's session."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser, User
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.access.credentials import digest
from campaigns.limits.allowances import counted
from campaigns.models import Campaign, Player, Token
from campaigns.refusals import NotFound, Unauthenticated
from campaigns.roles import Role
from campaigns.storage.compiled import compiled

_SEATS = "seats"

Visitor = AbstractBaseUser | AnonymousUser


@dataclass(frozen=True, slots=True)
class Caller:
    campaign_id: int
    role: Role
    token_id: int | None = None
    player_id: int | None = None
    user_id: int | None = None
    # What a browser was let in with. Once either has changed, whatever it holds open is closed.
    session_key: str | None = field(default=None, repr=False)
    password_hash: str | None = field(default=None, repr=False)

    @property
    def identity(self) -> str:
        """Names the caller in the log, and owns their idempotency keys."""
        held = {"token": self.token_id, "player": self.player_id, "user": self.user_id}
        return next((f"{kind}:{pk}" for kind, pk in held.items() if pk), "server")

    def as_onlooker(self) -> "Caller":
        """A referee as a player with no seat. A player stays as they are, so that losing the seat still bars them."""
        return replace(self, role=Role.PLAYER)


def caller_from_token(authorization: str, slug: str | None = None) -> Caller:
    """The holder of the token in an Authorization header. With a `slug`, it must be that campaign's token."""
    scheme, _, secret = authorization.strip().partition(" ")
    if scheme.lower() == "bearer":
        for token in _standing_tokens(with_digest=digest(secret.strip())):
            if slug not in (None, vars(token)["slug"]):
                raise _no_such_campaign()
            return counted(Caller(token.campaign_id, Role(token.role), token_id=token.pk, player_id=token.player_id))
    raise Unauthenticated


@compiled
def _standing_tokens(*, with_digest: str) -> QuerySet[Token]:
    tokens = Token.objects.filter(digest=with_digest, revoked_at=None).only("role", "player", "campaign")
    return tokens.annotate(slug=F("campaign__slug"))


def caller_from_session(user: Visitor, session: SessionBase, slug: str) -> Caller:
    if not user.is_authenticated and not session.get(_SEATS):
        raise Unauthenticated
    if isinstance(user, AbstractBaseUser) and (owned := Campaign.objects.filter(slug=slug, owner_id=user.pk).first()):
        return counted(
            Caller(owned.pk, Role.GM, user_id=user.pk, session_key=session.session_key, password_hash=user.password)
        )
    if player := seats_in(session).filter(campaign__slug=slug).first():
        return counted(Caller(player.campaign_id, Role.PLAYER, player_id=player.pk, session_key=session.session_key))
    raise _no_such_campaign()


def address_in(scope: Mapping[str, Any]) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


def seats_in(session: SessionBase) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=session.get(_SEATS, {}).values())


@contextmanager
def keeping_seats(session: SessionBase) -> Iterator[None]:
    """Django empties a session on signing out, and on signing in as someone else. Its seats are no account's."""
    seats = session.get(_SEATS)
    yield
    if seats and _SEATS not in session:
        session[_SEATS] = seats


def take_seat(session: SessionBase, player: Player) -> None:
    """A seat lives in the session and not in an account, so a link to one table can never open another."""
    session.cycle_key()
    session[_SEATS] = session.get(_SEATS, {}) | {str(player.campaign_id): player.pk}


def leave_seat(session: SessionBase, campaign_id: int) -> None:
    session.cycle_key()
    session[_SEATS] = {key: seat for key, seat in session.get(_SEATS, {}).items() if key != str(campaign_id)}


def no_longer_admitted(callers: Collection[Caller]) -> set[Caller]:
    """Those who, since they were let in, have lost their token, seat or campaign, or have been signed out."""
    by_token = {caller: caller.token_id for caller in callers if caller.token_id}
    by_seat = {caller: caller.player_id for caller in callers if caller.player_id and not caller.token_id}
    by_account = {caller: caller.campaign_id for caller in callers if caller.user_id}
    by_session = {caller: caller.session_key for caller in callers if caller.session_key}
    by_password = {caller: caller.password_hash for caller in callers if caller.password_hash}
    barred: set[Caller] = set()
    for held, rows, column, valid in (
        (by_token, Token.objects, "pk", {"revoked_at": None}),
        (by_seat, Player.objects, "pk", {}),
        (by_account, Campaign.objects, "pk", {}),
        (by_session, Session.objects, "pk", {"expire_date__gt": timezone.now()}),
        (by_password, User.objects, "password", {"is_active": True}),
    ):
        if held:
            standing = set(rows.filter(**valid, **{f"{column}__in": held.values()}).values_list(column, flat=True))
            barred.update(caller for caller, value in held.items() if value not in standing)
    return barred


def _no_such_campaign() -> NotFound:
    # The same whether or not the campaign exists, so that a stranger learns nothing.
    return NotFound(
        "unknown_campaign", "You have no campaign at this address.", "Check the campaign's slug in the URL."
    )
