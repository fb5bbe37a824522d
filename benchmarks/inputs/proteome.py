"""A proteome's evidence, as Parquet files named like SUBA's tables."""

from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.inputs.common import draw, popularity, shuffled, untidy, write_model
from benchmarks.peers.locations import CATEGORIES, LOCATIONS

PROTEINS = 35_000
COEXPRESSED = 86  # rows for each protein, which makes three million
FREQUENCIES = np.array([0, 2, 18, 4, 8, 3, 11, 24, 2, 10, 14, 1, 3, 0]) / 100  # of LOCATIONS
SIGNALS = (
    "plastid",
    "mitochondrion",
    "secretory",
    "nucleus",
    "cytosol",
    "peroxisome",
)  # the most often predicted first
WORDS = "protein kinase|5'-3' exonuclease|F-box (DUF295), putative|\"unknown\" protein; RING/U-box|transporter"


def proteome(folder: Path, size: int, seed: int, predictors: int = 22, hub: int = 0) -> None:
    """`hub` of the interactions are those of one gold protein. truth.parquet holds what the labels are a sample of."""
    proteins = Proteins(np.random.default_rng(seed), size)
    rng, ids, truth = proteins.rng, proteins.ids, proteins.truth()
    gold = np.sort(rng.choice(size, max(size // 10, 300), replace=False))
    descriptions = pl.Series(WORDS.split("|")).gather(rng.integers(5, size=size)) + " " + ids.str.slice(4, 3)
    tables = {"tair10": pl.DataFrame({"locus": ids, "description": descriptions}), "gold_std": truth[gold]}
    sources = {
        "src_gfp": ("publications", proteins.publications(size // 4, accuracy=0.8)),
        "src_msms": ("publications", proteins.publications(2 * size, accuracy=0.5)),
        "src_ppi": ("interactions", proteins.interactions(2 * size, gold[0], hub)),
        "atted": ("coexpression", proteins.coexpression()),
    }
    for number in range(predictors):
        kind = "multilabel" if number % 4 == 3 else "categorical"
        sources[f"pred_tool{number}"] = kind, proteins.predictions(kind, number)
    for name, rows in (tables | {name: shuffled(rng, rows) for name, (_, rows) in sources.items()}).items():
        rows.write_parquet(folder / f"{name}.parquet", row_group_size=122_880)
    truth.write_parquet(folder / "truth.parquet")
    described = {name.split("_")[-1]: {"kind": kind, "file": f"{name}.parquet"} for name, (kind, _) in sources.items()}
    write_model(folder / "model.toml", "location", described, universe="tair10.parquet", gold="gold_std.parquet")


class Proteins:
    """Each has a home, and one in eight a second. Its sequence may mislead, and then it misleads many predictors."""

    def __init__(self, rng: np.random.Generator, size: int) -> None:
        self.rng, self.size = rng, size
        numbers = np.sort(rng.choice(500_000, size, replace=False))
        self.ids = pl.Series([f"AT{number // 100_000 + 1}G{number % 100_000:05}.1" for number in numbers])
        self.home = self._anywhere(size)
        self.second = self._mostly(self.home, 7 / 8)
        apparent = self._mostly(self.home, 0.8)
        self.apparent = [self._mostly(apparent, 0.85) for _ in range(4)]  # to each family of predictors
        self.popularity = popularity(rng, size)

    def truth(self) -> pl.DataFrame:
        return pl.DataFrame({"locus": self.ids, "suba_location": _names(1 << self.home | 1 << self.second)})

    def predictions(self, kind: str, number: int) -> pl.DataFrame:
        """A categorical predictor knows two to six categories, and is silent about the others."""
        guess = 1 << self._mostly(self.apparent[number // 2 % 4], self.rng.uniform(0.5, 0.85))
        if kind == "multilabel":
            masks = guess | (1 << self._anywhere(self.size)) * (self.rng.random(self.size) < 0.3)
        else:
            known = [CATEGORIES[name] for name in SIGNALS[: 2 + number % 5]]
            masks = sum(mask * (guess & mask > 0) for mask in known)
        rows = pl.DataFrame({"locus": self.ids, "suba_location": _names(masks)})
        return rows.filter(self.rng.random(self.size) < 0.98)

    def publications(self, rows: int, accuracy: float) -> pl.DataFrame:
        studied = draw(self.rng, self.popularity, rows)
        location = _names(1 << self._mostly(self.home[studied], accuracy))
        return pl.DataFrame(
            {"locus": untidy(self.rng, self.ids[studied]), "location": location, "paper": self._papers(rows)}
        )

    def interactions(self, rows: int, hub: int, hub_partners: int) -> pl.DataFrame:
        a = draw(self.rng, self.popularity, rows)
        b = self._partners(a, alike=0.45)
        a[:hub_partners], b[:hub_partners] = hub, self.rng.choice(self.size, hub_partners, replace=False)
        again = self.rng.random(rows) < 0.1
        a, b = np.append(a, b[again]), np.append(b, a[again])
        return pl.DataFrame({"locusA": self.ids[a], "locusB": self.ids[b], "paper": self._papers(len(a))})

    def coexpression(self) -> pl.DataFrame:
        a, rank = np.divmod(np.arange(self.size * COEXPRESSED), COEXPRESSED)
        ave = (
            self.rng.uniform(0.55, 0.99, self.size)[a]
            - self.rng.gamma(2, 0.001, (self.size, COEXPRESSED)).cumsum(1).ravel()
        ).round(3)
        partners = self.ids[self._partners(a, alike=0.15)]
        return pl.DataFrame({"locus": self.ids[a], "locus_coex": partners, "rank": rank.astype(np.int32), "ave": ave})

    def _partners(self, proteins: np.ndarray, alike: float) -> np.ndarray:
        """Popular proteins, of which the share `alike` are drawn from the same home."""
        counts, by_home, home = np.bincount(self.home), self.home.argsort(kind="stable"), self.home[proteins]
        housemates = by_home[counts.cumsum()[home] - 1 - self.rng.integers(counts[home])]
        return np.where(self.rng.random(len(home)) < alike, housemates, draw(self.rng, self.popularity, len(home)))

    def _papers(self, rows: int) -> np.ndarray:
        return 15_000_000 + 7919 * draw(self.rng, popularity(self.rng, 400), rows)

    def _anywhere(self, size: int) -> np.ndarray:
        return self.rng.choice(len(LOCATIONS), size, p=FREQUENCIES)

    def _mostly(self, locations: np.ndarray, kept: float) -> np.ndarray:
        return np.where(self.rng.random(len(locations)) < kept, locations, self._anywhere(len(locations)))


def _names(masks: np.ndarray) -> pl.Series:
    distinct, places = np.unique(masks, return_inverse=True)
    names = [",".join(name for bit, name in enumerate(LOCATIONS) if mask >> bit & 1) or None for mask in distinct]
    return pl.Series(names, dtype=pl.String).gather(places)
