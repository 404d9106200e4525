"""`python -m benchmarks.grower SEED NPCS FACTS ENTRIES` grows a campaign, and prints its slug and two tokens."""

import sys

from doomtable.boot import boot

boot()

from benchmarks.campaigns import grow  # noqa: E402
from campaigns.access.credentials import issue_token  # noqa: E402
from campaigns.roles import Role  # noqa: E402

seed, npcs, facts, entries = map(int, sys.argv[1:])
table = grow("Saga", seed, npcs=npcs, facts=facts, entries=entries)
print(table.campaign.slug, issue_token(table.campaign, Role.GM), table.token)
