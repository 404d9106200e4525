from campaigns.models.access import Player, Receipt, Revocation, SignInLink, Token
from campaigns.models.backups import OwedBackup
from campaigns.models.campaign import Campaign, CampaignRecord, Named
from campaigns.models.cast import Character, Npc, Person
from campaigns.models.log import LogEntry, RefusedCall
from campaigns.models.narration import NarratorLease, NarratorTurn
from campaigns.models.search import Passage
from campaigns.models.story import Clock, Fact, GameSession, Location, Outcome, Scene, StoryHook

__all__ = [
    "Campaign",
    "CampaignRecord",
    "Character",
    "Clock",
    "Fact",
    "GameSession",
    "Location",
    "LogEntry",
    "Named",
    "NarratorLease",
    "NarratorTurn",
    "Npc",
    "Outcome",
    "OwedBackup",
    "Passage",
    "Person",
    "Player",
    "Receipt",
    "RefusedCall",
    "Revocation",
    "Scene",
    "SignInLink",
    "StoryHook",
    "Token",
]
