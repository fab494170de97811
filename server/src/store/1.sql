CREATE TABLE server (
    id INTEGER NOT NULL,
    -- The sum of the lengths in `replays`.
    replay_bytes INTEGER NOT NULL
) STRICT;
INSERT INTO server VALUES (random(), 0);

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    -- The name in lower case, or NULL once the host has freed it.
    owned TEXT UNIQUE,
    token_hash BLOB NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX ladder ON players (rating DESC) WHERE owned IS NOT NULL AND wins + losses + draws > 0;

CREATE TABLE matches (
    -- Counts from 1 with no gaps, since no match is ever deleted.
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    ended INTEGER NOT NULL,
    name_1 TEXT NOT NULL,
    name_2 TEXT NOT NULL,
    -- The seat, 1 or 2.
    winner INTEGER,
    reason TEXT NOT NULL,
    score_1 INTEGER NOT NULL,
    score_2 INTEGER NOT NULL,
    ticks INTEGER NOT NULL,
    rules TEXT NOT NULL,
    -- Both are set if the match is rated.
    player_1 INTEGER REFERENCES players,
    player_2 INTEGER REFERENCES players
) STRICT;

CREATE TABLE replays (
    number INTEGER PRIMARY KEY REFERENCES matches,
    bytes BLOB NOT NULL
) STRICT;
