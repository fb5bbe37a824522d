"""A naive interaction run by pandas and scipy: network_pandas FOLDER OUT.tsv"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.peers.pairs import posterior


def main(folder: Path, output: str) -> None:
    tables = [
        pd.read_csv(folder / f"{name}.tsv", sep="\t", engine="pyarrow", dtype={"a": "category", "b": "category"})
        for name in ("edges", "confidence", "database", "gold")
    ]
    edges, confidence, database, gold = tables
    proteins = _tidy(edges["a"]).append(_tidy(edges["b"])).unique()
    for rows in tables:  # an unknown protein has the code -1, which makes its pair negative and so unmatched
        a, b = (proteins.get_indexer(_tidy(rows[end]))[rows[end].cat.codes] for end in "ab")
        rows["pair"] = np.minimum(a, b) * len(proteins) + np.maximum(a, b)
    pairs = edges.drop_duplicates("pair").set_index("pair")[["a", "b"]]

    def highest(rows: pd.DataFrame, column: str) -> np.ndarray:
        return rows.groupby("pair", sort=False)[column].max().reindex(pairs.index).to_numpy(float)

    scores = [highest(edges, "score"), highest(confidence, "score")]
    pairs["probability"] = posterior(scores, pairs.index.isin(database["pair"]), highest(gold, "label"))
    pairs.to_csv(output, sep="\t", index=False)


def _tidy(ids: pd.Series) -> pd.Index:
    return ids.cat.categories.str.strip().str.upper()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
