BEGIN;

-- What the bot does in a server unasked, and when each is next due, as JSON.
CREATE TABLE jobs (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (guild_id, name)
) WITHOUT ROWID;

-- Written with each finished event. A guest has no id.
CREATE TABLE event_winners (
    contest_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    event TEXT NOT NULL,
    at REAL NOT NULL,
    user_id INTEGER,
    name TEXT NOT NULL
);
CREATE INDEX winners_by_event ON event_winners (contest_id);
CREATE INDEX winners_by_server ON event_winners (guild_id);

-- Those to whom the bot has given a champion's role, so that it can take it back.
CREATE TABLE role_holders (
    guild_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, role_id, user_id)
) WITHOUT ROWID;

CREATE TABLE daily_shares (
    user_id INTEGER NOT NULL,
    day TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, day, guild_id)
) WITHOUT ROWID;

PRAGMA user_version = 7;
COMMIT;
