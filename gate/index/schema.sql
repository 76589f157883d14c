-- Every BIGINT that names something is `keys.key` of its text: a path, a symbol id or a table's key.
-- Each row belongs to the file whose facts or resolution made it, and is replaced with it.
-- tables.py has a type for the rows of each table.

CREATE TABLE note (name TEXT, value TEXT);

-- Pickled facts by "blob dialect". `used` orders them for eviction. They are compressed already.
CREATE TABLE facts (key BIGINT, used BIGINT, data BLOB USING COMPRESSION uncompressed);

-- The packed declarations of the preludes and stubs that were needed so far.
CREATE TABLE shipped (name TEXT, data BLOB);

-- `unread` holds the words in the parts that could not be parsed.
CREATE TABLE file (file BIGINT, path TEXT, blob TEXT, family TEXT, dialect TEXT, facts BIGINT, gap TEXT, unread TEXT);

-- What a file publishes. `ask` is the hash under which reading this name is recorded, `every` that for its whole table.
-- `is_shared`: the declaration does not name its file, so others can publish the very same, as with `package app;`.
CREATE TABLE entry (file BIGINT, tbl BIGINT, name TEXT, ask UINTEGER, every UINTEGER, is_shared BOOLEAN, data TEXT);

CREATE TABLE symbol (
    file BIGINT, key BIGINT, id TEXT, name TEXT, kind TEXT, start_line INTEGER, end_line INTEGER,
    flags INTEGER, signature TEXT, family TEXT, name_key BIGINT
);

-- The hashes of the keys that resolving a file asked for, misses included. NULL if there are none.
CREATE TABLE asked (file BIGINT, hashes UINTEGER[]);

-- `name` is how the source spells the target. `receiver` is the type that the reference dispatches on, or 0.
-- `dispatch`: the target takes the place of another in some builds.
-- `is_link`: code outside tests only names the target's route, as `url_for("login")` does, and does not run it.
CREATE TABLE edge (
    file BIGINT, src BIGINT, dst BIGINT, dst_file BIGINT, kind TEXT, confidence DOUBLE, line INTEGER,
    name TEXT, receiver BIGINT, dispatch BOOLEAN, is_link BOOLEAN
);

-- A reference to `base` on a `receiver` may run `method`.
CREATE TABLE override (file BIGINT, method BIGINT, receiver BIGINT, base BIGINT);

-- Members of values whose type is unknown. `name_key` joins them with the symbols of that name and family.
CREATE TABLE unresolved (file BIGINT, src BIGINT, name_key BIGINT, kind TEXT, line INTEGER);

-- References to code outside the repository, by its dotted name.
CREATE TABLE outside (file BIGINT, src BIGINT, name TEXT, kind TEXT, line INTEGER);

CREATE TABLE entry_point (file BIGINT, symbol BIGINT, kind TEXT, label TEXT);

-- What a file says about HTTP: its `Declared` and its `Send`s. The next two tables, and the REQUESTS edges, follow.
CREATE TABLE wiring (file BIGINT, declared TEXT, sends TEXT);

-- `file` registers it, and `data` is the whole `Route`. `handler` is 0 for outside code, and `view` its class or 0.
CREATE TABLE route (file BIGINT, key BIGINT, handler BIGINT, view BIGINT, verb TEXT, url TEXT, name TEXT, data TEXT);

-- A row for each route that a `Request` matches, or one whose `route` is 0.
CREATE TABLE request (
    file BIGINT, src BIGINT, line INTEGER, verb TEXT, url TEXT, name TEXT, host TEXT, route BIGINT,
    confidence DOUBLE, data TEXT
);

CREATE TABLE fault (file BIGINT, data TEXT);

-- Imports that lead to no file. `tail` is the key of the specifier's last word, and `data` an `UnlinkedImport`.
CREATE TABLE unlinked_import (file BIGINT, tail BIGINT, data TEXT);
