BEGIN;

-- The token that can edit a player's private hand. It is a secret, and goes when it expires.
CREATE TABLE hands (
    table_id INTEGER NOT NULL REFERENCES tables,
    user_id INTEGER NOT NULL,
    language TEXT NOT NULL,
    token TEXT NOT NULL,
    expires REAL NOT NULL,
    message_id INTEGER,
    is_original INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;

-- Which turn a table's mention calls someone to.
ALTER TABLE copies ADD COLUMN mention_decision INTEGER;

PRAGMA user_version = 4;
COMMIT;
