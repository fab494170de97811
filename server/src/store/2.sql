-- The same for names that look alike. Those stored before it may share one, and keep their owners.
ALTER TABLE players ADD COLUMN name_key TEXT;
CREATE INDEX look_alikes ON players (name_key) WHERE owned IS NOT NULL;

-- The highest id among deleted players, which must not be given again.
ALTER TABLE server ADD COLUMN last_player INTEGER NOT NULL DEFAULT 0;

-- The open rooms and their matches: all of them in the first row, and then what has changed.
CREATE TABLE saves (
    number INTEGER PRIMARY KEY,
    saved_at INTEGER NOT NULL,
    bytes BLOB NOT NULL
) STRICT;

-- A battle has a row in `matches` too, with its first two players and no winner.
CREATE TABLE battles (
    number INTEGER PRIMARY KEY REFERENCES matches,
    -- How many of the matches before it are duels, which finds a page of those alone.
    duels_before INTEGER NOT NULL,
    -- A player's name, or a team's.
    winner TEXT,
    teams INTEGER NOT NULL,
    player_count INTEGER NOT NULL
) STRICT;

CREATE TABLE battle_players (
    number INTEGER NOT NULL REFERENCES battles,
    -- Counts from 0, the best first.
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    team TEXT,
    place INTEGER NOT NULL,
    score INTEGER NOT NULL,
    knockouts INTEGER NOT NULL,
    PRIMARY KEY (number, position)
) STRICT, WITHOUT ROWID;
