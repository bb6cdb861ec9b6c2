"""The club's part of the store."""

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
NIGHTS = Topic(
    "club nights",
    (
        """
        CREATE TABLE nights (
            id INTEGER PRIMARY KEY AUTOINCREMENT, started REAL NOT NULL, title TEXT NOT NULL,
            kind TEXT NOT NULL, rules TEXT NOT NULL, ended INTEGER NOT NULL,
            minutes INTEGER NOT NULL, clock_round INTEGER NOT NULL, clock_ends REAL, clock_paused_at REAL);
        CREATE TABLE entrants (
            night INTEGER REFERENCES nights ON DELETE CASCADE, number INTEGER, name TEXT NOT NULL,
            slot INTEGER NOT NULL, left_as INTEGER NOT NULL, PRIMARY KEY (night, number)) WITHOUT ROWID;
        CREATE TABLE pairings (
            night INTEGER REFERENCES nights ON DELETE CASCADE, number INTEGER, round INTEGER NOT NULL,
            first TEXT NOT NULL, second TEXT NOT NULL, after_match INTEGER, match INTEGER,
            how TEXT, winner TEXT, first_score INTEGER, second_score INTEGER, decided REAL,
            PRIMARY KEY (night, number)) WITHOUT ROWID;
        """,
    ),
)
