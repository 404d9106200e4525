"""What the table is told about its narrator. The words are all the server's, so none can carry a key or a secret."""

from campaigns.access.callers import Caller
from campaigns.calls.call import Call
from campaigns.calls.commit import commit_edit
from campaigns.hearing import answers
from campaigns.models import NarratorTurn
from campaigns.tools.results import Result

NOTICE = "narrator_notice"


def announce_arrival(caller: Caller) -> None:
    _announce(caller, "The narrator is at the table.")


def announce_failure(caller: Caller, turn: NarratorTurn, *, told: bool, sets_aside: int) -> None:
    if told:
        outlook = "What it has told you stands, and it will catch up with its notes next turn."
    elif sets_aside:
        outlook = (
            f"After {turn.attempt} tries it has set aside what you said and did since it last spoke. "
            "Every roll stands. Please tell it again what you do, in other words."
        )
    else:
        outlook = "Every roll stands, and nothing you said is lost. Say anything, and it will try again."
    _announce(caller, f"The narrator {turn.get_ending_display()}. {outlook}", sets_aside=sets_aside)


def _announce(caller: Caller, sentence: str, *, sets_aside: int = 0) -> None:
    def post(call: Call) -> Result:
        answers.answer(call, upto=sets_aside)
        return Result(summary=sentence)

    commit_edit(caller, NOTICE, post)
