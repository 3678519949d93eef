BEGIN;

-- Which rule counted a result. From the second on, an erased person's row stays, under id 0.
ALTER TABLE results ADD COLUMN counting INTEGER NOT NULL DEFAULT 1;
ALTER TABLE results ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX rated_by_server ON results (guild_id, board) WHERE rated;

-- Closed tables that do not count: for now, while others have their deals to play, or for good.
CREATE TABLE uncounted (
    table_id INTEGER PRIMARY KEY REFERENCES tables,
    why TEXT NOT NULL CHECK (why IN ('sealed', 'void'))
);

-- Boards whose ratings have to be worked out again, because a match was voided.
CREATE TABLE to_rate_again (
    guild_id INTEGER NOT NULL,
    board TEXT NOT NULL,
    PRIMARY KEY (guild_id, board)
) WITHOUT ROWID;

-- Who may not play in a server. Server 0 is the queue for public tables.
CREATE TABLE bars (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;

-- What moderators have done. The id of someone who has been erased is 0.
CREATE TABLE acts (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    deed TEXT NOT NULL,
    at REAL NOT NULL,
    moderator_id INTEGER NOT NULL,
    member_id INTEGER,
    table_id INTEGER,
    until REAL
);
CREATE INDEX acts_by_server ON acts (guild_id, id);

PRAGMA user_version = 5;
COMMIT;
