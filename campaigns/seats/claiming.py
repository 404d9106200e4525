"""Taking up a character who already exists. Who plays whom is membership, so undo passes over it."""

from django.db.models import QuerySet

from campaigns.access.callers import Caller
from campaigns.calls.call import Call
from campaigns.calls.commit import commit_edit
from campaigns.models import Campaign, Character, Player
from campaigns.roles import Role
from campaigns.tools.characters import require_no_character
from campaigns.tools.results import Result
from rules_engine.black_sword.tables import BACKGROUNDS, ORIGINS
from rules_engine.black_sword.terms import Armour, Attribute, CharacterStatus
from rules_engine.refusal import Refusal


def free_characters(campaign: Campaign) -> QuerySet[Character]:
    """The living whom nobody plays: the ready-made, and any that the GM or narrator has made for someone."""
    return Character.objects.filter(campaign=campaign, player=None).exclude(status=CharacterStatus.DEAD).order_by("pk")


def pitch(character: Character) -> str:
    """A line that helps someone choose between characters."""
    scores = {attribute: getattr(character, attribute.full_name) for attribute in Attribute}
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    backgrounds = ", ".join(BACKGROUNDS[key].name.lower() for key in character.backgrounds)
    gear = [*character.weapons[:2], *[f"{character.armour} armour"] * (character.armour != Armour.NONE)]
    gear += ["shield"] * character.shield
    return (
        f"{ORIGINS[character.origin].name} {backgrounds}. "
        f"Best at {' and '.join(f'{attribute} {scores[attribute]}' for attribute in best)}; {character.hp_max} HP. "
        f"Carries: {', '.join(gear) or 'no weapon'}."
    )


def take_character(player: Player, character: Character) -> None:
    """Seat a saved player at a free character, or raise a `Refusal`. Taking one's own again does nothing."""
    if Player.objects.filter(pk=player.pk, character=character).exists():
        return

    def sit(call: Call) -> Result:
        require_no_character(call)
        if not free_characters(call.campaign).filter(pk=character.pk).exists():
            raise Refusal("character_not_free", f"Someone else has just taken {character.name}.", "Choose another.")
        Player.objects.filter(pk=player.pk).update(character=character)
        return Result(summary=f"{player.name} takes up {character.name}.")

    commit_edit(Caller(player.campaign_id, Role.PLAYER, player_id=player.pk), "character_take", sit)
    player.character = character
