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
