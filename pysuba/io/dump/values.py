"""Turns a column's literals into one Arrow array: bytes for a BLOB, and for the rest text that DuckDB can cast."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pysuba.io.dump import arrays
from pysuba.io.dump.arrays import matches, refuse
from pysuba.io.dump.charsets import charset_of, decode_cells
from pysuba.io.dump.faults import BadCell, Refusal, excerpt
from pysuba.io.dump.literals import Literals, literals
from pysuba.io.dump.rows import Positions, find_rows
from pysuba.io.dump.schema import Column
from pysuba.io.dump.session import Settings
from pysuba.support.arrays import arrow_array
from pysuba.support.arrow import Array, as_numpy, as_text, contents, flags, strings

_NUMERALS = b"0123456789+-.eE"
_PLAIN_NUMBER = r"(?:-?[1-9]\d*|0)(?:\.\d+)?|-0\.\d*[1-9]\d*"  # which MySQL keeps as written, when storing it as text
_PAST_THE_HOUR = r":[0-5]?\d(?::[0-5]?\d(?:\.\d+)?)?"
_TIME = rf"-?[0-8]?\d?\d{_PAST_THE_HOUR}"
_DATE = rf"\d{{4}}-\d\d?-\d\d?(?:[ T](?:[01]?\d|2[0-3]){_PAST_THE_HOUR})?"
_ZERO_DATE = r"0+|0000-.*|\d{4}-00?-.*|\d{4}-\d\d?-00?(?:[ T].*)?"
_NOW = re.compile(r"(current_timestamp|now|localtime|localtimestamp)(\(\d?\))?", re.IGNORECASE)
_BLANKS = {"text": "''", "blob": "''", "set": "''", "enum": "1", "time": "'00:00:00'"}


@dataclass
class ColumnReader:
    column: Column
    settings: Settings
    changes: Counter[str] = field(default_factory=Counter)  # how many cells met each fate that the user should hear of

    def read(self, text: bytes, starts: Positions, ends: Positions) -> Array:
        """The values of the cells at these places in the text."""
        parts: list[Array] = []
        places: list[Positions] = []
        for group in literals(text, starts, ends):
            try:
                values = self.defaults(len(group.rows)) if group.kind == "default" else self._convert(group)
            except BadCell as error:
                raise BadCell(group.rows[error.row], str(error)) from None
            except Refusal as error:
                raise BadCell(group.rows[0], str(error)) from None
            if len(values) == len(starts):
                return values
            parts.append(values)
            places.append(group.rows)
        order = np.full(len(starts), -1)
        if parts:
            order[np.concatenate(places)] = np.arange(sum(map(len, places)))
        if self.column.required and not self.column.auto_increment and order.min() < 0:
            raise BadCell(int(order.argmin()), "the value is NULL, but the column is NOT NULL.")
        return pa.concat_arrays(parts).take(arrow_array(order, order >= 0)) if parts else self._nulls(len(starts))

    def defaults(self, count: int) -> Array:
        """The values for rows that leave the column out."""
        column, written = self.column, self.column.default
        if column.generated:
            self.changes["generated"] += count
        if column.generated or column.auto_increment or (written is None and not column.required):
            return self._nulls(count)
        if written is None:
            if self.settings.strict and column.family != "enum":
                raise BadCell(0, "no value is given, and the column has no default.")
            written = _BLANKS.get(column.family, "0")
        if _NOW.fullmatch(written):
            self.changes["now"] += count
            written = f"'{datetime.now(UTC) + timedelta(minutes=self.settings.utc_offset):%Y-%m-%d %H:%M:%S}'"
        try:
            rows = find_rows(f"({written.removeprefix('(').removesuffix(')')});".encode(errors="surrogateescape"))
        except Refusal:
            rows = None
        if not rows or rows.starts.shape != (1, 1):
            raise BadCell(0, f'its default, "{excerpt(written)}", is an expression, and those are not evaluated.')
        once = ColumnReader(replace(column, default=None), self.settings._replace(charset="utf8"))
        value = once.read(rows.text, rows.starts[0], rows.ends[0])
        self.changes.update(dict.fromkeys(+once.changes, count))
        return value.take(arrow_array(np.zeros(count, np.int32)))

    def _nulls(self, count: int) -> Array:
        return pa.nulls(
            count, {"blob": pa.large_binary(), "set": pa.uint64()}.get(self.column.family, pa.large_string())
        )

    def _convert(self, group: Literals) -> Array:
        family, cells = self.column.family, group.cells
        if group.kind == "number" and family in ("text", "blob", "enum", "set"):
            refuse(cells, ~matches(cells, _PLAIN_NUMBER), "is not a plain number. Put it in quotes if it is text.")
        match family:
            case "blob":
                return cells
            case "text":
                return self._text(group)
            case "enum":
                return self._enum(self._text(group), by_number=group.kind == "number")
            case "set":
                return self._set(self._text(group), by_number=group.kind == "number")
            case "date" | "timestamp":
                return self._dates(self._text(group))
            case "time":
                refuse(cells, ~matches(cells, _TIME), "is not a time such as 23:59:59.")
                return as_text(cells)
        if group.kind == "bytes" or (family == "bit" and group.kind == "string"):
            return _big_endian(cells)
        if stray := contents(cells)[0].translate(None, _NUMERALS):  # DuckDB would read 1_000, 0x1F and inf
            arrays.refuse_byte(cells, contents(cells)[0].index(stray[:1]), "is not a number.")
        if family == "year" and group.kind == "string":  # '0' is the year 2000, but 0 and '0000' are no year
            return pc.replace_substring_regex(as_text(cells), "^00?$", "2000")
        return as_text(cells)

    def _text(self, group: Literals) -> Array:
        charset = group.charset or ("binary" if group.kind == "bytes" else self.settings.charset)
        if charset == "binary":
            charset = charset_of(self.column.collation or "ascii")
        try:
            return decode_cells(group.cells, "ascii" if group.kind == "number" else charset)
        except BadCell:
            if not self.settings.undeclared:
                raise
        return decode_cells(group.cells, charset_of(self.column.collation or "ascii"))

    def _places(self, names: Array) -> Array:
        """Where each name is among the column's members, if it is."""
        members = strings(self.column.members or [])
        exact = pc.index_in(names, members)
        if exact.null_count and (self.column.collation or "").endswith("_ci"):
            return pc.coalesce(exact, pc.index_in(pc.utf8_lower(names), pc.utf8_lower(members)))
        return exact

    def _enum(self, cells: Array, *, by_number: bool) -> Array:
        members = self.column.members or []
        choices = strings([*members, ""])  # MySQL stores the empty string for a value that it could not accept
        numerals = strings([*map(str, range(1, len(members) + 1)), "0"])
        places = pc.index_in(cells, numerals)
        if not by_number:
            names = pc.utf8_rtrim(cells, " ")
            places = pc.coalesce(self._places(names), pc.index_in(names, choices), places)
        refuse(cells, flags(places.is_null()), "is not a member of the ENUM.")
        return choices.take(places)

    def _set(self, cells: Array, *, by_number: bool) -> Array:
        encoded = cells.dictionary_encode()
        distinct, spelling = pc.utf8_rtrim(encoded.dictionary, " "), as_numpy(encoded.indices, np.int32)
        names = pc.split_pattern(distinct, ",")
        owners, places = as_numpy(pc.list_parent_indices(names), np.int64), self._places(names.flatten())
        known = flags(places.is_valid()) & (not by_number)
        masks = np.zeros(len(distinct), np.uint64)
        np.bitwise_or.at(masks, owners[known], np.uint64(1) << as_numpy(places, np.int32)[known].astype(np.uint64))
        bad = (np.bincount(owners[~known], minlength=len(distinct)) > 0) & ~matches(distinct, "")
        if (numeric := bad & matches(distinct, r"\d{1,20}")).any():
            numeric &= flags(pc.less_equal(pc.utf8_lpad(distinct, 20, "0"), strings([str(2**64 - 1)])[0]))
            masks[numeric] = as_numpy(distinct.take(arrow_array(np.flatnonzero(numeric))), np.uint64)
            bad &= ~numeric | (masks > 2 ** len(self.column.members or ()) - 1)
        refuse(cells, bad[spelling], "is not made of members of the SET.")
        return arrow_array(masks[spelling])

    def _dates(self, cells: Array) -> Array:
        zero, usual = matches(cells, _ZERO_DATE), matches(cells, _DATE)
        if not usual.all():  # MySQL 4.0 writes a TIMESTAMP as digits alone
            cells = pc.replace_substring_regex(cells, r"^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)$", r"\1-\2-\3 \4:\5:\6")
            cells = pc.replace_substring_regex(cells, r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3")
            refuse(cells, ~matches(cells, f"0+|{_DATE}"), "is not a date such as 2024-12-31 or 2024-12-31 23:59:59.")
        self.changes["zero date"] += int(zero.sum())
        return arrays.without(cells, zero) if zero.any() else cells


def _big_endian(cells: Array) -> Array:
    """Strings of bytes as the numbers that they spell."""
    data, offsets = contents(cells)
    lengths = np.diff(offsets)
    refuse(cells, lengths > 8, "has more than 64 bits.")
    padded = np.zeros((len(cells), 8), np.uint8)
    padded[np.arange(8) >= 8 - lengths[:, None]] = np.frombuffer(data, np.uint8)
    return arrow_array(padded.view(">u8").ravel().astype(np.uint64)).cast(pa.large_string())


def read_strings(written: str) -> list[str]:
    """The strings in a bracketed list, such as the members of a SET."""
    if not (rows := find_rows(written.encode(errors="surrogateescape") + b";")):
        return []
    reader = ColumnReader(Column("", "text", collation="utf8_bin", required=True), Settings())
    return list(reader.read(rows.text, rows.starts[:, 0], rows.ends[:, 0]).to_pylist())
