"""What a reader gives back."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, Literal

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
    roles: dict[str, Any] = field(default_factory=dict)  # a column each, or for `alias` and `values` a list of them
    score_range: tuple[float, float] | None = None
    decimal_comma: bool = False
    left_out: str | None = None  # an extra column: NULL for a usable row, or else the reason
    notices: list[str] = field(default_factory=list)
    parts: dict[str, str] = field(default_factory=dict)  # the kind of each table in a file that holds several
    short_names: dict[str, str] = field(default_factory=dict)  # under a two-row header: F1 for the column Ratios F1
    kind: str | None = None  # the kind of source that suits it best, or "aliases" or "orthologues". None if plain
    may_be_gold: bool = False  # whether it is curated or observed, and not predicted or scored
    absent: Literal["count", "ignore"] = "count"  # "ignore" where a protein has no row because nobody looked


def choice(option: str, value: str, known: Collection[str], file: object) -> str:
    """The known spelling of an option's value, whatever its letter case."""
    for spelling in known:
        if spelling.lower() == value.strip().lower():
            return spelling
    raise PysubaError(f'{option} = "{value}" does not suit {file}. {suggest(value, known)}')
