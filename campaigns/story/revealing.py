"""A fact that the party learns reveals the sentences that it quotes from any secret."""

from django.db.models import Model

from campaigns.calls.call import Call
from campaigns.models import Fact, Npc, Person
from campaigns.search import fingerprints
from campaigns.search.wording import Secret, Sentence, Wording
from campaigns.story import phrases
from campaigns.story.readings import Readings

# What a retelling changes when it puts a name for a pronoun.
_SLIGHT_WORDS = frozenset(Wording.of("a an the that he she it they him her them his its their").words)


def sentences_told(secret: Secret, text: str) -> list[Sentence]:
    """Those that the text gives in full. Half a sentence leaves the other half a secret."""
    readings = Readings(text)
    quotes = [
        (start, start + len(telltale)) for start, telltale in secret.telltales() if telltale in readings.stretches
    ]
    if not quotes:
        return []
    return [
        each
        for each in secret.sentences
        if any(each.start < end and start < each.end for start, end in quotes)
        and any(_gives_in_full(reading, each.wording) for reading in readings.distinct)
    ]


def _gives_in_full(text: Wording, sentence: Wording) -> bool:
    return sentence.letters in text.letters or _SLIGHT_WORDS.union(text.words).issuperset(sentence.words)


def reveal_quoted(call: Call, text: str) -> bool:
    """Strike what the text tells from hidden facts and people's secrets, and say whether there was any."""
    found = list(fingerprints.secrets_with(call.campaign.pk, Readings(text).stretches | Secret(text).wholes))
    struck = [_strike(call, row, secret, told) for row, secret in found if (told := sentences_told(secret, text))]
    return any(struck)


def _strike(call: Call, row: Model, secret: Secret, told: list[Sentence]) -> bool:
    rest = _without(secret, told)
    if isinstance(row, Fact):
        for copy in phrases.standing(call, Fact, row.text).filter(kind=Fact.Kind.HIDDEN).order_by("pk"):
            if rest:
                call.changes.update(copy, text=rest, key=Fact.key_for(rest))
            else:
                call.changes.delete(copy)
    elif isinstance(row, Person | Npc) and row.secrets == secret.text:
        call.changes.update(call.live.npc_rows.get(row.slug, row) if isinstance(row, Npc) else row, secrets=rest)
    else:
        # An NPC still acts on its motive, and the ledger keeps its stakes.
        return False
    call.game.warn(f"No longer secret: {' '.join(each.text for each in told)}")
    return True


def _without(secret: Secret, told: list[Sentence]) -> str:
    kept, ahead = "", secret.text
    for each in secret.sentences:
        before, sentence, ahead = ahead.partition(each.text)
        if each in told:
            kept, ahead = kept + before, ahead.lstrip(" ")
        else:
            kept += before + sentence
    paragraphs = (each.strip() for each in (kept + ahead).split("\n\n"))
    # A label such as "Motive:" goes with what it introduced.
    return "\n\n".join(each for each in paragraphs if Wording.of(each).letters and each != "Motive:")
