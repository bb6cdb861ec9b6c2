"""The tables of matches and of club nights, which between them hold every result."""

from companion.store import Topic

MATCHES = Topic(
    "history",
    (
        """
        CREATE TABLE matches (
            id INTEGER PRIMARY KEY AUTOINCREMENT, started REAL NOT NULL, rules TEXT NOT NULL,
            teams INTEGER NOT NULL, finished INTEGER NOT NULL DEFAULT 0);
        CREATE TABLE setups (
            match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE, setup TEXT NOT NULL);
        CREATE TABLE moves (
            match INTEGER REFERENCES matches ON DELETE CASCADE, number INTEGER, move TEXT NOT NULL,
            origin TEXT NOT NULL, made REAL NOT NULL, PRIMARY KEY (match, number)) WITHOUT ROWID;
        CREATE TABLE results (
            match INTEGER REFERENCES matches ON DELETE CASCADE, seat INTEGER, player TEXT NOT NULL,
            score INTEGER NOT NULL, won INTEGER NOT NULL, PRIMARY KEY (match, seat)) WITHOUT ROWID;
        CREATE TABLE rolls (
            player TEXT, toy TEXT, attribute TEXT, g INTEGER,
            match INTEGER REFERENCES matches ON DELETE CASCADE,
            rolls INTEGER NOT NULL, stands INTEGER NOT NULL,
            PRIMARY KEY (player, toy, attribute, g, match)) WITHOUT ROWID;
        CREATE INDEX rolls_by_match ON rolls (match);
        """,
        # From here on `results` has the players' present names, and the moves keep those of their day.
        """
        ALTER TABLE matches ADD COLUMN taken_back INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE matches ADD COLUMN tallied INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE matches ADD COLUMN seal INTEGER;
        ALTER TABLE results ADD COLUMN conceded INTEGER NOT NULL DEFAULT 0;
        UPDATE results SET conceded = coalesce((
            SELECT min(number) FROM moves WHERE moves.match = results.match AND CASE
                WHEN move LIKE '{"do": "concede"%' AND json_valid(move)
                THEN plain(json_extract(move, '$.player')) = plain(results.player) END), 0);
        UPDATE matches SET seal = (
            SELECT crc32(CAST(setup || (
                SELECT coalesce(group_concat(move, ''), '') FROM moves WHERE moves.match = matches.id
            ) AS BLOB))
            FROM setups WHERE setups.match = matches.id AND setup LIKE '{"%' AND json_valid(setup))
        WHERE NOT EXISTS (SELECT 1 FROM moves WHERE moves.match = matches.id AND NOT json_valid(move));
        CREATE TABLE tallies (
            match INTEGER REFERENCES matches ON DELETE CASCADE, seat INTEGER, sort TEXT, name TEXT,
            detail TEXT, figure INTEGER, rolls INTEGER NOT NULL, stands INTEGER NOT NULL,
            PRIMARY KEY (match, seat, sort, name, detail, figure)) WITHOUT ROWID;
        INSERT INTO tallies SELECT match, seat, 'bakugan', toy, attribute, g, rolls, stands
            FROM rolls JOIN results USING (match, player) ORDER BY match;
        DROP TABLE rolls;
        """,
    ),
)
# Apart, and made only when a match is played, so that older matches can be read from a disk that is full.
JOURNALS = Topic(
    "journals",
    (
        """
        CREATE TABLE journal (
            match INTEGER REFERENCES matches ON DELETE CASCADE, number INTEGER, line TEXT NOT NULL,
            PRIMARY KEY (match, number));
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
        "ALTER TABLE pairings ADD COLUMN former_match INTEGER",
        "ALTER TABLE pairings ADD COLUMN at_table INTEGER",
    ),
)
