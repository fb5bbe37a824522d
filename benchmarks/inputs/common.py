"""What the generators share."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl


def popularity(rng: np.random.Generator, size: int) -> np.ndarray:
    """Cumulative chances with a heavy tail, so that a few proteins are hubs."""
    weights = rng.lognormal(0, 0.9, size).cumsum()
    return weights / weights[-1]


def draw(rng: np.random.Generator, cumulative: np.ndarray, size: int) -> np.ndarray:
    return cumulative.searchsorted(rng.random(size))


def untidy(rng: np.random.Generator, ids: pl.Series) -> pl.Series:
    """One id in a hundred is in lower case, and one in a thousand ends in a space."""
    chance = pl.Series(rng.random(len(ids)))
    spelled = pl.when(chance < 0.01).then(ids.str.to_lowercase()).when(chance > 0.999).then(ids + " ").otherwise(ids)
    return pl.select(spelled).to_series()


def shuffled(rng: np.random.Generator, rows: pl.DataFrame) -> pl.DataFrame:
    return rows[rng.permutation(len(rows))]


def write_model(path: Path, task: str, sources: dict[str, dict[str, Any]], **inputs: str | Path) -> None:
    tables = {key: {"file": file} for key, file in inputs.items()}
    tables |= {f"sources.{name}": keys for name, keys in sources.items()}
    lines = [f'task = "{task}"']
    for name, keys in tables.items():
        lines += [f"\n[{name}]", *(f"{key} = {json.dumps(value, default=str)}" for key, value in keys.items())]
    path.write_text("\n".join(lines) + "\n")
