"""Arrow to numpy and back, by way of buffers. The usual calls would import pandas, which takes longer than a run."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


def columns_of(batch: pa.RecordBatch) -> list[NDArray[Any]]:
    """Numeric columns that have no NULL."""
    return [np.from_dlpack(column) for column in batch.columns]


def gathered(batches: Iterable[pa.RecordBatch]) -> list[NDArray[Any]]:
    return [np.concatenate(parts) for parts in zip(*map(columns_of, batches), strict=True)]


def batch_of(columns: dict[str, NDArray[Any]]) -> pa.RecordBatch:
    arrays = []
    for values in columns.values():
        packed = np.packbits(values, bitorder="little") if values.dtype == bool else np.ascontiguousarray(values)
        arrays.append(
            pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(packed)])
        )
    return pa.RecordBatch.from_arrays(arrays, list(columns))
