"""The store's tables: for each format, what leads to it from the one before."""

FORMATS = (
    """
    CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
    INSERT INTO counters VALUES ('revision', 0);
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        started TEXT NOT NULL,
        practice INTEGER NOT NULL,
        continues INTEGER,
        revision INTEGER NOT NULL DEFAULT 0,
        length INTEGER NOT NULL DEFAULT 0,
        headline TEXT NOT NULL DEFAULT '',
        ending TEXT
    );
    CREATE TABLE entries (
        match INTEGER NOT NULL, position INTEGER NOT NULL, entry BLOB NOT NULL, PRIMARY KEY (match, position)
    );
    CREATE TABLE cards (
        game TEXT NOT NULL, deck TEXT NOT NULL, name TEXT NOT NULL,
        used INTEGER NOT NULL, fields TEXT NOT NULL,
        PRIMARY KEY (game, deck, name)
    ) WITHOUT ROWID;
    CREATE TABLE switches (game TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (game, id)) WITHOUT ROWID;
    CREATE TABLE events (number INTEGER PRIMARY KEY AUTOINCREMENT, event TEXT NOT NULL);
    """,
    """
    CREATE TABLE checksums (
        name TEXT NOT NULL, key TEXT NOT NULL, checksum INTEGER NOT NULL, PRIMARY KEY (name, key)
    ) WITHOUT ROWID;
    CREATE TABLE renames (
        game TEXT NOT NULL, deck TEXT NOT NULL, old TEXT NOT NULL, new TEXT NOT NULL,
        PRIMARY KEY (game, deck, old)
    ) WITHOUT ROWID;
    CREATE TABLE looks (
        id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL, deck TEXT NOT NULL, name TEXT NOT NULL,
        format INTEGER NOT NULL, taught_by TEXT, title TEXT, numerals TEXT,
        thumbnail BLOB NOT NULL, jpeg BLOB NOT NULL
    );
    CREATE INDEX looks_by_card ON looks (game, deck, name, format);
    CREATE INDEX looks_by_move ON looks (taught_by);
    ALTER TABLE matches ADD COLUMN name TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD COLUMN put_away INTEGER NOT NULL DEFAULT 0;
    UPDATE matches SET put_away = 1 WHERE ending IS NOT NULL;
    """,
)
FORMAT = len(FORMATS)


def upgrade_script(found: int) -> str:
    """One transaction, so a power cut leaves the old format or the new. An empty file is format 0."""
    return f"BEGIN IMMEDIATE; {''.join(FORMATS[found:])} PRAGMA user_version = {FORMAT}; COMMIT;"
