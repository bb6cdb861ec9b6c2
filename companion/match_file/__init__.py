"""The match file, and its parts as JSON values for whatever else stores them. `read_match` is public."""

from companion.match_file.matches import FaceFile, Match, match_fields, parse_match, read_match
from companion.match_file.moves import move_fields, parse_move

__all__ = ["FaceFile", "Match", "match_fields", "move_fields", "parse_match", "parse_move", "read_match"]
