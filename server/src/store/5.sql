-- The private half of the server's Noise key, and the key to /api. Both are set as this is applied.
ALTER TABLE server ADD COLUMN private_key BLOB;
ALTER TABLE server ADD COLUMN api_key BLOB;
ALTER TABLE server ADD COLUMN name TEXT;
-- The number of the last batch of changes that was written. A file in `unstored/` up to it is left over.
ALTER TABLE server ADD COLUMN last_batch INTEGER NOT NULL DEFAULT 0;
-- A new player's id comes from their token.
ALTER TABLE server DROP COLUMN last_player;

-- It has a row only in a backup.
CREATE TABLE backup (
    host_key BLOB,
    -- A hash of the key and of all other tables.
    checksum BLOB NOT NULL
) STRICT;

-- Where they last came from.
ALTER TABLE players ADD COLUMN address TEXT;
-- The host's one-time code for the name, and its end in seconds since 1970.
ALTER TABLE players ADD COLUMN recovery_hash BLOB;
ALTER TABLE players ADD COLUMN recovery_until INTEGER;
CREATE INDEX tokens ON players (token_hash) WHERE owned IS NOT NULL;
CREATE INDEX recoveries ON players (recovery_hash) WHERE recovery_hash IS NOT NULL;
CREATE INDEX former_owners ON players (name_key) WHERE owned IS NULL;

CREATE TABLE devices (
    -- Rises in the order in which they were first used.
    number INTEGER PRIMARY KEY,
    player INTEGER NOT NULL,
    token_hash BLOB NOT NULL,
    UNIQUE (player, token_hash)
) STRICT;

CREATE TABLE match_players (
    number INTEGER NOT NULL REFERENCES matches,
    -- Counts from 0: a duel's by seat, and a battle's the best first.
    position INTEGER NOT NULL,
    -- A guest has no row in `players`. It is NULL for one who played before guests had ids.
    player INTEGER,
    -- As it was then. It is shown only for a guest.
    name TEXT NOT NULL,
    team TEXT,
    place INTEGER NOT NULL,
    score INTEGER NOT NULL,
    knockouts INTEGER NOT NULL,
    PRIMARY KEY (number, position)
) STRICT, WITHOUT ROWID;

INSERT INTO match_players
    SELECT number, position, NULL, name, team, place, score, knockouts FROM battle_players
    UNION ALL
    SELECT number, 0, player_1, name_1, NULL, iif(winner = 2, 2, 1), score_1, 0 FROM matches
        WHERE number NOT IN (SELECT number FROM battles)
    UNION ALL
    SELECT number, 1, player_2, name_2, NULL, iif(winner = 1, 2, 1), score_2, 0 FROM matches
        WHERE number NOT IN (SELECT number FROM battles);

-- Only rated matches had ids. Any other is its name's owner's, unless the name has had two.
WITH owners AS MATERIALIZED (
    SELECT lower(name) AS name, min(id) AS id FROM players GROUP BY lower(name) HAVING count(*) = 1
)
UPDATE match_players SET player = owners.id FROM owners
    WHERE player IS NULL AND owners.name = lower(match_players.name);

ALTER TABLE matches ADD COLUMN is_battle INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN player_count INTEGER NOT NULL DEFAULT 2;
ALTER TABLE matches ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
-- It was played in a locked room.
ALTER TABLE matches ADD COLUMN unlisted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX unlisted_matches ON matches (number) WHERE unlisted;

-- `winner` is now a position in `match_players`: the winner's, or that of one of the winning team.
UPDATE matches SET rated = player_1 IS NOT NULL, winner = winner - 1;
UPDATE matches SET is_battle = 1, player_count = battles.player_count, winner = (
    SELECT min(position) FROM battle_players
        WHERE battle_players.number = battles.number AND coalesce(team, name) = battles.winner
) FROM battles WHERE battles.number = matches.number;

DROP TABLE battle_players;
DROP TABLE battles;
ALTER TABLE matches DROP COLUMN name_1;
ALTER TABLE matches DROP COLUMN name_2;
ALTER TABLE matches DROP COLUMN score_1;
ALTER TABLE matches DROP COLUMN score_2;
ALTER TABLE matches DROP COLUMN player_1;
ALTER TABLE matches DROP COLUMN player_2;

-- The free pages may hold rooms' passwords, hashed with no salt. This writes over them.
CREATE TABLE filler AS
    SELECT zeroblob(min(freelist_count * page_size, 500000000)) FROM pragma_freelist_count, pragma_page_size;
DROP TABLE filler;
