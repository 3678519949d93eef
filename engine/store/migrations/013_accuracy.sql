BEGIN;

-- Of a reviewed match: the accuracy in per cent, and how many bids were above and below the coach's.
CREATE TABLE accuracies (
    user_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables,
    accuracy INTEGER NOT NULL,
    bids INTEGER NOT NULL,
    above INTEGER NOT NULL,
    below INTEGER NOT NULL,
    PRIMARY KEY (user_id, table_id)
) WITHOUT ROWID;

-- Positions that will come back as puzzles. Their cards are in the log.
CREATE TABLE mistakes (
    user_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables,
    round_index INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, table_id, round_index, moves)
) WITHOUT ROWID;

-- For deleting the tables of a server that has gone.
CREATE INDEX reviews_by_table ON reviews (table_id);
CREATE INDEX accuracies_by_table ON accuracies (table_id);
CREATE INDEX mistakes_by_table ON mistakes (table_id);

PRAGMA user_version = 13;
COMMIT;
