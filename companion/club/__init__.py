"""The roster of players, and club nights."""

from companion.club.night import ClubError, GameResult, Kind, Night, Pairing
from companion.club.night_store import Nights
from companion.club.results import tonight
from companion.club.roster import Member, Roster

__all__ = ["ClubError", "GameResult", "Kind", "Member", "Night", "Nights", "Pairing", "Roster", "tonight"]
