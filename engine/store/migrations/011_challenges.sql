BEGIN;

PRAGMA user_version = 11;
COMMIT;
