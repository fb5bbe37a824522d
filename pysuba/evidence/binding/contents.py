"""What the first rows of a table say about its columns, for when their names do not settle their roles."""

import re
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, macros, render
from pysuba.io.readers import Table
from pysuba.model.categories import Categories
from pysuba.model.roles import spelling

MOST_ROWS = 200
_NUMERIC_TYPE = re.compile(r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|FLOAT|DOUBLE|DECIMAL\(.*\)")
_NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+|inf(inity)?)(e[-+−]?\d+)?\s*[%％]?", re.IGNORECASE)
_INDEX_NAME = re.compile(
    r"column[01]?|unnamed:?_?0|\.\.\.1|x|level_0|index|idx|n[or°]?\.?|number|row[_.]?(names?|n\w*|id)?"
)


def is_numeric_type(type: str) -> bool:
    return bool(_NUMERIC_TYPE.fullmatch(type))


class Tally(NamedTuple):
    """The cells of a whole column that are not blank."""

    commonest: dict[str, int]  # with how many rows have each
    distinct: int
    rows: int


class Contents:
    """The rows are fetched only if they are asked about."""

    def __init__(self, db: Engine, table: Table) -> None:
        self._db, self.table = db, table
        self._tallies: dict[str, Tally] = {}

    def tally(self, column: str) -> Tally:
        if column not in self._tallies:
            rows = self._db.rows(
                render("staging/columns/commonest", table=self.table.sql, column=column, most=MOST_ROWS)
            )
            sizes = rows[0][2:] if rows else (0, 0)
            self._tallies[column] = Tally({cell: count for cell, count, *_ in rows}, *sizes)
        return self._tallies[column]

    def share_of_locations(self, column: str, places: Categories) -> float:
        """How much of a column names locations, beside the cells that say that there is none."""
        commonest, _, rows = self.tally(column)
        none = sum(count for cell, count in commonest.items() if places.means_none(cell))
        known = sum(count for cell, count in commonest.items() if places.masks(cell.partition("{")[0], {}))
        return known / max(rows - none, 1)

    def cells(self, column: str) -> list[str]:
        """The first cells of a column that are not blank."""
        return self._cells.get(column, [])

    def holds_numbers(self, column: str) -> bool:
        """A few cells of text among numbers are mistakes, which are named when the column is read."""
        if self.table.columns[column] != "VARCHAR":
            return is_numeric_type(self.table.columns[column])
        cells = self.cells(column)
        return 10 * sum(1 for cell in cells if _NUMBER.fullmatch(cell)) >= 9 * len(cells)

    def holds_integers(self, column: str) -> bool:
        cells = self.cells(column)
        return bool(cells) and all(re.fullmatch(r"[0-9]+(\.0)?", cell) for cell in cells)

    def holds_any_number(self, column: str) -> bool:
        """Or else nothing at all."""
        cells = self.cells(column)
        return not cells or any(map(_NUMBER.fullmatch, cells))

    def holds_names(self, column: str) -> bool:
        """Whether most cells are one word that is no number, as ids are."""
        cells = self.cells(column)
        return 2 * sum(1 for cell in cells if " " not in cell and not _NUMBER.fullmatch(cell)) > len(cells)

    def is_mostly_distinct(self, column: str) -> bool:
        return 4 * len(set(self.cells(column))) > len(self.cells(column)) > 0

    def counts_up(self, column: str) -> bool:
        """Whether a column goes 0, 1, 2… or 1, 2, 3…"""
        cells = self.cells(column)
        return len(cells) > 2 and any(cells == list(map(str, range(start, start + len(cells)))) for start in (0, 1))

    def counts_rows(self, column: str) -> bool:
        """Whether whole numbers are too small to be a database's ids: none is far above the number of rows."""
        [(rows, highest)] = self._db.rows(render("staging/columns/highest", table=self.table.sql, column=column))
        return bool(highest is not None and highest <= 2 * rows + 10)

    def number_type(self, column: str) -> str | None:
        """The type of number that a whole column of text can become with no loss, as `load` decides it."""
        if not self.holds_numbers(column):
            return None
        cells = Sql(f"({render('staging/columns/filled_cells', table=self.table.sql, column=column)})")
        [(type,)] = self._db.rows(render("io/loading/types", table=replace(self.table, sql=cells), columns=["cell"]))
        return str(type) if type else None

    def is_index(self, column: str) -> bool:
        """Whether a column is the row numbers that R, pandas or a spreadsheet's user put first."""
        if column != next(iter(self.table.columns)) or not _INDEX_NAME.fullmatch(spelling(column)):
            return False
        return self.holds_integers(column) and len(set(self.cells(column))) == len(self.cells(column))

    @cached_property
    def _cells(self) -> dict[str, list[str]]:
        stored = self._db.columns(self.table.sql)
        columns = [name for name, type in self.table.columns.items() if name in stored and type != "FLOAT"]
        if not columns:
            return {}
        rows = self._db.rows(
            render("staging/columns/first_cells", table=self.table.sql, columns=columns, most=MOST_ROWS)
        )
        blanks = macros("staging/blanks").words
        return {
            name: [cell.strip() for cell in cells if cell is not None and cell.strip().lower() not in blanks]
            for name, *cells in zip(columns, *rows, strict=True)
        }
