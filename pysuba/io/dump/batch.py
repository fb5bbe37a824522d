"""Rows that wait to be written together, and their conversion to Arrow columns."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pysuba.errors import PysubaError
from pysuba.io.dump.arrays import matches, refuse, without
from pysuba.io.dump.faults import BadCell, fault
from pysuba.io.dump.rows import Rows
from pysuba.io.dump.schema import Column, Table
from pysuba.io.dump.session import Settings
from pysuba.io.dump.values import ColumnReader
from pysuba.support.arrays import arrow_array
from pysuba.support.arrow import Array, as_numpy, flags

Changes = Counter[tuple[str, str]]  # (fate, "table.column") -> cells


class Insert(NamedTuple):
    """What the rows of a batch have in common."""

    path: Path
    columns: tuple[str, ...]
    on_duplicate: str  # "fail", "ignore" or "replace"
    settings: Settings


@dataclass
class Batch:
    table: Table
    insert: Insert
    pieces: list[tuple[int, Rows]] = field(default_factory=list)  # each with the line that it starts on

    def __len__(self) -> int:
        return sum(len(rows) for _, rows in self.pieces)

    def to_arrow(self, changes: Changes, highest: Callable[[Column], int]) -> Array:
        """A table with the row's number, then a column c1, c2… for each of ours. `highest` looks at stored rows."""
        pieces = [rows for _, rows in self.pieces]
        text = b"".join(rows.text for rows in pieces)
        shifts = np.cumsum([0, *(len(rows.text) for rows in pieces)]).tolist()
        starts = np.concatenate([rows.starts + shift for rows, shift in zip(pieces, shifts, strict=False)], axis=1)
        ends = np.concatenate([rows.ends + shift for rows, shift in zip(pieces, shifts, strict=False)], axis=1)
        count = starts.shape[1]
        places = {name: place for place, name in enumerate(self.insert.columns)}
        arrays = {"position": arrow_array(np.arange(count, dtype=np.int32))}
        for number, column in enumerate(self.table.columns, 1):
            reader, place = ColumnReader(column, self.insert.settings), places.get(column.name)
            try:
                values = reader.defaults(count) if place is None else reader.read(text, starts[place], ends[place])
                arrays[f"c{number}"] = self._numbered(values, reader, highest) if column.auto_increment else values
            except BadCell as error:
                raise self.fault(error.row, column, str(error)) from None
            changes.update({(fate, f"{self.table.name}.{column.name}"): n for fate, n in reader.changes.items() if n})
        return pa.Table.from_arrays(list(arrays.values()), list(arrays))

    def fault(self, row: int, column: Column, cause: str) -> PysubaError:
        pieces = iter(self.pieces)
        line, rows = next(pieces)
        while row >= len(rows):
            row -= len(rows)
            line, rows = next(pieces)
        place = f'in column "{column.name}" of table "{self.table.name}"'
        return fault(self.insert.path, line + rows.lines_before(row), f"{place}, {cause}")

    def _numbered(self, values: Array, reader: ColumnReader, highest: Callable[[Column], int]) -> Array:
        """Gives each row without a number one more than the highest before it, as AUTO_INCREMENT does."""
        missing = flags(values.is_null())
        if self.insert.settings.zero_is_automatic:
            missing |= matches(values, "0+")
        if not missing.any():
            return values
        refuse(values, ~missing & ~matches(values, r"-?\d{1,18}"), "is not a whole number to count on from.")
        floor = min(max(highest(reader.column), self.table.auto_increment - 1, 0), 10**18)
        given, made = without(values, missing), missing.cumsum()
        peaks = np.maximum.accumulate(np.maximum(np.where(missing, floor, as_numpy(given, np.int64) - made), floor))
        reader.changes["numbered"] += int(made[-1])
        return pc.coalesce(given, arrow_array(peaks + made).cast(pa.large_string()))
