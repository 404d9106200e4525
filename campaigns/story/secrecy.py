"""A narrator may tell a secret only by revealing it."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from functools import cache, partial
from itertools import groupby

from django.db.models import Model
from django.utils.text import Truncator

from campaigns.calls.call import Call
from campaigns.models import Fact, Named
from campaigns.roles import MACHINES
from campaigns.search import fingerprints
from campaigns.search.reader import is_public
from campaigns.search.wording import Secret, Sentence
from campaigns.story.readings import Readings, stretches_across
from campaigns.story.revealing import sentences_told
from rules_engine.calls.arguments import SECRET, Arguments, Reveals, Unheard
from rules_engine.calls.texts import Text, texts_in
from rules_engine.refusal import BadArgument, Refusal

LONGEST_QUOTED = 600

Spoken = dict[Text, set[str]]
"""Texts that players will read, each with the stretches by which it could quote a secret."""

_TOGETHER = Text("This call's text, read together,", "", None)
_REVEAL_IT = "If the party learns it now, reveal it: quote it in scene_commit's visible_changes."


def require_discretion(call: Call, arguments: Arguments) -> None:
    """Refuse text bound for players that quotes a secret, be it on record or made by this very call."""
    texts = list(texts_in(arguments))
    spoken = _spoken([text for text in texts if not isinstance(text.mark, Unheard)])
    offered = [Secret(text.text) for text in spoken if isinstance(text.mark, Reveals)]
    sought = set[str]().union(*spoken.values(), *(each.wholes for each in offered))
    on_record = list(fingerprints.secrets_with(call.campaign.pk, sought))
    made_now = [text for text in texts if text.mark == SECRET]
    if not (on_record or made_now):
        return
    revealed = [each.letters for each in offered if any(secret.is_told_by(each.letters) for _, secret in on_record)]
    table = _CommonKnowledge(call.campaign.pk, revealed)

    for hidden in made_now:
        for text, quoted in table.leaks(Secret(hidden.text), spoken):
            cause = f"{text.path} would tell players what {hidden.path} hides: {_cut(quoted)}"
            step = f"Reword that, or else leave it out of {_argument_of(hidden)}."
            raise BadArgument("conflicting_arguments", cause, step, argument=_at_fault(text))
    told = [one for _, secret in on_record for each in offered for one in sentences_told(secret, each.text)]
    table = _CommonKnowledge(
        call.campaign.pk, [*(each.letters for each in offered), *(one.wording.letters for one in told)]
    )
    narrated = {text: stretches for text, stretches in spoken.items() if not isinstance(text.mark, Reveals)}
    table.refuse_quotes(on_record, narrated, "If not, reword it so that it gives nothing away.")


def require_harmless_names(call: Call, rows: Sequence[Named]) -> None:
    """A name that was given behind the screen is checked as players come to read it."""
    if rows and call.caller.role in MACHINES:
        names = {
            Text(f"The name of {row.slug}", each, None): Readings(each).stretches
            for row in rows
            for each in (row.name, row.slug)
        }
        on_record = fingerprints.secrets_with(call.campaign.pk, set[str]().union(*names.values()))
        otherwise = "If not, keep it out of sight, and make another with a name that gives nothing away."
        _CommonKnowledge(call.campaign.pk, []).refuse_quotes(on_record, names, otherwise)


def _spoken(texts: Sequence[Text]) -> Spoken:
    readings = {text: Readings(text.text) for text in texts if not isinstance(text.text, Enum)}
    arguments = [[readings[text] for text in group] for _, group in groupby(readings, _argument_of)]
    return {text: each.stretches for text, each in readings.items()} | {_TOGETHER: stretches_across(arguments)}


def _argument_of(text: Text) -> str:
    return text.path.partition(".")[0]


def _at_fault(text: Text) -> str | None:
    return text.path if _argument_of(text).isidentifier() else None


class _CommonKnowledge:
    """Wording that the table can read already, or will once this call has revealed it."""

    def __init__(self, campaign_id: int, revealed: list[str]) -> None:
        self._revealed = revealed
        self._is_public = cache(partial(is_public, campaign_id))

    def refuse_quotes(self, secrets: Iterable[tuple[Model, Secret]], spoken: Spoken, otherwise: str) -> None:
        for row, secret in secrets:
            for text, quoted in self.leaks(secret, spoken):
                whole = isinstance(row, Fact) and len(secret.text) <= LONGEST_QUOTED
                unknown = secret.text if whole else _cut(quoted)
                cause = f"{text.path} quotes {_kind(row)}, which players do not know: {unknown}"
                raise Refusal("quotes_hidden_fact", cause, _REVEAL_IT, otherwise, argument=_at_fault(text))

    def leaks(self, secret: Secret, spoken: Spoken) -> Iterator[tuple[Text, str]]:
        """Each text that quotes the secret, with the sentences that it quotes from."""
        for start, telltale in secret.telltales():
            if text := next((text for text, stretches in spoken.items() if telltale in stretches), None):
                end = start + len(telltale)
                touched = [each for each in secret.sentences if each.start < end and start < each.end]
                if not all(self._holds_part(each, start, end) for each in touched):
                    yield text, " ".join(each.text for each in touched)

    def _holds_part(self, sentence: Sentence, start: int, end: int) -> bool:
        part = sentence.wording.within(start - sentence.start, end - sentence.start)
        if not part.words:
            # A run that only grazes a sentence says nothing of it, unless the run is all one word.
            return start < sentence.start
        if any(part.letters in letters for letters in self._revealed):
            return True
        return any(self._is_public(" ".join(each.words)) for each in (sentence.wording, part))


def _kind(row: Model) -> str:
    if isinstance(row, Named):
        return f"a secret of {row.slug}"
    return "a hidden fact" if isinstance(row, Fact) else "the stakes_hidden of a roll"


def _cut(text: str) -> str:
    return Truncator(text).chars(LONGEST_QUOTED)
