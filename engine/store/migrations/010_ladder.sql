BEGIN;

PRAGMA user_version = 10;
COMMIT;
