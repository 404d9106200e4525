"""Choices that belong to the fiction. One waits with its legal options until it is made, or falls to the dice."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules_engine.black_sword.game import Game
from rules_engine.black_sword.state import Character, Ruling
from rules_engine.black_sword.terms import Moment
from rules_engine.names import choose, unknown


@dataclass(frozen=True, slots=True)
class Question:
    kind: str
    text: str
    """With `{}` for the character's name."""
    options: Callable[[Game, Character], list[str]]
    apply: Callable[[Game, Character, str], None]
    moot_after: Moment | None = None
    """When whatever the answer brings would have ended anyway."""

    def __post_init__(self) -> None:
        _QUESTIONS[self.kind] = self

    def ask(self, game: Game, character: Character, answer: str | None = None) -> None:
        """Apply the answer if the caller already gave one, or else leave it open. With no options, nothing happens."""
        options = list(dict.fromkeys(self.options(game, character)))
        if answer in options and answer:
            self.apply(game, character, answer)
        elif options:
            ruling_id = f"{self.kind}-{game.call_number}"
            game.rulings.append(Ruling(ruling_id, self.kind, character.id, self.text.format(character.name), options))


_QUESTIONS: dict[str, Question] = {}


@dataclass(frozen=True, slots=True)
class Decision:
    ruling_id: str
    choice: str | None
    by_default: bool


def find_ruling(game: Game, reference: str) -> Ruling:
    if ruling_id := choose(reference, [ruling.id for ruling in game.rulings]):
        return next(ruling for ruling in game.rulings if ruling.id == ruling_id)
    of_kind = [ruling for ruling in game.rulings if choose(reference, [ruling.kind])]
    if len(of_kind) == 1:
        return of_kind[0]
    open_ids = (ruling.id for ruling in game.rulings)
    raise unknown("unknown_ruling", "ruling", reference, open_ids, "Read pending_rulings in campaign_status.")


def decide(game: Game, ruling: Ruling, choice: str | None) -> Decision:
    """A choice that is not among the options still open falls to the default, which is one of them at random."""
    game.rulings.remove(ruling)
    question, character = _QUESTIONS[ruling.kind], game.party.get(ruling.character_id)
    still_there = question.options(game, character) if character else []
    options = [option for option in ruling.options if option in still_there]
    if not options or character is None:
        return Decision(ruling.id, None, by_default=True)
    chosen = choose(choice, options) if choice else None
    decided = chosen or options[game.draw(ruling.question, options)]
    question.apply(game, character, decided)
    return Decision(ruling.id, decided, by_default=chosen is None)


def default_rulings(game: Game, rulings: Iterable[Ruling]) -> None:
    for ruling in list(rulings):
        decision = decide(game, ruling, None)
        game.warn(f"Ruling {ruling.id} was left open, and fell to its default: {decision.choice or 'nothing'}.")


def drop_moot_rulings(game: Game, character: Character, moment: Moment) -> None:
    for ruling in list(game.rulings):
        if ruling.character_id == character.id and _QUESTIONS[ruling.kind].moot_after is moment:
            game.rulings.remove(ruling)
            game.warn(f"Ruling {ruling.id} is closed unanswered: its effect would have ended by now.")


def age_rulings(game: Game) -> None:
    """At a scene commit, those that were already open at the last one fall to their default."""
    default_rulings(game, [ruling for ruling in game.rulings if ruling.overdue])
    for ruling in game.rulings:
        ruling.overdue = True
