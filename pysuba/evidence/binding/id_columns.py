"""Finds the column that names the protein, where a table also has row numbers, or lists complexes."""

import re
from collections.abc import Callable

from pysuba.evidence.binding.contents import Contents
from pysuba.model.roles import find_column, spelling

_ID_NAME = re.compile(
    r"((majority|leading|lead|master|primary|systematic|ordered|hgnc|ensembl|entrez|tair|uniprot(kb)?|gene|protein|locus"
    r"|orf|agi)[_.]?){0,3}(ids?|names?|symbols?|tag|code|acc|accessions?|identifiers?|entry|members?|subunits?|genes"
    r"|proteins|uniprot|ensembl|entrez|locus|gene|protein|orf|agi)"
)
_COMPLEX_NAME = re.compile(r"(?i)complex|some\b|subunit|^(cpx|corum|mips|cluster|module)[ :_-]?\d|\S [a-z]{3,}")


def is_named_as_id(column: str) -> bool:
    return bool(_ID_NAME.fullmatch(spelling(column)))


def id_column(
    contents: Contents, named: str | None, spare: list[str], *, is_key: bool, numbers_are_ids: Callable[[], bool]
) -> str | None:
    """The column of ids, given the one that is `named` so, which `is_key` if the database numbers it by itself.

    Whole numbers give way to a spare column of names, unless they are no row numbers and other inputs use such ids.
    """
    if named and not contents.holds_integers(named):
        return named
    titled = [column for column in spare if is_named_as_id(column) and not contents.holds_numbers(column)]
    likely = list(filter(contents.holds_names, titled))
    if named is None:
        return (likely or titled)[0] if len(likely or titled) == 1 else None
    counts_rows = is_key or contents.counts_rows(named)
    if counts_rows and not likely:
        likely = [column for column in spare if contents.holds_names(column) and contents.is_mostly_distinct(column)]
        likely = likely or titled
    if likely and (counts_rows or not numbers_are_ids()):
        return find_column("id", likely) or likely[0]
    return named


def complex_columns(contents: Contents) -> dict[str, list[str]]:
    """The roles of a headerless table of proteins and their complexes, if its cells leave no doubt that it is one."""
    columns = list(contents.table.columns)[:2]
    if len(columns) < 2 or set(contents.cells(columns[0])) & set(contents.cells(columns[1])):
        return {}
    complexes = [column for column in columns if _names_complexes(contents.cells(column))]
    if len(complexes) != 1 or not any(map(contents.holds_names, columns)):
        return {}
    return {"id": [column for column in columns if column not in complexes], "complex": complexes}


def _names_complexes(cells: list[str]) -> bool:
    return len(set(cells)) < len(cells) < 2 * sum(1 for cell in cells if _COMPLEX_NAME.search(cell))
