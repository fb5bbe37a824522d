"""What a reader gives back."""

from collections.abc import Collection
from dataclasses import dataclass, field

from pysuba.engine.templates import Sql
from pysuba.errors import PysubaError, suggest

LEFT_OUT = "pysuba_left_out"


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
