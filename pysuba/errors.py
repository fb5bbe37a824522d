"""The one exception that users see, and help with wording it."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

TRUST = "If you trust the database, add --trust (trust=True in Python)."


class PysubaError(Exception):
    """A mistake that the user can mend. The message says what, where, and what to do."""


class Doubt(PysubaError):
    """An input has several readings, and one key of the model file picks among them. `choices` are its values."""

    def __init__(self, message: str, key: str = "", choices: Iterable[object] = ()) -> None:
        super().__init__(message)
        self.key, self.choices = key, list(choices)


@contextmanager
def explained() -> Iterator[None]:
    """Turns DuckDB's and the system's complaints into ours."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PysubaError(f"cannot use {error.filename or 'a file'}: {error.strerror or error}.") from error
    except UnicodeDecodeError as error:
        raise PysubaError(f"a file is not UTF-8 text ({error}). Save it as UTF-8.") from error
    except Exception as error:
        if isinstance(error, RuntimeError) and str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        duckdb = sys.modules.get("duckdb")  # not imported for --help
        if not (duckdb and isinstance(error, duckdb.Error)):
            raise
        message = str(error).removeprefix("Invalid Input Error: ")
        if isinstance(error, duckdb.InterruptException) or "KeyboardInterrupt" in message:
            raise KeyboardInterrupt from None
        if isinstance(error, duckdb.OutOfMemoryException):
            message = (
                f"{message.splitlines()[0]}\nRaise --memory-limit, lower --threads, or point TMPDIR at a larger disk."
            )
        elif isinstance(error, duckdb.PermissionException) or "disabled by configuration" in message:
            message = f"{message.splitlines()[0]}\nThe database has a view or macro that reads other files. {TRUST}"
        elif "attached in read-only mode" in message:
            message = "the database is open read-only. To change it, add --write (write=True in Python)."
        elif re.search(r"string .* to UINT64|\(UBIGINT, (STRING|VARCHAR)|\b0x[0-9a-f]", message):
            message += "\nA SET is a bitmap here. Use has_location(column, 'plastid'), or --dialect mysql."
        raise PysubaError(message) from error


def suggest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    spellings = {name.lower(): name for name in known}
    if nearest := get_close_matches(word.lower(), spellings, n=1, cutoff=cutoff):
        return f'Did you mean "{spellings[nearest[0]]}"?'
    return f"Choose from: {listing(spellings.values(), most=30)}."


def listing(items: Iterable[object], most: int = 5) -> str:
    """The first few items, and how many more there are."""
    words = [str(item) for item in items]
    return ", ".join(words[:most]) + (f" and {len(words) - most:,} more" if len(words) > most else "")
