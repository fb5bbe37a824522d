"""What a reader is asked for, and what it gives back."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from pysuba.errors import PysubaError, suggest
from pysuba.templates import Sql

LEFT_OUT = "pysuba_left_out"


@dataclass(frozen=True)
class ReadOptions:
    """How to read an input. docs/formats.md describes all but the last three, which come from the model."""

    format: str | None = None
    header: bool | None = None
    sheet: str | None = None
    namespace: str | None = None
    include: tuple[str, ...] = ()
    evidence: tuple[str, ...] | None = None
    ontology: Path | None = None
    part: str | None = None
    locations: tuple[tuple[str, str], ...] = ()  # (a GO term's id or lower-case name, its location)
    expected: tuple[str, ...] = ()  # column names, as a hint for finding the header
    mentions: str | None = None  # all that is said of its columns, in lower case. Without this, any may be needed


@dataclass
class Table:
    """An input's rows, and what its format says about them."""

    sql: Sql
    columns: dict[str, str]
    format: str
    headerless: bool = False
    roles: dict[str, str] = field(default_factory=dict)
    score_range: tuple[float, float] | None = None
    decimal_comma: bool = False
    left_out: str | None = None  # an extra column: NULL for a usable row, or else the reason
    notices: list[str] = field(default_factory=list)
    parts: dict[str, str] = field(default_factory=dict)  # the kind of each table in a file that holds several


def choice(option: str, value: str, known: Collection[str], file: object) -> str:
    """The known spelling of an option's value, whatever its letter case."""
    for spelling in known:
        if spelling.lower() == value.strip().lower():
            return spelling
    raise PysubaError(f'{option} = "{value}" does not suit {file}. {suggest(value, known)}')
