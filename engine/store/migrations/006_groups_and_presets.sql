BEGIN;

ALTER TABLE queue ADD COLUMN preset TEXT NOT NULL DEFAULT 'standard';

-- Where the bot is no member, the token that can edit a public message. It goes when it expires.
CREATE TABLE message_tokens (
    token TEXT NOT NULL,
    expires REAL NOT NULL,
    message_id INTEGER PRIMARY KEY,
    is_original INTEGER NOT NULL
);

PRAGMA user_version = 6;
COMMIT;
