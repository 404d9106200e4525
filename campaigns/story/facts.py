from collections import Counter
from collections.abc import Iterable, Sequence

from campaigns.calls.call import Call
from campaigns.models import Fact
from campaigns.search import fingerprints
from campaigns.search.wording import Wording
from campaigns.storage.ordering import oldest_first
from campaigns.story import phrases
from campaigns.story.revealing import reveal_quoted
from rules_engine.refusal import BadArgument


def record(call: Call, *, visible: Sequence[str], party: Sequence[str], hidden: Sequence[str]) -> Counter[str]:
    """Add facts to the current place, and count what that did."""
    if both := {Fact.key_for(text) for text in (*visible, *party)} & {Fact.key_for(text) for text in hidden}:
        clash = next(text for text in hidden if Fact.key_for(text) in both)
        raise BadArgument("conflicting_arguments", f"{clash!r} is given as both known and hidden.", "Choose one.")
    kinds = ((Fact.Kind.VISIBLE, visible), (Fact.Kind.PARTY_SECRET, party), (Fact.Kind.HIDDEN, hidden))
    return Counter(_record(call, text, kind) for kind, texts in kinds for text in texts)


def _record(call: Call, text: str, kind: Fact.Kind) -> str:
    here = call.live.place
    same = list(phrases.standing(call, Fact, text))
    if kind is not Fact.Kind.HIDDEN and (secrets := _hidden_among(same) or _hidden_as(call, text)):
        revealed, *copies = sorted(secrets, key=lambda fact: fact.location_id != here.pk)
        call.changes.update(revealed, kind=kind, location_id=here.pk)
        for copy in copies:
            call.changes.update(copy, current=False)
        return "facts_revealed"
    if kind is Fact.Kind.HIDDEN and any(fact.kind != kind for fact in same):
        call.game.warn(f"The party already knows {text!r}, so it was not hidden.")
        return "facts_already_known"
    revealing = kind is not Fact.Kind.HIDDEN and reveal_quoted(call, text)
    if any(fact.kind == kind and (kind is Fact.Kind.PARTY_SECRET or fact.location_id == here.pk) for fact in same):
        return "facts_already_known"
    if kind is not Fact.Kind.HIDDEN and not revealing:
        for secret in phrases.resembling(call, Fact, text, likeness=0.75, kind=Fact.Kind.HIDDEN):
            call.game.warn(f"This is still hidden, and only its exact words reveal it: {secret}")
    phrases.add(call, Fact, text, kind=kind, location=here)
    return "facts_revealed" if revealing else "facts_added"


def _hidden_among(facts: Iterable[Fact]) -> list[Fact]:
    return oldest_first(fact for fact in facts if fact.kind == Fact.Kind.HIDDEN)


def _hidden_as(call: Call, text: str) -> list[Fact]:
    """The hidden facts that differ from this text only in punctuation, spacing or emphasis."""
    letters = Wording.of(text).letters
    alike = fingerprints.secrets_with(call.campaign.pk, [letters])
    fact = next((row for row, secret in alike if isinstance(row, Fact) and secret.letters == letters), None)
    return _hidden_among(phrases.standing(call, Fact, fact.text)) if fact else []


def retire(call: Call, texts: Sequence[str]) -> int:
    """A retired fact stays on record but no longer holds. Of several that read alike, this place's goes first."""
    for text in texts:
        same = phrases.quoted(call, Fact, text).order_by("-pk")
        fact = min(same, key=lambda fact: fact.location_id != call.live.place.pk, default=None)
        if fact is None:
            raise phrases.misquoted(call, Fact, "fact", text)
        call.changes.update(fact, current=False)
        if fact.kind != Fact.Kind.HIDDEN:
            call.game.tell(f"No longer so: {fact.text}")
    return len(texts)
