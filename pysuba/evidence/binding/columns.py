"""Finds the columns that a model file names, by name, position or pattern."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase

from pysuba.errors import PysubaError, listing, suggest
from pysuba.io.readers import Table
from pysuba.model.inputs import Column

_RANGE_MARKS = r"\s*(?::|\.{2,3}|…|–|-| to )\s*"


def stated_columns(stated: Column | Sequence[Column], table: Table, role: str, what: str) -> list[str]:
    """The columns that `columns` gives for a role, in the order given. Only `values` takes patterns."""
    columns = list(table.columns)
    chosen: list[str] = []
    for entry in [stated] if isinstance(stated, str | int) else stated:
        if isinstance(entry, int) and entry > len(columns):
            raise PysubaError(f"{what} has {len(columns)} columns, so columns cannot have {role} = {entry}.")
        if column := columns[entry - 1] if isinstance(entry, int) else _named(entry, table):
            chosen.append(column)
        elif role != "values":
            advice = suggest(str(entry), columns)
            raise PysubaError(f'{what} has no column "{entry}", which columns gives as its {role}. {advice}')
        elif str(entry).startswith("!"):
            unwanted = stated_columns(str(entry)[1:], table, role, what)
            chosen = [name for name in chosen or columns if name not in unwanted]
        else:
            chosen += _matching(str(entry), table, what)
    return list(dict.fromkeys(chosen))


def _names(table: Table) -> list[tuple[str, str]]:
    """Each column under its name, and then under the short name that it has below a two-row header."""
    return [*((column, column) for column in table.columns), *table.short_names.items()]


def _named(name: str, table: Table) -> str | None:
    """The column of exactly this name, or else of this name in another letter case or spacing."""
    if name in table.columns:
        return name
    return next((column for known, column in _names(table) if known.lower().split() == name.lower().split()), None)


def _matching(pattern: str, table: Table, what: str) -> list[str]:
    """The columns of a range such as "F1:F10" or "3-12", or else of a glob, or else of a regular expression."""
    pattern, columns = pattern.strip(), list(table.columns)
    globbed = {column for name, column in _names(table) if fnmatchcase(name.lower(), pattern.lower())}
    found = _range(pattern, table) or [column for column in columns if column in globbed]
    if not found and re.search(r"[\\^$|+{(\[]|\.[*?]", pattern):
        with suppress(re.error):
            found = list(filter(re.compile(pattern, re.IGNORECASE).search, columns))
    if found:
        return found
    if holding := [name for name in columns if pattern.lower() in name.lower()]:
        glob = f"{pattern}*" if holding[0].lower().startswith(pattern.lower()) else f"*{pattern}*"
        advice = f'For {listing(holding, 3)}, write "{glob}".'
    else:
        advice = f"Its columns are {listing(columns, 12)}."
    raise PysubaError(f'{what} has no column that matches "{pattern}", which columns gives as its values. {advice}')


def _range(pattern: str, table: Table) -> list[str]:
    columns = list(table.columns)

    def position(end: str) -> int | None:
        if name := _named(end, table):
            return columns.index(name)
        return int(end) - 1 if end.isdecimal() and 0 < int(end) <= len(columns) else None

    for mark in re.finditer(_RANGE_MARKS, pattern):
        first, last = position(pattern[: mark.start()]), position(pattern[mark.end() :])
        if first is not None and last is not None:
            return columns[first : last + 1]
    return []
