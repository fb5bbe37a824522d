"""Arrow to numpy and back, by way of buffers. The usual calls would import pandas, which takes longer than a run."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Array = NDArray[Any]
Named = dict[str, Array]


def columns_of(batch: pa.RecordBatch) -> list[Array]:
    """Numeric columns that have no NULL."""
    return [np.from_dlpack(column) for column in batch.columns]


def gathered(batches: Iterable[pa.RecordBatch]) -> list[Array]:
    return [np.concatenate(parts) for parts in zip(*map(columns_of, batches), strict=True)]


def arrow_array(values: Array, valid: Array | None = None) -> pa.Array:
    """Numbers or truth values, with nulls where they are not `valid`."""
    buffers = [None if valid is None else _buffer(valid), _buffer(values)]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def batch_of(columns: Mapping[str, Array | pa.Array]) -> pa.RecordBatch:
    arrays = [values if isinstance(values, pa.Array) else arrow_array(values) for values in columns.values()]
    return pa.RecordBatch.from_arrays(arrays, list(columns))


def _buffer(values: Array) -> pa.Buffer:
    return pa.py_buffer(
        np.packbits(values, bitorder="little") if values.dtype == bool else np.ascontiguousarray(values)
    )
