"""One secret of each kind, each with a word of its own."""

from campaigns.calls.commit import commit_edit
from campaigns.models import Location, Npc, Person
from campaigns.tools.results import Result

KEPT_WORDS = ["basilisk", "wormwood", "vengeance", "lurker", "sleeper", "xanadu", "cinnabar", "poisoner", "quicksilver"]
KEPT_WORDS += ["hermit", "changeling", "nightshade"]


def edit(table, change):
    """As the admin does."""

    def handler(call):
        change(call.changes)
        call.secret = True
        return Result(summary="Edited.")

    commit_edit(table.gm.caller, "edit", handler)


def plant_secrets(table, whisperer):
    gm = table.gm
    gm.commits(location_id="Karsh", hidden_changes=["A basilisk nests below.", "Wormwood taints the well."])
    gm.commits(retire_facts=["Wormwood taints the well."], persons=[{"name": "Orlo"}])
    gm.npc_create(name="Ghoul", level=1, motive="Vengeance.")
    gm.npc_create(name="Lurker", level=1, hidden=True)
    gm.npc_create(name="Sleeper", level=1, location_id="Xanadu")
    whisperer.table_post(text="I pocket the quicksilver.", to="gm")
    gm.table_post(text="You smell nightshade.", to=whisperer.status()["party"][-1]["id"])

    def write_notes(changes):
        xanadu = Location.objects.get(slug="xanadu")
        changes.update(xanadu, description="Domes of cinnabar.")
        changes.update(Person.objects.get(slug="orlo"), secrets="A poisoner.")
        changes.update(Npc.objects.get(slug="ghoul"), secrets="A changeling.")
        changes.create(Person(campaign=table.campaign, slug="hermit", name="Hermit", location=xanadu))

    edit(table, write_notes)
