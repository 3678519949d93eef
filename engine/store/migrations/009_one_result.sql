BEGIN;

-- A result notes the day and the season that it counts in, so that a later change of time zone
-- moves nothing. With no day it is on no board.
CREATE TABLE new_results (
    table_id INTEGER NOT NULL REFERENCES tables,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    guild_id INTEGER,
    board TEXT NOT NULL,
    at INTEGER NOT NULL,
    points INTEGER NOT NULL,
    place INTEGER NOT NULL,
    won INTEGER NOT NULL,
    left_early INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    bids INTEGER NOT NULL,
    made INTEGER NOT NULL,
    overtricks INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    public INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    played INTEGER NOT NULL,
    day TEXT,
    season INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;

CREATE TEMP TABLE openings AS
SELECT table_id, json_extract(data, '$.setup') AS setup, json_extract(data, '$.setup.kind') AS kind,
    json_extract(data, '$.setup.fixture') AS day
FROM tables CROSS JOIN log ON table_id = id AND seq = 0 WHERE json_valid(data);
CREATE UNIQUE INDEX temp.openings_by_table ON openings (table_id);

INSERT INTO new_results
SELECT table_id, seat, user_id, guild_id, board, at, points, place, won, left_early, rounds, bids,
    made, overtricks, rated, coalesce(kind = 'public', public), removed, 1,
    CASE WHEN board != 'daily' THEN date(at, 'unixepoch') ELSE (
        SELECT period FROM totals WHERE totals.user_id = results.user_id AND totals.guild_id = 0
        AND totals.board = 'daily' AND period = openings.day
    ) END,
    1 + (SELECT count(*) FROM seasons WHERE seasons.guild_id = results.guild_id AND ended_at <= at)
FROM results LEFT JOIN openings USING (table_id);

DROP TABLE results;
ALTER TABLE new_results RENAME TO results;
CREATE INDEX results_by_user ON results (
    user_id, table_id, guild_id, public, board, place, points, won, rounds, bids, made, overtricks
);
CREATE INDEX rated_by_server ON results (guild_id, board) WHERE rated;
CREATE INDEX dailies_by_user ON results (user_id, day) WHERE board = 'daily';

-- A match that closed as a season ended is in the season whose totals have it.
UPDATE results SET season = season - 1
WHERE board != 'daily' AND EXISTS (
    SELECT 1 FROM seasons
    WHERE seasons.guild_id = results.guild_id AND number = season - 1 AND at - ended_at <= 10
) AND (
    SELECT matches FROM totals WHERE totals.user_id = results.user_id
    AND totals.guild_id = results.guild_id AND totals.board = results.board
    AND period = 's' || (season - 1)
) > (
    SELECT count(*) FROM results AS other WHERE other.user_id = results.user_id
    AND other.guild_id = results.guild_id AND other.board = results.board
    AND other.season = results.season - 1
);

-- Deals that several people play apart, and the tables at which they were tried. `guild_id` is
-- a server's id, a group DM's, or for someone's own DM theirs. A daily's name is its date.
CREATE TABLE deal_sets (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    deal_key TEXT NOT NULL,
    rules TEXT NOT NULL,
    PRIMARY KEY (guild_id, name)
) WITHOUT ROWID;

CREATE TABLE tries (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables,
    PRIMARY KEY (guild_id, name, table_id)
) WITHOUT ROWID;
CREATE INDEX tries_by_table ON tries (table_id);

-- Channel 0 marks a server whose data has been deleted.
INSERT INTO tries
SELECT coalesce(json_extract(setup, '$.guild_id'), user_id), day, table_id
FROM openings JOIN log USING (table_id)
WHERE openings.kind = 'daily' AND log.kind = 'sat' AND json_extract(setup, '$.channel_id') != 0
AND coalesce(json_extract(setup, '$.guild_id'), user_id) IS NOT NULL;

INSERT OR IGNORE INTO deal_sets
SELECT guild_id, name, json_extract(setup, '$.deal_key'), json_extract(setup, '$.rules')
FROM tries JOIN openings USING (table_id);

CREATE TEMP TABLE in_own_dm AS
SELECT table_id FROM tries JOIN openings USING (table_id)
WHERE json_extract(setup, '$.guild_id') IS NULL;

UPDATE results SET guild_id = user_id WHERE table_id IN in_own_dm;

INSERT INTO totals
SELECT guild_id, board, day, user_id, points, won, 1 FROM results
WHERE table_id IN in_own_dm AND day IS NOT NULL;

INSERT OR IGNORE INTO names
SELECT user_id, user_id, name FROM names
WHERE guild_id = 0 AND user_id IN (SELECT guild_id FROM tries);

DELETE FROM totals WHERE guild_id = 0 AND board = 'daily';
DELETE FROM names WHERE guild_id = 0 AND NOT EXISTS (
    SELECT 1 FROM totals WHERE totals.user_id = names.user_id AND totals.guild_id = 0
);
DELETE FROM meta WHERE key = 'daily';

UPDATE log SET data = json_set(data, '$.setup.closes_at', (
    SELECT strftime('%s', day) + 86400 FROM openings WHERE openings.table_id = log.table_id
)) WHERE seq = 0 AND table_id IN (SELECT table_id FROM openings WHERE kind = 'daily');

-- An evening's tally is read from the results of the tables before it.
ALTER TABLE tables ADD COLUMN rematch_of INTEGER;
UPDATE tables SET rematch_of = (
    SELECT json_extract(setup, '$.rematch_of') FROM openings WHERE table_id = id
);
CREATE INDEX rematches ON tables (rematch_of) WHERE rematch_of IS NOT NULL;

-- The log loses its copies of tallies, the votes that a later deal cancelled, and the number of
-- the rule that counted each table.
CREATE TEMP TABLE dropped AS
SELECT table_id, seq FROM log AS old WHERE kind = 'tallied' OR (
    kind = 'voted' AND NOT instr(data, '"lasting":true') AND EXISTS (
        SELECT 1 FROM log WHERE table_id = old.table_id AND seq > old.seq AND kind = 'dealt'
    )
);
CREATE INDEX temp.dropped_by_table ON dropped (table_id, seq);
DELETE FROM log WHERE (table_id, seq) IN (SELECT table_id, seq FROM dropped);
-- By way of numbers below 0, so that no two rows share one meanwhile.
UPDATE log SET seq = -1 - seq + (
    SELECT count(*) FROM dropped WHERE dropped.table_id = log.table_id AND dropped.seq < log.seq
) WHERE table_id IN (SELECT table_id FROM dropped);
UPDATE log SET seq = -1 - seq WHERE table_id IN (SELECT table_id FROM dropped) AND seq < 0;
UPDATE log SET data = json_remove(data, '$.lasting', '$.setup.counting')
WHERE kind IN ('opened', 'configured', 'voted') AND json_valid(data);

-- A closed table's log ends with its void, or with the figures that it was counted at.
CREATE TEMP TABLE ends AS
SELECT id, max(seq) + 1 AS seq, max(at) AS at, why
FROM tables CROSS JOIN log ON log.table_id = id LEFT JOIN uncounted ON uncounted.table_id = id
WHERE state = 'closed' GROUP BY id HAVING max(kind = 'dealt');

INSERT INTO log SELECT id, seq, at, 'voided', NULL, '{}' FROM ends WHERE why = 'void';
DELETE FROM uncounted WHERE why = 'void' AND table_id IN (SELECT id FROM ends);

INSERT INTO log SELECT id, seq, at, 'kept', NULL, json_object('results', json((
    SELECT json_group_array(json_array(
        seat, board, points, place, won, left_early, rounds, bids, made, overtricks, rated, removed
    )) FROM results WHERE table_id = id
))) FROM ends WHERE why IS NULL;

DROP TABLE openings;
DROP TABLE in_own_dm;
DROP TABLE dropped;
DROP TABLE ends;

-- The rest needs the game's own arithmetic, and is done by `engine.store.upgrade`.
INSERT INTO meta SELECT 'upgrade 9', 'due'
WHERE EXISTS (SELECT 1 FROM documents) OR EXISTS (SELECT 1 FROM server_settings);
DELETE FROM meta WHERE key = 'trophies';

-- Earlier erasures may have left bytes in the unused parts of pages.
INSERT OR REPLACE INTO meta SELECT 'scrub owed', 'upgrade' WHERE EXISTS (SELECT 1 FROM tables);

PRAGMA user_version = 9;
COMMIT;
