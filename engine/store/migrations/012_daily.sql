BEGIN;

-- How the expert did in the player's seat on a day's deals. `rounds` is null until it has played.
CREATE TABLE daily_experts (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    rounds TEXT,
    failures INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, name),
    FOREIGN KEY (guild_id, name) REFERENCES deal_sets ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX daily_experts_due ON daily_experts (failures, name) WHERE rounds IS NULL;

-- For the tries that are under way. Other deals are played when a finisher next looks.
INSERT INTO daily_experts (guild_id, name)
SELECT DISTINCT guild_id, name FROM tables JOIN tries ON table_id = id
JOIN deal_sets USING (guild_id, name) WHERE state = 'live';

-- `guild_id` is the place where the reminder was asked for, as in `deal_sets`.
CREATE TABLE daily_reminders (
    user_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    in_server INTEGER NOT NULL,
    dm_id INTEGER NOT NULL,
    language TEXT NOT NULL,
    hour INTEGER NOT NULL,
    due REAL NOT NULL,
    sent_at REAL NOT NULL,
    ignored INTEGER NOT NULL
);
CREATE INDEX daily_reminders_due ON daily_reminders (due);

PRAGMA user_version = 12;
COMMIT;
