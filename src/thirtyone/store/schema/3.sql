-- Applied to a file of version 2, in one transaction. A computer is now a player apart for each
-- level, and player_key(name, level) is the program's own function for telling players apart.

ALTER TABLE players ADD COLUMN level TEXT;                        -- NULL for a person
ALTER TABLE players ADD COLUMN guest INTEGER NOT NULL DEFAULT 0;  -- whether we made the name up
ALTER TABLE players ADD COLUMN renamed TEXT;                      -- the player that a guest became

-- Everyone's tallies together, with the hands of stand-ins, which are nobody's.
CREATE TABLE hands (
    stakes TEXT NOT NULL,
    dealt_in INTEGER NOT NULL,
    ending TEXT NOT NULL,
    score NUMERIC NOT NULL,
    from_file INTEGER NOT NULL,
    hands INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (stakes, dealt_in, ending, score, from_file)
) WITHOUT ROWID;
INSERT INTO hands
SELECT stakes, dealt_in, ending, score, from_file, sum(hands), sum(wins) FROM tallies
GROUP BY stakes, dealt_in, ending, score, from_file;
DELETE FROM tallies WHERE player = '';

-- The seats of computers. Whatever is damaged stays with the name that it was counted under.
CREATE TEMP TABLE seats AS
SELECT matches.id AS match, seat.key AS seat, json_extract(seat.value, '$[0]') AS name,
       trim(json_extract(seat.value, '$[1]')) AS level,
       player_key(json_extract(seat.value, '$[0]'), NULL) AS player
FROM matches, json_each(iif(json_valid(setup), setup, '{}'), '$.players') AS seat
WHERE iif(seat.type = 'array', json_type(seat.value, '$[0]') = 'text'
                               AND json_type(seat.value, '$[1]') = 'text', 0);
CREATE INDEX temp.by_match ON seats (match, player);

CREATE TEMP TABLE sorted AS
SELECT results.player AS old, iif(seat IS NULL, results.player, player_key(name, level)) AS new,
       name, level, stakes, nth, game, seat, chips, outcome,
       total - lag(total, 1, 0) OVER (PARTITION BY results.player, stakes ORDER BY nth) AS net
FROM results LEFT JOIN games ON games.id = game
LEFT JOIN seats ON seats.match = games.match AND seats.player = results.player
                AND json_valid(chips) AND json_valid(outcome);

-- The computers' hands leave the tallies that they shared, for their own.
CREATE TEMP TABLE moved AS
SELECT old, new, name, level, stakes,
       (SELECT count(*) FROM json_each(chips) WHERE value > 0) AS dealt_in,
       json_extract(outcome, '$.ending') AS ending,
       ifnull(json_extract(outcome, '$.scores[' || seat || ']'), 0) AS score,
       seat IN (SELECT value FROM json_each(outcome, '$.winners')) AS won, net
FROM sorted WHERE seat IS NOT NULL;
INSERT OR IGNORE INTO players (player, name, level) SELECT new, name, level FROM moved;

-- Only `hands` needs to say which games were dealt from a file.
CREATE TEMP TABLE parted AS
SELECT player, stakes, dealt_in, ending, score, sum(hands) AS hands, sum(wins) AS wins, sum(net) AS net
FROM (SELECT player, stakes, dealt_in, ending, score, hands, wins, net FROM tallies
      UNION ALL SELECT old, stakes, dealt_in, ending, score, -1, -won, -net FROM moved
      UNION ALL SELECT new, stakes, dealt_in, ending, score, 1, won, net FROM moved)
GROUP BY player, stakes, dealt_in, ending, score HAVING sum(hands) > 0 AND ending IS NOT NULL;

DROP TABLE tallies;
CREATE TABLE tallies (
    player TEXT NOT NULL REFERENCES players,
    stakes TEXT NOT NULL,
    dealt_in INTEGER NOT NULL,
    ending TEXT NOT NULL,
    score NUMERIC NOT NULL,
    hands INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    net INTEGER NOT NULL,
    PRIMARY KEY (player, stakes, dealt_in, ending, score)
) WITHOUT ROWID;
INSERT INTO tallies SELECT * FROM parted;

DELETE FROM results;
INSERT INTO results
SELECT new, stakes, row_number() OVER so_far, game, sum(net) OVER so_far FROM sorted
WINDOW so_far AS (PARTITION BY new, stakes ORDER BY nth);

DELETE FROM players
WHERE player NOT IN (SELECT player FROM results UNION SELECT player FROM progress);
DROP TABLE seats;
DROP TABLE sorted;
DROP TABLE moved;
DROP TABLE parted;
