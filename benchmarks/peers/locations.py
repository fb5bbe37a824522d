"""SUBA's locations and categories, and the thresholds for co-expression."""

LOCATIONS = [
    *("cell plate", "cytoskeleton", "cytosol", "endoplasmic reticulum", "extracellular", "golgi", "mitochondrion"),
    *("nucleus", "peroxisome", "plasma membrane", "plastid", "unclear", "vacuole", "endosome"),
]
CATEGORIES = {
    "cytosol": 1 << 1 | 1 << 2,
    "mitochondrion": 1 << 6,
    "nucleus": 1 << 7,
    "peroxisome": 1 << 8,
    "plastid": 1 << 10,
    "secretory": 0x1238,
}
MIN_AVE = dict.fromkeys(CATEGORIES, 0.5) | {"cytosol": 0.7, "mitochondrion": 0.6, "plastid": 0.8}
MAX_RANK = 50


def mask_of(names: str) -> int:
    return sum(1 << LOCATIONS.index(name) for name in names.split(","))
