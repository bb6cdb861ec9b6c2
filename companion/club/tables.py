"""The roster's part of the store."""

from companion.store import Topic

ROSTER = Topic(
    "roster",
    (
        """
        CREATE TABLE players (
            key TEXT PRIMARY KEY, name TEXT NOT NULL, colour INTEGER NOT NULL, badge INTEGER NOT NULL,
            added REAL NOT NULL);
        CREATE TABLE player_decks (
            player TEXT NOT NULL REFERENCES players ON DELETE CASCADE, deck TEXT NOT NULL,
            chosen REAL NOT NULL, PRIMARY KEY (player, deck));
        """,
    ),
)
