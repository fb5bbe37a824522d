"""Formats that are described in a few lines: what tells each apart, its roles, and the SQL that adds to its columns."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pysuba.engine.templates import identifier
from pysuba.io.readers.header import MOST_TITLE_ROWS, start_under
from pysuba.io.readers.sample import Row, Sample
from pysuba.io.readers.scans import Layout
from pysuba.io.readers.table import LEFT_OUT, Table
from pysuba.io.readers.text import TextFile, text_columns
from pysuba.model.roles import find_column, spelling

_SINGLE_ROLES = ("id", "a", "b", "location", "score", "grade", "paper", "complex", "orthologue")
_LISTED_ROLES = ("alias", "values")
_TOP = 4000  # the characters in which a telltale line is looked for


def squeezed(name: str) -> str:
    """A column's letters and digits, which survive R's and people's respelling: "subunits.UniProt.IDs." too."""
    return re.sub("[^a-z0-9]", "", name.lower())


@dataclass(frozen=True, kw_only=True)
class Described:
    """What every description says. A column that the template adds plays the role that it is named after."""

    name: str
    kind: str
    may_be_gold: bool = False
    absent: Literal["count", "ignore"] = "count"
    score_range: tuple[float, float] | None = None
    template: str | None = None  # in sql/io/readers
    adds: tuple[str, ...] = ()  # the template's columns of text, and LEFT_OUT if it leaves rows out
    adds_numbers: tuple[str, ...] = ()  # its `score` and each location's probability, as numbers or as written
    options: tuple[str, ...] = ()
    settings: Callable[[TextFile], dict[str, Any]] = lambda _: {}  # what the template needs to know of the options
    is_portable: bool = False  # whether Spark can run the template

    def recognises(self, sample: Sample) -> bool:
        raise NotImplementedError

    def read(self, file: TextFile) -> Table:
        raise NotImplementedError

    def _table(self, file: TextFile, layout: Layout, own: Sequence[str], found: dict[str, Any]) -> Table:
        """`own` are the file's columns that are kept, and `found` has the column or columns of each field."""
        added = [name for name in (*self.adds, *self.adds_numbers) if name != LEFT_OUT]
        roles = {role: found[role] for role in (*_SINGLE_ROLES, *_LISTED_ROLES) if found.get(role)}
        roles |= {name: name for name in added if name in (*_SINGLE_ROLES, "alias")}
        if locations := [name for name in self.adds_numbers if name != "score"]:
            roles["values"] = locations
        needed = {name for columns in roles.values() for name in ([columns] if isinstance(columns, str) else columns)}
        sql = file.store(
            layout,
            self.template and f"io/readers/{self.template}",
            spare=[name for name in own if name not in needed],
            field={key: identifier(value) if isinstance(value, str) else value for key, value in found.items()},
            locations=locations,
            decimal_comma=file.sample.decimal_comma,
            **self.settings(file),
        )
        types = file.db.columns(sql) if added else {}
        return Table(
            sql,
            text_columns(*own) | {name: types[name] for name in added},
            self.name,
            roles=roles,
            score_range=self.score_range,
            decimal_comma=bool(own) and file.sample.decimal_comma,
            left_out=LEFT_OUT if LEFT_OUT in self.adds else None,
            kind=self.kind,
            may_be_gold=self.may_be_gold,
            absent=self.absent,
        )


@dataclass(frozen=True, kw_only=True)
class Headed(Described):
    """A table that its header tells apart. Added columns follow its own.

    `fields` maps a role, or a name that the template uses, to patterns for its column's `squeezed` name, best first.
    `needs` are the fields that the header must have, and `mark` is a word that it is sure to hold.
    """

    mark: str
    fields: dict[str, str]
    needs: tuple[str, ...]
    confirms: Callable[[list[Row]], bool] = lambda _: True  # by its rows, where other tables have the same header

    def recognises(self, sample: Sample) -> bool:
        header = self._header(sample)
        if header is None or self._is_reworked(header.cells):
            return False
        return self.confirms(start_under(header, sample.body).rows)

    def read(self, file: TextFile) -> Table:
        if (header := self._header(file.sample)) is None:
            raise file.mismatch("it lacks the header of that format")
        start = start_under(header, file.sample.body)
        names = start.names_besides((*self.adds, *self.adds_numbers))
        found = self._find(header.cells, names)
        table = self._table(file, file.layout(start.skip, names), names, found)
        table.notices = start.notices
        return table

    def _header(self, sample: Sample) -> Row | None:
        if self.mark not in sample.lower_text:
            return None
        rows = [row for row in sample.rows if self.mark in " ".join(row.cells).lower()][:MOST_TITLE_ROWS]
        return next((row for row in rows if all(self._matching(key, row.cells) for key in self.needs)), None)

    def _is_reworked(self, cells: list[str]) -> bool:
        """Whether somebody has given the table an id, a call or a score of their own, which ours must not displace."""
        theirs, ours = find_column("id", cells), self._find(cells, cells).get("id")
        added = {spelling(name) for name in (*self.adds, *self.adds_numbers)}
        return theirs not in (None, ours) or not added.isdisjoint(map(spelling, cells))

    def _find(self, cells: list[str], names: Sequence[str]) -> dict[str, Any]:
        """A role for one column that several fit is left for `columns` to settle."""
        found = {key: [names[position] for position in self._matching(key, cells)] for key in self.fields}
        return {
            key: columns if key in _LISTED_ROLES else columns[0]
            for key, columns in found.items()
            if key in _LISTED_ROLES or len(columns) == 1 or (columns and key not in _SINGLE_ROLES)
        }

    def _matching(self, key: str, cells: list[str]) -> list[int]:
        spellings = list(map(squeezed, cells))
        matches = (
            [position for position, name in enumerate(spellings) if re.fullmatch(pattern, name)]
            for pattern in self.fields[key].split()
        )
        return next(filter(None, matches), [])


@dataclass(frozen=True, kw_only=True)
class Headless(Described):
    """A file that has no header, and that `line` tells apart: a pattern for the start of one of its first lines.

    `marks` are words of which the file is sure to hold one, and spare other files the pattern.
    With `columns` it is a table, whose `roles` are given. Without, the template reads whole lines.
    """

    marks: tuple[str, ...]
    line: str
    columns: tuple[str, ...] = ()
    roles: dict[str, Any] = field(default_factory=dict)

    def recognises(self, sample: Sample) -> bool:
        top = sample.text[:_TOP].replace('"', "")
        is_marked = any(mark in top for mark in self.marks)
        return is_marked and any(re.match(rf"\s*(?:{self.line})", line) for line in top.splitlines())

    def read(self, file: TextFile) -> Table:
        if not self.recognises(file.sample):
            raise file.mismatch("none of its first lines is of that format")
        return self._table(
            file, file.layout(0, self.columns) if self.columns else file.lines(0), self.columns, self.roles
        )
