-- Columns marked JSON hold a JSON value. Cards and moves are spelled as in records.

CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    origin TEXT NOT NULL,             -- 'terminal' or 'browser'
    setup TEXT NOT NULL,              -- JSON
    started REAL NOT NULL,            -- Unix time
    updated REAL NOT NULL,
    saves INTEGER NOT NULL DEFAULT 0, -- a save names this count, so a match cannot fork
    over INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX unfinished ON matches (origin, updated) WHERE NOT over;

-- The decks of a match's deck file.
CREATE TABLE decks (
    match INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    cards TEXT NOT NULL,
    PRIMARY KEY (match, number)
) WITHOUT ROWID;

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    match INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    chips TEXT NOT NULL,              -- JSON, at the deal
    dealer INTEGER NOT NULL,
    deck TEXT NOT NULL,
    from_file INTEGER NOT NULL,
    moves TEXT NOT NULL,              -- parted by commas
    stand_ins TEXT NOT NULL,          -- JSON
    outcome TEXT,                     -- JSON, or NULL while the game is in play
    UNIQUE (match, number)
);

-- The next three tables are brought up to date as each game ends, so that statistics take
-- the same time however many games there are. A player is a name without its letter case.
CREATE TABLE players (
    player TEXT PRIMARY KEY,
    name TEXT NOT NULL                -- as first spelled
) WITHOUT ROWID;

CREATE TABLE tallies (
    player TEXT NOT NULL REFERENCES players,
    stakes TEXT NOT NULL,
    dealt_in INTEGER NOT NULL,
    ending TEXT NOT NULL,
    score NUMERIC NOT NULL,           -- 0 for a hand that was not shown
    from_file INTEGER NOT NULL,
    hands INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    net INTEGER NOT NULL,
    PRIMARY KEY (player, stakes, dealt_in, ending, score, from_file)
) WITHOUT ROWID;

CREATE TABLE results (
    player TEXT NOT NULL REFERENCES players,
    stakes TEXT NOT NULL,
    nth INTEGER NOT NULL,             -- the player's nth game for these stakes
    game INTEGER NOT NULL REFERENCES games,
    total INTEGER NOT NULL,           -- won or lost in their games so far
    PRIMARY KEY (player, stakes, nth)
) WITHOUT ROWID;

-- What the browser server needs to seat people again after a restart.
CREATE TABLE notes (
    key TEXT PRIMARY KEY,
    note TEXT NOT NULL                -- JSON
);
