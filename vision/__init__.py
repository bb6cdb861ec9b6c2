"""From frames to table events. Nothing here knows a rule or a player."""
