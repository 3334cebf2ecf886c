-- A store as format 1 was first written. Never edit it: every later version must still open it.
PRAGMA application_id = 1652123748;
PRAGMA user_version = 1;
CREATE TABLE session (id INTEGER PRIMARY KEY, names TEXT NOT NULL, level INTEGER,
    seed TEXT NOT NULL, problems INTEGER NOT NULL, started TEXT NOT NULL, deadline TEXT);
CREATE TABLE attempt (id INTEGER PRIMARY KEY, session INTEGER NOT NULL REFERENCES session,
    position INTEGER NOT NULL, problem TEXT NOT NULL, kind TEXT NOT NULL, topic TEXT NOT NULL,
    title TEXT NOT NULL, parts INTEGER NOT NULL, UNIQUE (session, position));
CREATE TABLE answer (attempt INTEGER NOT NULL REFERENCES attempt, label TEXT NOT NULL,
    given TEXT NOT NULL, verdict TEXT NOT NULL, mistake TEXT, message TEXT NOT NULL,
    time TEXT NOT NULL, PRIMARY KEY (attempt, label)) WITHOUT ROWID;
CREATE TABLE hint (attempt INTEGER NOT NULL REFERENCES attempt, label TEXT NOT NULL,
    taken INTEGER NOT NULL, PRIMARY KEY (attempt, label)) WITHOUT ROWID;
INSERT INTO session VALUES (1, '["logistic"]', NULL, '7', 5, '2025-03-01T12:00:00.000000+00:00', NULL);
INSERT INTO attempt VALUES (1, 1, 1, 'aaa-00000-00000', 'long-gone', 'logistic', 'Long gone', 3);
INSERT INTO answer VALUES
    (1, 'a', '4.00', 'correct', NULL, 'The answer is 4.00.', '2025-03-01T12:01:00.000000+00:00'),
    (1, 'b', '0.602', 'wrong', 'log base 10', 'The answer is 1.386.', '2025-03-01T12:02:00.000000+00:00');
INSERT INTO hint VALUES (1, 'a', 2);
