"""The spoken caller: which recorded clips to play, and when. It uses no clock and no loudspeaker."""

from companion.voice.caller import Caller

__all__ = ["Caller"]
