"""Puts what a load skipped or changed into sentences."""

from pysuba.errors import listing
from pysuba.io.dump.interpreter import Shared

_CHANGES = {
    "zero date": "Zero dates, such as 0000-00-00, became NULL in {}.",
    "generated": "Generated columns are not computed, and are NULL where the dump has no value: {}.",
    "now": "The time of loading stands in for a default of CURRENT_TIMESTAMP in {}.",
    "numbered": "AUTO_INCREMENT numbered the rows that had no value in {}.",
    "ignore": "INSERT IGNORE left out rows that repeat a unique key in {}.",
    "replace": "REPLACE overwrote rows that have the same unique key in {}.",
    "discarded": "The dump itself dropped or emptied tables that it had filled: {}.",
}


def notices(load: Shared) -> list[str]:
    sentences = [f"Skipped {_counted(len(names), kind)}: {listing(names)}." for kind, names in load.skipped.items()]
    if load.unfired:
        sentences.append(f"Triggers that would have added or changed rows did not run: {listing(load.unfired)}.")
    if spared := [name for name in load.spared if name.lower() in load.store.existing]:
        sentences.append(f"Kept tables that the dump drops but does not make again: {listing(spared)}.")
    if load.tables.renamed:
        sentences.append(f"Several databases use one table name, so loaded {listing(load.tables.renamed, 20)}.")
    for fate, sentence in _CHANGES.items():
        places = [f"{place} ({_counted(n, 'row')})" for (met, place), n in load.store.changes.items() if met == fate]
        if places:
            sentences.append(sentence.format(listing(places, 10)))
    return sentences


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
