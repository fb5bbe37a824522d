"""How the parts of the loader object to a dump. Each says why; a caller that knows the place adds it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pysuba.errors import PysubaError


class Refusal(Exception):
    """Why a statement cannot be loaded."""

    def __init__(self, cause: str, lines_down: int = 0) -> None:
        super().__init__(cause)
        self.lines_down = lines_down


class BadCell(Exception):
    """Why one value of a column cannot be loaded."""

    def __init__(self, row: int, cause: str) -> None:
        super().__init__(cause)
        self.row = int(row)


def fault(path: Path, line: int, cause: object) -> PysubaError:
    return PysubaError(f"{path}, line {line}: {cause}")


@contextmanager
def located(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise fault(path, line + refusal.lines_down, refusal) from None


def excerpt(text: bytes | str, most: int = 60) -> str:
    """The start of some text, on one line and safe to print."""
    start = text[:most] if isinstance(text, str) else text[:most].decode(errors="replace")
    printable = "".join(letter if letter.isprintable() else "?" for letter in " ".join(start.split()))
    return printable + ("…" if len(text) > most else "")
