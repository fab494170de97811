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
