"""An interaction network as text: a scored edge list, a second score, a database and a gold standard."""

from contextlib import ExitStack
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.inputs.common import draw, popularity, shuffled, untidy, write_model

EDGES = 5_000_000
CHUNK = 2_500_000
MODULES = 250
SOURCES = {
    "classifier": {"kind": "score", "file": "edges.tsv"},
    "confidence": {"kind": "score", "file": "confidence.tsv"},
    "database": {"kind": "membership", "file": "database.tsv"},
}


def network(folder: Path, edges: int, seed: int, hub: int = 0) -> None:
    """`hub` of the edges are those of one protein. pairs.txt says how many distinct pairs the edge list has."""
    interactome = Interactome(np.random.default_rng(seed), edges, at_least=hub)
    keys = []
    with ExitStack() as stack:
        files = {}
        for start in range(0, edges, CHUNK):
            a, b = interactome.pairs(min(CHUNK, edges - start))
            if hub and not start:
                a[:hub], b[:hub] = 0, np.arange(hub)
            keys.append(np.minimum(a, b) << 32 | np.maximum(a, b))
            for name, rows in interactome.evidence(a, b).items():
                if not start:
                    files[name] = stack.enter_context((folder / f"{name}.tsv").open("wb"))
                rows.write_csv(files[name], separator="\t", include_header=not start)
    (folder / "pairs.txt").write_text(str(1 + np.count_nonzero(np.diff(np.sort(np.concatenate(keys))))))
    members = pl.DataFrame({"id": interactome.ids, "complex": np.arange(len(interactome.ids)) % MODULES})
    members.with_columns(complex=pl.format("CPX-{}", "complex")).write_csv(folder / "modules.tsv", separator="\t")
    write_model(folder / "model.toml", "interaction", SOURCES, universe="edges.tsv", gold="gold.tsv")


def distinct_pairs(folder: Path) -> int:
    return int((folder / "pairs.txt").read_text())


def catalogued(folder: Path, network: Path, largest: int) -> None:
    """The network with complexes as its gold standard: half of its proteins, with `largest` in one more complex."""
    members = pl.read_csv(network / "modules.tsv", separator="\t")
    members = members.head(max(len(members) // 2, largest))
    giant = members.head(largest).with_columns(complex=pl.lit("giant"))
    pl.concat([members, giant]).write_csv(folder / "complexes.tsv", separator="\t")
    sources = {name: keys | {"file": Path("..", network.name, keys["file"])} for name, keys in SOURCES.items()}
    universe = sources["classifier"]["file"]
    write_model(folder / "model.toml", "interaction", sources, universe=universe, gold="complexes.tsv")


class Interactome:
    """Two proteins truly interact if they are in one module."""

    def __init__(self, rng: np.random.Generator, edges: int, at_least: int) -> None:
        self.rng = rng
        size = MODULES * (1 + max(int(14 * edges**0.5), at_least) // MODULES)
        self.ids = pl.Series([_accession(number) for number in rng.choice(3 * 10 * 36**3, size, replace=False)])
        self.popularity = popularity(rng, size)

    def pairs(self, size: int) -> tuple[np.ndarray, np.ndarray]:
        """Drawn independently, so a few in a hundred come again, either way round."""
        a, b = (draw(self.rng, self.popularity, size) for _ in "ab")
        return a, np.where(self.rng.random(size) < 0.08, b - b % MODULES + a % MODULES, b)

    def evidence(self, a: np.ndarray, b: np.ndarray) -> dict[str, pl.DataFrame]:
        """The edge list, and other files that cover some of it and some pairs beyond it."""
        rng, listed = self.rng, len(a)
        a, b = (np.append(*ends) for ends in zip((a, b), self.pairs(listed // 5), strict=True))
        true = a % MODULES == b % MODULES
        looks_true = true ^ (rng.random(len(a)) < 0.04)  # which misleads both scores at once
        first, second = (rng.beta(np.where(looks_true, high, 1.5), np.where(looks_true, 2, 5)) for high in (4, 3))

        def some(if_true: float, if_false: float, **columns: np.ndarray) -> pl.DataFrame:
            rows = rng.random(len(a)) < np.where(true, if_true, if_false)
            flipped = rng.random(rows.sum()) < 0.5
            ends = {"a": np.where(flipped, b[rows], a[rows]), "b": np.where(flipped, a[rows], b[rows])}
            spelled = {end: untidy(rng, self.ids[numbers]) for end, numbers in ends.items()}
            return shuffled(rng, pl.DataFrame(spelled | {name: values[rows] for name, values in columns.items()}))

        edges = pl.DataFrame({"a": self.ids[a[:listed]], "b": self.ids[b[:listed]], "score": first[:listed].round(4)})
        return {
            "edges": edges,
            "confidence": some(0.8, 0.45, score=second.round(3)),
            "database": some(0.5, 0.04),
            "gold": some(0.1, 0.03, label=true.astype(np.int8)),
        }


def _accession(number: int) -> str:
    """Shaped like UniProt's, such as Q9FK25."""
    rest, middle = divmod(int(number), 36**3)
    return f"{'OPQ'[rest // 10]}{rest % 10}{np.base_repr(middle, 36):0>3}{number % 7}"
