from collections.abc import Sequence

from campaigns.calls.call import Call
from campaigns.models import StoryHook
from campaigns.story import phrases


def open_new(call: Call, texts: Sequence[str]) -> int:
    opened = 0
    for text in texts:
        if not phrases.standing(call, StoryHook, text).exists():
            phrases.add(call, StoryHook, text)
            call.game.tell(f"New lead: {text}")
            opened += 1
    return opened


def resolve(call: Call, texts: Sequence[str]) -> int:
    for text in texts:
        hook = phrases.quoted(call, StoryHook, text).first()
        if hook is None:
            raise phrases.misquoted(call, StoryHook, "hook", text)
        call.changes.update(hook, current=False)
        call.game.tell(f"Settled: {hook.text}")
    return len(texts)
