BEGIN;

PRAGMA user_version = 13;
COMMIT;
