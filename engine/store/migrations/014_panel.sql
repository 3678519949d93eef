BEGIN;

CREATE INDEX results_by_day ON results (guild_id, day, user_id);

PRAGMA user_version = 14;
COMMIT;
