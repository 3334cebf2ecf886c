"""The SQLite file: where it lies, whether it is fit to use, and one transaction at a time."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from formulas.errors import InputError

FORMAT = 1
_APPLICATION = int.from_bytes(b"byhd")
_TABLES = {"session", "attempt", "answer", "hint"}
_PATIENCE = 20  # seconds to wait for another run's transaction
_OUT_OF_REACH = ("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_BUSY")


def usual_path() -> Path:
    home = os.environ.get("BYHAND_HOME") or user_data_path("byhand", appauthor=False)
    return Path(home, "progress.sqlite3").expanduser()


class Database:
    """It holds no connection, so threads can share it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._examined = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A store that does not exist yet reads as an empty one, and is not created."""
        with self._explained():
            begun = self.path.exists() and self.path.stat().st_size > 0
            with self._transaction(self.path if begun else ":memory:", "DEFERRED") as connection:
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is on the disk when the block ends, or none of it."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._transaction(self.path, "IMMEDIATE") as connection:
                yield connection
                connection.commit()

    @contextmanager
    def _transaction(self, file: Path | str, lock: str) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(file, timeout=_PATIENCE, isolation_level=None)) as connection:
            connection.execute(f"BEGIN {lock}")
            listing = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            tables = {name for (name,) in listing}
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if tables or version:
                self._examine(connection, version, tables)
            else:
                _create(connection)
            yield connection

    def _examine(self, connection: sqlite3.Connection, version: int, tables: set[str]) -> None:
        if version > FORMAT:
            raise InputError(
                f"The progress in {self.path} was saved by a newer byhand, in format {version}; "
                f"this one reads format {FORMAT}. It is left untouched. Upgrade byhand, or set "
                "BYHAND_HOME to another folder."
            )
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        if (application, version) != (_APPLICATION, FORMAT) or not tables >= _TABLES:
            raise sqlite3.DatabaseError("its tables are not byhand's")
        # Once is enough, since this reads the whole file.
        if not self._examined and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")
        self._examined = True

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (OSError, sqlite3.DatabaseError, ValueError) as error:
            code = getattr(error, "sqlite_errorname", "")
            if isinstance(error, OSError) or code.startswith(_OUT_OF_REACH):
                raise InputError(
                    f"Progress cannot be kept in {self.path}: "
                    f"{getattr(error, 'strerror', error)}. Check that the folder can be written "
                    "to, or set BYHAND_HOME to another."
                ) from None
            raise InputError(
                f"The progress in {self.path} is damaged: {error}. It is left untouched. Put back "
                "a copy of the file, or move it away to start afresh."
            ) from None


def _create(connection: sqlite3.Connection) -> None:
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    # One by one, since executescript would first commit, and so let another run in.
    for statement in schema.split(";\n"):
        connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {_APPLICATION}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")
