BEGIN;

-- Each match that counts on the ladder, and its player's height after it.
CREATE TABLE climbs (
    user_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables,
    league INTEGER NOT NULL,
    place INTEGER NOT NULL,
    height INTEGER NOT NULL,
    PRIMARY KEY (user_id, table_id)
) WITHOUT ROWID;
CREATE INDEX climbs_by_table ON climbs (table_id);

-- A place's ladder lists those who have a name there.
CREATE INDEX names_by_place ON names (guild_id);

-- Every time that a feat was done, so that it outlasts the void of one of those matches.
CREATE TABLE feats (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL,
    feat TEXT NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables
);
CREATE INDEX feats_by_user ON feats (user_id, feat);
CREATE INDEX feats_by_table ON feats (table_id);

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

-- Of a reviewed match: the accuracy in per cent, and how many bids were above and below the coach's.
CREATE TABLE accuracies (
    user_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables,
    accuracy INTEGER NOT NULL,
    bids INTEGER NOT NULL,
    above INTEGER NOT NULL,
    below INTEGER NOT NULL,
    PRIMARY KEY (user_id, table_id)
) WITHOUT ROWID;

-- Positions that will come back as puzzles. Their cards are in the log.
CREATE TABLE mistakes (
    user_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables,
    round_index INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, table_id, round_index, moves)
) WITHOUT ROWID;

-- For deleting the tables of a server that has gone.
CREATE INDEX reviews_by_table ON reviews (table_id);
CREATE INDEX accuracies_by_table ON accuracies (table_id);
CREATE INDEX mistakes_by_table ON mistakes (table_id);

-- A panel counts who has played today.
CREATE INDEX results_by_day ON results (guild_id, day, user_id);

PRAGMA user_version = 10;
COMMIT;
