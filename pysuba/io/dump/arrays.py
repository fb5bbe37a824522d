"""Cuts, tests and objects to the cells of one column of a dump."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from pysuba.io.dump.faults import BadCell, excerpt
from pysuba.support.arrays import arrow_array
from pysuba.support.arrow import Array, Flags, binary, contents, flags


def matches(cells: Array, expression: str) -> Flags:
    return flags(pc.match_substring_regex(cells, f"^(?:{expression})$"))


def slices(data: bytes, starts: NDArray[Any], ends: NDArray[Any]) -> Array:
    """data[start:end] for each pair, which must be in order."""
    edges = np.empty(2 * len(starts), np.int64)
    edges[0::2], edges[1::2] = starts, ends
    return pc.take(binary(data, edges), arrow_array(np.arange(0, len(edges), 2)), boundscheck=False)


def without(cells: Array, unwanted: Flags) -> Array:
    """The cells, with nulls in place of some."""
    return cells.take(arrow_array(np.arange(len(cells)), ~unwanted))


def refuse(cells: Array, bad: Flags, cause: str) -> None:
    """Objects to the first bad cell, if there is one."""
    if bad.any():
        row = int(bad.argmax())
        raise BadCell(row, f'"{excerpt(cells.view(pa.large_binary())[row].as_py())}" {cause}')


def refuse_byte(cells: Array, position: int, cause: str) -> None:
    """Objects to the cell that holds a position in their contents."""
    refuse(cells, contents(cells)[1][1:] > position, cause)
