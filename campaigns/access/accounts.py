"""GMs' accounts, and the links that sign them in before they have a campaign or a password."""

from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import ValidationError
from django.utils import timezone

from campaigns.access.credentials import link_to
from campaigns.storage.database import writing
from rules_engine.refusal import BadArgument


class _LinkTokens(PasswordResetTokenGenerator):
    """A token lapses with time, or as soon as its account signs in."""

    key_salt = "campaigns.accounts"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        # Django drops the microseconds, which would let a link work twice within a second of the last sign-in.
        return f"{super()._make_hash_value(user, timestamp)}{user.last_login}"


_tokens = _LinkTokens()


def create_account(name: str) -> User:
    account = User(username=User.normalize_username(name.strip()), is_staff=True)
    account.set_unusable_password()
    try:
        account.clean_fields()
    except ValidationError:
        raise BadArgument("invalid_name", "A GM's name is 1 to 150 letters, digits or any of @.+-_") from None
    with writing():
        if account_named(account.username):
            raise BadArgument("name_taken", f"There is already a GM called {account.username}.")
        account.save()
    return account


def account_named(name: str) -> User | None:
    """In any case. SQLite's `iexact` would match only ASCII letters so."""
    wanted = User.normalize_username(name.strip()).casefold()
    return next((account for account in User.objects.order_by("pk") if account.username.casefold() == wanted), None)


def account_link(account: User) -> str:
    return link_to("sign-in", account.pk, _tokens.make_token(account))


def account_for_link(account_id: int, token: str) -> User | None:
    account = User.objects.filter(pk=account_id, is_active=True).first()
    return account if _tokens.check_token(account, token) else None


def use_link(account: User) -> bool:
    """Of two requests that race, only one is told that it has used the link."""
    return bool(User.objects.filter(pk=account.pk, last_login=account.last_login).update(last_login=timezone.now()))
