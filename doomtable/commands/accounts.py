from django.contrib.auth.models import User

from campaigns.access.accounts import account_link, account_named, create_account
from campaigns.models import Campaign
from rules_engine.names import unknown


def create(name: str) -> None:
    print(account_link(create_account(name)))


def link(name: str) -> None:
    print(account_link(find_account(name)))


def list_all() -> None:
    for account in User.objects.order_by("pk"):
        slugs = Campaign.objects.filter(owner=account).order_by("pk").values_list("slug", flat=True)
        print(account.username, " ".join(slugs) or "-", sep="\t")


def find_account(name: str) -> User:
    if account := account_named(name):
        return account
    raise unknown("unknown_gm", "GM", name, User.objects.order_by("-pk").values_list("username", flat=True))
