-- Applied to a file of version 1, in one transaction. The origin of a match may be 'practice'.

ALTER TABLE matches ADD COLUMN standing TEXT;  -- JSON: the chips after its last finished game
ALTER TABLE matches ADD COLUMN listed INTEGER NOT NULL DEFAULT 1;  -- whether history shows it
ALTER TABLE matches ADD COLUMN practice TEXT;  -- the label by which its guide finds it
CREATE INDEX practices ON matches (practice) WHERE practice IS NOT NULL;

-- What each player has done in the lesson, the ladder, the daily deal and the puzzles.
CREATE TABLE progress (
    player TEXT NOT NULL REFERENCES players,
    feat TEXT NOT NULL,
    value TEXT NOT NULL,              -- JSON
    PRIMARY KEY (player, feat)
) WITHOUT ROWID;

ALTER TABLE notes ADD COLUMN expires REAL;     -- Unix time, or NULL for never
CREATE INDEX expiring ON notes (expires) WHERE expires IS NOT NULL;
-- Tables that never dealt get a week.
UPDATE notes SET expires = strftime('%s', 'now') + 7 * 24 * 3600
WHERE CASE WHEN json_valid(note) THEN json_extract(note, '$.matches') = 0 END;
