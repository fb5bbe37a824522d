"""One input of `init`, and what has been made of it so far."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from pysuba.evidence.binding.contents import Contents
from pysuba.io.readers import Table
from pysuba.model import layout
from pysuba.model.inputs import Columns
from pysuba.model.roles import ID_ROLES, find_column

Shape = Literal["proteins", "pairs", "complexes", "aliases", "orthologues"]  # what one row is about


@dataclass(eq=False)
class Given:
    name: str
    keys: dict[str, Any]  # how a model file names its rows
    contents: Contents
    is_gold: bool = False  # whether the user said so
    doubt: str = ""  # what had to be guessed just to read it
    shape: Shape = "proteins"
    roles: dict[str, Any] = field(default_factory=dict)  # a column each, or a list of them
    other_ids: list[dict[str, str]] = field(default_factory=list)  # columns that could stand in for its ids
    locations: list[str] = field(default_factory=list)  # the columns that name locations
    via: "Given | None" = None  # the table of orthologues, if it is about another organism

    @property
    def table(self) -> Table:
        return self.contents.table

    @property
    def is_the_universe(self) -> bool:
        """By its name in SUBA's layout."""
        return self.name.lower() == layout.INPUT_TABLES["universe"]

    @property
    def is_in_layout(self) -> bool:
        """Whether its name says that it is the universe or evidence."""
        return self.is_the_universe or bool(layout.sources_of([self.name]))

    @property
    def ids(self) -> list[str]:
        """The columns that name its proteins."""
        roles = (*ID_ROLES, "alias") if self.shape == "aliases" else ID_ROLES
        return [column for role in roles for column in self.columns_of(role)]

    @property
    def size(self) -> int:
        """How many proteins it is about."""
        return self.contents.tally(self.ids[0]).distinct if self.ids else 0

    @property
    def spare(self) -> list[str]:
        """The columns that have no role yet, and are no row numbers."""
        taken = {column for role in self.roles for column in self.columns_of(role)} | {*self.locations}
        taken |= {column for ids in self.other_ids for column in ids.values()}
        return [name for name in self.table.columns if name not in taken and not self.numbers_rows(name)]

    def numbers_rows(self, column: str) -> bool:
        if not self.table.headerless:
            return self.contents.is_index(column)
        return (
            len(self.table.columns) > 2 and column == next(iter(self.table.columns)) and self.contents.counts_up(column)
        )

    def holds_numbers(self, column: str) -> bool:
        """A column that starts with blanks is judged by the rest."""
        if self.table.columns[column] == "VARCHAR" and not self.contents.cells(column):
            commonest = self.contents.tally(column).commonest
            return bool(commonest) and all(re.fullmatch(r"[-+\d.,e]+", cell, re.IGNORECASE) for cell in commonest)
        return self.contents.holds_numbers(column)

    def columns_of(self, role: str) -> list[str]:
        columns = self.roles.get(role) or []
        return [columns] if isinstance(columns, str) else columns

    def named(self, role: str) -> Any:
        """The column that its format or its header gives a role."""
        return self.table.roles.get(role) or find_column(role, self.table.columns)

    def columns_key(self, roles: dict[str, Any]) -> dict[str, Columns]:
        """The `columns` that a run needs to find these roles. It gives "" to one that must be left unfilled."""
        names = list(self.table.columns)
        if not self.table.headerless:
            return {role: column or "" for role, column in roles.items() if (column or None) != self.named(role)}
        if [column for column in roles.values() if column] == names and "complex" not in roles:
            return {}
        return {role: names.index(column) + 1 if column else "" for role, column in roles.items()}


def words(name: str) -> str:
    """A name as lower-case words: "X..AAs" gives "x aas", and "pValue_2" gives "p value 2"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))
