-- When their last rated match ended, in seconds since 1970. Their deviation grows from then on.
ALTER TABLE players ADD COLUMN rated_at INTEGER;

-- Each match again for each of its players, so that all of a profile lies together.
CREATE TABLE player_matches (
    -- It is below zero for one who played before guests had ids.
    player INTEGER NOT NULL,
    number INTEGER NOT NULL,
    position INTEGER NOT NULL,
    -- Their name, if they owned none. A guest or a bot has a new id each time, and is found by this.
    guest TEXT COLLATE NOCASE,
    ended INTEGER NOT NULL,
    unlisted INTEGER NOT NULL,
    -- These three are for a duel. The name is as it was then, and `won` is NULL if nobody did.
    opponent INTEGER,
    opponent_name TEXT COLLATE NOCASE,
    won INTEGER,
    -- After the match, if it was rated.
    rating INTEGER,
    -- A duel's figures, if they are known.
    pieces INTEGER,
    attack INTEGER,
    garbage_cleared INTEGER,
    ticks INTEGER,
    PRIMARY KEY (player, number, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX guests ON player_matches (guest, number) WHERE guest IS NOT NULL;

-- What that table takes from the others.
CREATE VIEW new_player_matches AS
SELECT coalesce(own.player, -1) AS player, matches.number, own.position,
    iif(players.id IS NULL, own.name, NULL) AS guest, ended, unlisted,
    iif(is_battle, NULL, coalesce(other.player, -1)) AS opponent, other.name AS opponent_name,
    iif(is_battle, NULL, winner = own.position) AS won,
    NULL AS rating, NULL AS pieces, NULL AS attack, NULL AS garbage_cleared, NULL AS ticks
FROM matches JOIN match_players AS own USING (number)
LEFT JOIN players ON players.id = own.player
LEFT JOIN match_players AS other
    ON NOT is_battle AND other.number = matches.number AND other.position = 1 - own.position;
INSERT INTO player_matches SELECT * FROM new_player_matches ORDER BY player, number;

-- The duels whose figures have yet to be taken from their replays.
CREATE TABLE unmeasured (number INTEGER PRIMARY KEY) STRICT;
INSERT INTO unmeasured SELECT number FROM replays JOIN matches USING (number) WHERE NOT is_battle;
