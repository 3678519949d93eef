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

PRAGMA user_version = 10;
COMMIT;
