"""Arrow columns of text, or with nulls, by way of buffers. They need pyarrow.compute, which arrays.py does without."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Array = Any  # pyarrow ships no types
Flags = NDArray[np.bool_]


def as_numpy(array: Array, dtype: type[np.generic]) -> NDArray[Any]:
    """An array as numbers of one type. What stands for a null is arbitrary."""
    array = array.cast(pa.from_numpy_dtype(dtype))
    return np.frombuffer(array.buffers()[1], dtype, array.offset + len(array))[array.offset :]


def flags(condition: Array) -> Flags:
    """Where a boolean array is true, rather than false or null."""
    return as_numpy(pc.and_kleene(condition, condition.is_valid()), np.uint8).astype(bool)


def binary(data: Any, offsets: NDArray[Any]) -> Array:
    """Item i is data[offsets[i] : offsets[i + 1]]."""
    buffers = [None, pa.py_buffer(offsets.astype(np.int64, copy=False)), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, buffers)


def contents(cells: Array) -> tuple[bytes, NDArray[np.int64]]:
    """The inverse of `binary`."""
    _, offsets, data = cells.buffers()
    edges = np.frombuffer(offsets, np.int64, len(cells) + 1, 8 * cells.offset)
    return data[edges[0] : edges[-1]].to_pybytes() if data else b"", edges - edges[0]


def strings(items: list[str] | tuple[str, ...]) -> Array:
    encoded = [item.encode() for item in items]
    return as_text(binary(b"".join(encoded), np.cumsum([0, *map(len, encoded)])))


def as_text(cells: Array) -> Array:
    """Bytes that are known to be UTF-8."""
    return cells.view(pa.large_string())
