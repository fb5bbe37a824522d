"""Tells a plain table's columns of numbers apart: measurements, probabilities, a score, and facts about the protein."""

import re
from collections import Counter
from contextlib import suppress

from pysuba.explore.drafting.given import Given, words
from pysuba.model.categories import PRESETS, Categories

_SCORE_NAME = re.compile(r"score|prob|conf|\b(p ?int|[pqe] ?val\w*|b?fdr|padj|weight|corr\w*|mist|wdn?|avgp)\b")
_QUALITY_NAME = re.compile(  # how well a protein was identified, which a table may say for every fraction
    r"\b(coverage|pep\w*|psms?|unique|razor|spectra|counts?|variability|sd|sem|cv|(pca?|umap|t ?sne) [123xy]$)\b"
)
_FACT_NAME = re.compile(  # what describes a protein, and says nothing of where it was found
    r"\b(len|length|size|aas?|amino acids?|residues|mass|mw|mol \w+|molecular \w+|k ?da|p ?i|isoelectric|gravy|charge"
    r"|^n|^no|num\w*|ids?|entrez|taxon\w*|index|rank|start|end|year|pubmed|pmid|total|sum|mean|average|median)\b"
)
_CLASSIFIER_NAME = re.compile(
    r"\b(svm|tagm|mcmc|bandle|knn|rf|forest|nn(et)?|ksvm|plsda|nb|xg?boost|pd|pred\w*|assign\w*|class\w*|calls?"
    r"|cluster\w*|alloc\w*|final|consensus|outlier|shannon|entropy|posterior|leiden|louvain)\b"
)
SERIES = 3  # This many columns that differ only in a number are fractions, replicates or dimensions.


def is_a_classifiers(column: str) -> bool:
    return bool(_CLASSIFIER_NAME.search(words(column)))


def numbers(given: Given) -> list[str]:
    return [column for column in given.spare if given.holds_numbers(column)]


def score(given: Given, besides: str | None = None) -> str | None:
    """The column of numbers that is named like a score, or else the first that is more than a flag."""
    columns = [column for column in numbers(given) if column not in (besides, given.named("paper"))]
    if given.named("score") in columns:
        return str(given.named("score"))
    named = [column for column in columns if _SCORE_NAME.search(words(column))]
    unnamed = [
        column
        for column in columns
        if not _names_things(given, column) and not {*given.contents.tally(column).commonest} <= {"0", "1"}
    ]
    return next(iter(named + sorted(unnamed, key=is_a_fact)), None)


def probabilities(given: Given) -> list[str]:
    """The columns that are named after locations, if they are most of the numbers and could be percentages."""
    places = Categories(PRESETS["suba6"])
    columns = [column for column in numbers(given) if not _SCORE_NAME.search(words(column))]
    located = [column for column in columns if places.masks(column, {})]
    fit = all(0 <= number <= 100 for column in located for number in _first_numbers(given, column))
    return located if len(located) > 1 and 2 * len(located) >= len(columns) and fit else []


def measurements(given: Given) -> list[str]:
    """The columns of a profile: not lengths, masses, counts of peptides or a classifier's scores."""
    columns = [column for column in numbers(given) if not is_a_classifiers(column)]
    stems = {column: re.sub(r"\d+", "", words(column)).strip() for column in columns}
    sizes = Counter(stems.values())
    series = [column for column in columns if sizes[stems[column]] >= SERIES]
    kept = [name for name in columns if not (_QUALITY_NAME.search(words(name)) or _SCORE_NAME.search(words(name)))]
    kept = [name for name in kept if name in series or not is_a_fact(name)]
    if len(kept) < 2:  # Spectral counts or z-scores may be all that there is.
        return series
    if core := [column for column in kept if column in series]:
        kept = [column for column in kept if column in core or _is_like(given, column, core)]
    return kept


def is_a_fact(column: str) -> bool:
    return bool(_FACT_NAME.search(words(column)) or _QUALITY_NAME.search(words(column)))


def _names_things(given: Given, column: str) -> bool:
    """Large whole numbers beside a pair are papers or genes."""
    return given.contents.holds_integers(column) and (
        min(_first_numbers(given, column), default=0) > 1e6
        or bool(re.search(r"\b(ids?|entrez|tax\w*)\b", words(column)))
    )


def _is_like(given: Given, column: str, series: list[str]) -> bool:
    """Whether a column that stands alone is one more fraction: it adjoins the series, and is on their scale."""
    order = numbers(given)
    first, last = order.index(series[0]), order.index(series[-1])
    ours, theirs = _first_numbers(given, column), [n for name in series[:20] for n in _first_numbers(given, name)]
    if not first - 2 <= order.index(column) <= last + 2 or Categories(PRESETS["suba6"]).masks(column, {}):
        return first < order.index(column) < last
    return not (ours and theirs) or max(map(abs, ours)) <= 5 * max(map(abs, theirs))


def _first_numbers(given: Given, column: str) -> list[float]:
    found = []
    for cell in given.contents.cells(column):
        with suppress(ValueError):
            found.append(float(cell.replace(",", ".").rstrip("%")))
    return found
