"""The labels of pairs: the words for them, the column that holds them, and the file that holds the negatives."""

import re
from collections.abc import Mapping
from pathlib import Path

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError, listing
from pysuba.io.readers import Table
from pysuba.model.inputs import Input
from pysuba.model.roles import spelling

Word = tuple[str, int | None, int]  # a word, its class if that is known, and how many rows have it
CLASSES = {"positive": 1, "negative": 2, "": 0}
_LABEL_NAME = re.compile(
    r"(.*_)?(labels?|class|classification|set|category|status|truth|gold|target|outcome|interacts?|interacting)"
    r"|y|is_.*|interaction|result|verdict|call"
)
_NOTE_NAME = re.compile(
    r"method|source|evidence|assay|database|db|organism|species|tax|type|system|throughput|screen|study|experiment"
    r"|paper|author|pubmed|pmid|reference|note|comment|score|weight|confidence|tissue|cell|direction|date|year"
)
_NEGATIVE_NAME = re.compile(
    r"(?<![a-z])(?<!gram.)(negs?|negatives?|negatome|rrs|gsn|non.?interact[a-z]*|decoys?|random)(?![a-z])"
)


def label_words(db: Engine, what: str, spec: Input, table: Table, column: str) -> dict[str, int]:
    """The words of one column that have a class of their own: those in `names`, and a dash beside plus signs."""
    own = _own_words(spec.names, what)
    words = db.rows(render("staging/columns/labels_in", table=table.sql, column=column, where=None, own=own))
    return own | {word: label for word, label, _ in words if word == "-" and word not in own}


def _own_words(names: Mapping[str, str], what: str) -> dict[str, int]:
    """An input's `names`, as the number of each word's class, or 0 for none."""
    for word, meaning in names.items():
        if meaning not in CLASSES:
            raise PysubaError(f'{what} has "{word}" = "{meaning}" in names. Give "positive", "negative" or "".')
    return {word: CLASSES[meaning] for word, meaning in names.items()}


def label_column(
    db: Engine, what: str, spec: Input, table: Table, spare: list[str], condition: Sql | None
) -> list[str]:
    """The spare column that holds labels, whatever its name. Without it, negatives would be taken for positives."""

    def words_in(column: str, where: Sql | None = None) -> list[Word]:
        values = {"table": table.sql, "column": column, "where": where, "own": _own_words(spec.names, what)}
        return db.rows(render("staging/columns/labels_in", **values))

    def has_negatives(words: list[Word]) -> bool:
        return any(label == CLASSES["negative"] for _, label, _ in words)

    def is_mixed(words: list[Word]) -> bool:
        return len(words) > 1 and any(label is None for _, label, _ in words)

    labels, doubtful = [], []
    for column in spare:
        words, name = words_in(column), spelling(column)
        unknown = sum(rows for _, label, rows in words if label is None)
        if has_negatives(words) and 10 * unknown < sum(rows for *_, rows in words):  # a few slips are named later
            labels.append(column)
        elif unknown and _may_be_labels(name, words, is_narrow=len(spare) <= 3):
            doubtful.append(column)

    mentioned = [column for column in labels + doubtful if column.lower() in (spec.where or "").lower()]
    if mentioned:  # where may have picked the positives, or else merely left some rows out
        labels = [column for column in mentioned if column in labels and has_negatives(words_in(column, condition))]
        doubtful = [column for column in mentioned if column in doubtful and is_mixed(words_in(column, condition))]
    if len(labels) > 1:
        raise PysubaError(
            f"{what} could have its labels in any of {listing(labels)}. "
            'Say which with columns = { label = "…" }, or pick the positives with where.'
        )
    for column in doubtful if not labels else ():
        strange = sorted(word for word, label, _ in words_in(column, condition) if label is None)
        raise PysubaError(
            f"{what} may have labels in its column {column}, in words that are not known: {listing(strange)}.\n"
            f'Give each its class with names = {{ "{strange[0]}" = "…" }}: "positive", "negative", or "" for none. '
            'If every pair is a positive, set columns = { label = "" }.'
        )
    return labels


def names_negatives(name: str) -> bool:
    """Whether the name of a file, a sheet or a table says that it holds negatives."""
    return bool(_NEGATIVE_NAME.search(re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def refuse_lone_negatives(what: str, spec: Input) -> None:
    """A list of pairs is a list of positives, unless its name says otherwise."""
    for name in (spec.file.name if isinstance(spec.file, Path) else None, spec.sheet, spec.table):
        if name and names_negatives(name):
            raise PysubaError(
                f"{what} has no labels, so its pairs would be the positives, but it is named {name}.\n"
                'Give the positives as file = "…", and these as negatives = "…". '
                'If these are positives, set columns = { label = "" }.'
            )


def _may_be_labels(name: str, words: list[Word], *, is_narrow: bool) -> bool:
    """Whether a column of a few words, not all of them known, could well tell positives from negatives.

    In a table that is not narrow, such as a database's export, having just two words is too common to count.
    """
    if not 2 <= len(words) <= 4:
        return False
    if _LABEL_NAME.fullmatch(name):
        return True
    is_text = not any(re.fullmatch(r"[\d.,e+ -]+", word) for word, *_ in words)
    if is_text and any(label for _, label, _ in words):
        return not _NOTE_NAME.search(name) or any(label == CLASSES["negative"] for _, label, _ in words)
    repeats = all(rows > 1 for *_, rows in words)
    return is_narrow and repeats and len(words) == 2 and not _NOTE_NAME.search(name)
