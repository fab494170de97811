-- Tournaments, and the host's bans and mutes. Each is one JSON value, which is replaced whole.
CREATE TABLE documents (
    key TEXT PRIMARY KEY,
    json TEXT NOT NULL
) STRICT;
