BEGIN;

-- `setup` is its tables' setup, as a log has it. `source_id` is the match whose cards it deals.
-- One that is made in someone's own DM has no server, and channel 0.
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    deal_key TEXT NOT NULL UNIQUE,
    guild_id INTEGER,
    channel_id INTEGER NOT NULL,
    closes_at REAL NOT NULL,
    for_anyone INTEGER NOT NULL,
    source_id INTEGER UNIQUE REFERENCES tables,
    setup TEXT NOT NULL
);
CREATE INDEX challenges_by_place ON challenges (guild_id, channel_id, closes_at);

-- `turn` numbers a challenge's tries as they end, and `seen` is the last that this person was shown.
CREATE TABLE challenge_players (
    challenge_id INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('challenger', 'named', 'came')),
    name TEXT NOT NULL,
    table_id INTEGER UNIQUE REFERENCES tables,
    turn INTEGER,
    seen INTEGER NOT NULL,
    PRIMARY KEY (challenge_id, user_id)
) WITHOUT ROWID;
CREATE INDEX challenges_by_user ON challenge_players (user_id, challenge_id);

-- Who has seen which cards, as a hash, for as long as those could be dealt in a challenge.
CREATE TABLE spoilt (mark TEXT PRIMARY KEY, until REAL NOT NULL) WITHOUT ROWID;
CREATE INDEX spoilt_by_age ON spoilt (until);

-- Until now a practice showed its score sheet to the channel.
INSERT INTO spoilt
SELECT 'shown ' || id, at + 11 * 86400 FROM tables CROSS JOIN log ON table_id = id AND seq = 0
WHERE instr(data, '"kind":"practice"') AND at > strftime('%s', 'now') - 7 * 86400;

PRAGMA user_version = 11;
COMMIT;
