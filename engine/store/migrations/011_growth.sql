BEGIN;

-- Each person's skill on a server's board before each rated match, in the order of rating. After a
-- void, ratings are worked out again from there. It is null for matches from before this table.
CREATE TABLE rating_steps (
    guild_id INTEGER NOT NULL,
    board TEXT NOT NULL,
    turn INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    mu REAL,
    sigma REAL,
    weight REAL,
    matches INTEGER,
    played_at INTEGER,
    PRIMARY KEY (guild_id, board, turn, user_id)
) WITHOUT ROWID;
INSERT INTO rating_steps (guild_id, board, turn, user_id, table_id)
SELECT guild_id, board, dense_rank() OVER (PARTITION BY guild_id, board ORDER BY at, table_id),
    user_id, table_id
FROM results WHERE rated AND guild_id AND user_id AND table_id NOT IN (SELECT table_id FROM to_rate);
CREATE INDEX rating_steps_by_user ON rating_steps (user_id, guild_id, board, turn);
CREATE INDEX rating_steps_by_table ON rating_steps (table_id);

ALTER TABLE to_rate_again ADD COLUMN from_turn INTEGER NOT NULL DEFAULT 0;
-- A recount that is due would never come to someone whose only match it is due for.
DELETE FROM ratings WHERE (guild_id, board) IN (SELECT guild_id, board FROM to_rate_again)
AND (user_id, guild_id, board) NOT IN (SELECT user_id, guild_id, board FROM rating_steps);
DELETE FROM rating_history WHERE (guild_id, board) IN (SELECT guild_id, board FROM to_rate_again)
AND (user_id, guild_id, board) NOT IN (SELECT user_id, guild_id, board FROM rating_steps);

-- Matches that have been put down, and are not replayed at a start. Each is looked at by `wake_at`.
CREATE TABLE shelf (
    table_id INTEGER PRIMARY KEY REFERENCES tables,
    user_id INTEGER NOT NULL,
    guild_id INTEGER,
    wake_at REAL NOT NULL
);
CREATE INDEX shelf_by_time ON shelf (wake_at);
CREATE INDEX shelf_by_place ON shelf (guild_id);

PRAGMA user_version = 11;
COMMIT;
