"""Slows down whoever guesses at a password, a link or a token. docs/limits.md lists these limits."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address

from campaigns.access.callers import Caller, caller_from_token
from campaigns.limits.allowances import Rate
from campaigns.refusals import Unauthenticated

_WINDOW = 10 * 60

PASSWORDS_BY_ADDRESS = Rate("wrong passwords from one address in ten minutes", 10, _WINDOW)
PASSWORDS_BY_ACCOUNT = Rate("wrong passwords for one account in ten minutes", 30, _WINDOW)
LINKS = Rate("wrong links from one address in ten minutes", 60, _WINDOW)
TOKENS = Rate("wrong tokens from one address in ten minutes", 200, _WINDOW)

logger = logging.getLogger(__name__)


@dataclass
class Attempt:
    right: bool = False


@contextmanager
def attempt(what: str, address: str, *counts: tuple[Rate, str]) -> Iterator[Attempt]:
    """Counts before the guess is checked, so that many sent at once cannot all slip under the limit."""
    for rate, who in counts:
        rate.spend(who)
    tried = Attempt()
    try:
        yield tried
    except Exception:
        # A database that is down says nothing about the guess, and must not keep people out once it is back.
        tried.right = True
        raise
    finally:
        if tried.right:
            for rate, who in counts:
                rate.refund(who)
        else:
            _log_refusal(what, address)


def admit_token(authorization: str, slug: str | None, address: str) -> Caller:
    """A good token always works, so a program that retries a revoked one cannot stop the others on its machine."""
    try:
        return caller_from_token(authorization, slug)
    except Unauthenticated:
        if authorization:
            TOKENS.spend(network_of(address))
            _log_refusal("token", address)
        raise


def network_of(address: str) -> str:
    """One IPv6 customer has a whole /64 to guess from."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


def _log_refusal(what: str, address: str) -> None:
    # Not the name that was typed, which is sometimes the password.
    logger.warning("Refused a %s from %s", what, network_of(address))
