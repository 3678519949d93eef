BEGIN;

PRAGMA user_version = 12;
COMMIT;
