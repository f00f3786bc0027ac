-- Applied to a file of version 3, in one transaction.

ALTER TABLE progress RENAME COLUMN feat TO entry;

-- The browsers that hold a player's name on a server, each by the digest of its token.
CREATE TABLE holders (
    player TEXT NOT NULL,
    browser TEXT NOT NULL,
    PRIMARY KEY (player, browser)
) WITHOUT ROWID;

-- Who plays in each match, so that a player's matches can be found.
CREATE TABLE seats (
    match INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    player TEXT NOT NULL,
    PRIMARY KEY (match, seat)
) WITHOUT ROWID;
CREATE INDEX by_player ON seats (player, match);

-- What the coach made of each decision of a person in a finished game.
CREATE TABLE grades (
    match INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    decisions TEXT NOT NULL,          -- JSON
    PRIMARY KEY (match, number, seat)
);

-- All that follows gives older rows today's shape, and passes over whatever is damaged.
CREATE TEMP TABLE seated AS
SELECT matches.id AS match, seat.key AS seat, json_extract(seat.value, '$[0]') AS name,
       json_extract(seat.value, '$[1]') AS level
FROM matches, json_each(iif(json_valid(setup), setup, '{}'), '$.players') AS seat
WHERE iif(seat.type = 'array', json_type(seat.value, '$[0]') = 'text', 0);

INSERT OR IGNORE INTO seats
SELECT match, seat, ifnull(renamed, key)
FROM (SELECT match, seat, player_key(name, trim(level)) AS key FROM seated)
LEFT JOIN players ON player = key;

UPDATE matches
SET setup = json_set(setup, '$.players', json((
    SELECT json_group_array(json_array(name, trim(level))) FROM seated WHERE match = matches.id)))
WHERE id IN (SELECT match FROM seated WHERE level != trim(level));
DROP TABLE seated;

UPDATE matches
SET standing = (SELECT iif(json_valid(outcome), json_extract(outcome, '$.chips'), chips)
                FROM games WHERE match = matches.id ORDER BY number DESC LIMIT 1)
WHERE standing IS NULL;

UPDATE notes SET note = json_remove(note, '$.unplayed') WHERE json_valid(note);

-- A table for practice had a date after its name, as in "daily 2026-11-02".
UPDATE notes
SET note = json_set(note, '$.practice', substr(practice, 1, length(practice) - 11),
                          '$.position', json_object('day', substr(practice, -10)))
FROM (SELECT key AS found, json_extract(iif(json_valid(note), note, '{}'), '$.practice') AS practice
      FROM notes)
WHERE key = found AND practice GLOB '* ????-??-??';

-- A daily deal that has no score yet still counts for the streak, if it gets one in time.
INSERT OR IGNORE INTO progress
SELECT substr(practice, 18), 'begun ' || substr(practice, 7, 10), 'true' FROM matches
WHERE practice GLOB 'daily ????-??-?? *' AND listed;

-- A puzzle is now named by its deck, and keeps its answers by date. Their old dates are not known.
CREATE TEMP TABLE puzzles AS
SELECT player, value, json_extract(value, '$.game') AS game FROM progress
WHERE entry GLOB 'puzzle *' AND iif(json_valid(value), json_valid(json_extract(value, '$.game')), 0);
DELETE FROM progress WHERE entry GLOB 'puzzle *' OR entry = 'games searched';
INSERT OR REPLACE INTO progress
SELECT player, 'puzzle ' || substr(ifnull(json_extract(game, '$.games[0].deck'), ''), 1, 40),
       json_set(json_remove(value, '$.solved', '$.misses'), '$.habit', '', '$.rivals', NULL,
                '$.answers', json(CASE WHEN json_extract(value, '$.solved') THEN '{"1970-01-01": true}'
                                       WHEN json_extract(value, '$.misses') THEN '{"1970-01-01": false}'
                                       ELSE '{}' END))
FROM puzzles ORDER BY json_extract(value, '$.solved');
DROP TABLE puzzles;
UPDATE notes SET note = json_set(note, '$.position', json('{}'))
WHERE iif(json_valid(note), json_extract(note, '$.practice') = 'puzzles', 0)
