BEGIN;

-- What each kind of mistake cost someone in a match that they had reviewed, as JSON.
CREATE TABLE reviews (
    user_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables,
    costs TEXT NOT NULL,
    PRIMARY KEY (user_id, table_id)
) WITHOUT ROWID;

CREATE TABLE solvers (
    user_id INTEGER PRIMARY KEY,
    skill INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    seed INTEGER
);

PRAGMA user_version = 8;
COMMIT;
