"""db3 files, opened so that SQLite writes nothing beside them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .storage import NO_CHUNK, Channel, Read, Storage

JOURNAL_SUFFIXES = ("-wal", "-journal")


class SqliteFile(Storage):
    """A message's offset is its row id."""

    kind = "db3"

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        with self._connect() as database:
            for number, *fields in database.execute("SELECT id, name, type, serialization_format FROM topics"):
                self.channels[number] = Channel.of(*fields)
            try:
                self._note_rows(database)
            except sqlite3.DatabaseError:
                self.is_cut_off = True

    @contextmanager
    def reading(self) -> Iterator[Read]:
        with self._connect() as database:
            yield lambda _, row: database.execute("SELECT data FROM messages WHERE id = ?", (row,)).fetchone()[0]

    def _note_rows(self, database: sqlite3.Connection) -> None:
        """Leaving out `data` leaves the pages that hold the pictures unread."""
        for channel, time_ns, row in database.execute("SELECT topic_id, timestamp, id FROM messages ORDER BY id"):
            self.note(channel, time_ns, NO_CHUNK, row)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        uri = f"{self.path.resolve().as_uri()}?immutable=1"
        with closing(sqlite3.connect(uri, uri=True, check_same_thread=False)) as database:
            database.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file shorter than its header says
            yield database


def settle_journal(copy: Path) -> None:
    """Fold the rows that are still in a journal into the database. This writes, so it is for copies only."""
    with closing(sqlite3.connect(copy)) as database:
        database.execute("PRAGMA journal_mode = DELETE")
