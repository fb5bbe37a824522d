"""A translated expression with its MySQL type, and MySQL's conversions between types."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Self

from pysuba.engine.templates import literal
from pysuba.explore.mysql.collations import Collation, Strength, prevailing
from pysuba.explore.mysql.syntax import refusal

ALL_BITS = 2**64 - 1
LEADING_NUMBER = r"^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"


class Kind(StrEnum):
    NULL = "NULL"
    BOOLEAN = "a condition"
    INTEGER = "an integer"
    DECIMAL = "a DECIMAL"
    FLOAT = "a FLOAT"
    DOUBLE = "a DOUBLE"
    HEX = "a hexadecimal or bit literal"
    TEXT = "text"
    SET = "a SET"
    ENUM = "an ENUM"
    DATE = "a DATE"
    DATETIME = "a DATETIME"
    OTHER = "a BLOB, BIT, TIME or similar column"


TEXTUAL = {Kind.TEXT, Kind.SET, Kind.ENUM}
TEMPORAL = {Kind.DATE, Kind.DATETIME}
INEXACT = {Kind.FLOAT, Kind.DOUBLE}


@dataclass(frozen=True)
class Value:
    sql: str  # DuckDB's, and bracketed wherever an operator could split it
    kind: Kind
    scale: int | None = 0  # decimal places shown; None for a floating point
    hidden: int = 0  # further places that a quotient carries until it is shown or compared
    unsigned: bool = False
    collation: Collation = Collation(strength=Strength.NUMBER)  # noqa: RUF009
    members: tuple[str, ...] = ()
    constant: int | str | None = None
    stored: bool = False  # read straight from a table's column

    def __str__(self) -> str:
        return self.sql

    def via(self, sql: str) -> Self:
        """Another expression of the same type."""
        return replace(self, sql=sql, constant=None, stored=False)

    @property
    def places(self) -> int:
        return (self.scale or 0) + self.hidden


NULL = Value("null", Kind.NULL)


def condition(sql: str) -> Value:
    return Value(f"({sql})", Kind.BOOLEAN)


def integer(sql: str, *, unsigned: bool = False) -> Value:
    return Value(f"cast({sql} as {'ubigint' if unsigned else 'bigint'})", Kind.INTEGER, unsigned=unsigned)


def decimal(sql: str, scale: int, places: int = 0) -> Value:
    """An exact number that shows `scale` decimal places, and carries at least `places`."""
    places = max(scale, places)
    if places > 30:
        raise refusal("exact arithmetic with more than 30 decimal places", "Multiply by 1e0 to work in floating point.")
    sql_type = f"decimal(38, {places})" if places else "hugeint"
    return Value(f"cast({sql} as {sql_type})", Kind.DECIMAL, scale, places - scale)


def double(sql: str, scale: int | None = None) -> Value:
    return Value(f"cast({sql} as double)", Kind.DOUBLE, scale)


def text(sql: str, *sources: Value) -> Value:
    """Text that takes its collation from the values it is made of."""
    return Value(sql, Kind.TEXT, None, collation=prevailing(source.collation for source in sources))


def constant(content: int | str) -> Value:
    if isinstance(content, str):
        return replace(text(literal(content)), constant=content)
    if not -(2**63) <= content <= ALL_BITS:
        return decimal(literal(content), 0)
    return Value(literal(content), Kind.INTEGER, unsigned=content >= 2**63, constant=content)


def widest_scale(values: Sequence[Value], extra: int = 0) -> int | None:
    return None if any(value.scale is None for value in values) else max(value.scale or 0 for value in values) + extra


def shown(value: Value) -> Value:
    """A value as it appears in a result."""
    if value.kind == Kind.DECIMAL and value.hidden:
        return decimal(f"round({value}, {value.scale})", value.scale or 0)
    if value.kind in INEXACT and value.scale is not None:
        return double(as_text(value).sql, value.scale)
    if value.kind in (Kind.SET, Kind.ENUM, Kind.HEX):
        return as_text(value)
    return as_number(value) if value.kind == Kind.BOOLEAN else value


def as_number(value: Value) -> Value:
    if value.kind == Kind.TEXT and value.members:  # MariaDB takes it for a number or for text, as its plan falls out
        raise refusal("MIN() or MAX() of a SET or ENUM as a number or a key", "Use MAX(x + 0) or MAX(CONCAT(x)).")
    match value.kind:
        case Kind.INTEGER | Kind.DECIMAL | Kind.DOUBLE:
            return value
        case Kind.NULL | Kind.BOOLEAN:
            return integer(value.sql)
        case Kind.HEX:
            return Value(value.sql, Kind.INTEGER, unsigned=True, constant=value.constant)
        case Kind.SET:
            return integer(value.sql, unsigned=len(value.members) == 64)
        case Kind.ENUM:
            return integer(f"coalesce(list_position([{literal(value.members)}], {value}), 0 * length({value}))")
        case Kind.FLOAT:
            return double(value.sql, value.scale)
        case Kind.TEXT:
            leading = f"try_cast(regexp_extract({value}, {literal(LEADING_NUMBER)}) as double)"
            return double(f"coalesce({leading}, 0 * length({value}))")
    raise refusal(f"{value.kind} used as a number")


def as_double(value: Value) -> Value:
    number = as_number(value)
    return number if number.kind == Kind.DOUBLE else double(number.sql, number.scale)


def as_integer(value: Value) -> Value:
    """Rounds as MySQL does: exact numbers half away from zero, floating ones half to even."""
    if value.kind == Kind.TEXT and not value.members:
        leading = rf"try_cast(regexp_extract({value}, '^\s*[-+]?\d+') as hugeint)"
        return integer(f"coalesce({leading}, 0 * length({value}))")
    return integer(as_number(value).sql)


def as_bits(value: Value) -> Value:
    """A 64-bit unsigned integer, in which a negative number is its two's complement."""
    number = as_integer(value) if value.kind == Kind.TEXT else as_number(value)
    if isinstance(number.constant, int):
        return integer(str(number.constant & ALL_BITS), unsigned=True)
    return integer(value.sql if value.unsigned else f"cast({number} as hugeint) & {ALL_BITS}", unsigned=True)


def as_truth(value: Value) -> Value:
    return value if value.kind == Kind.BOOLEAN else condition(f"{as_number(value)} <> 0")


def as_text(value: Value) -> Value:
    match value.kind:
        case Kind.TEXT | Kind.ENUM:
            return replace(value, kind=Kind.TEXT, members=())
        case Kind.SET:
            names = (f"if({value} & {1 << bit} <> 0, {literal(name)}, null)" for bit, name in enumerate(value.members))
            return text(f"if({value} is null, null, concat_ws(',', {', '.join(names)}))", value)
        case Kind.DOUBLE | Kind.FLOAT if value.scale is not None:
            return text(f"printf('%.{value.scale}f', {value})", value)
        case Kind.DOUBLE | Kind.FLOAT:
            raise refusal(f"{value.kind} used as text", "Fix its decimal places with ROUND(x, n).")
        case Kind.HEX:
            raise refusal(f"{value.kind} used as a binary string", "To use it as a number, add 0 to it.")
        case Kind.OTHER:
            raise refusal(f"{value.kind} used as text")
        case Kind.DATETIME if value.scale:
            return text(f"left(strftime({value}, '%Y-%m-%d %H:%M:%S.%f'), {20 + value.scale})", value)
    return text(f"cast({shown(value)} as varchar)", value)


def as_datetime(value: Value) -> Value:
    if value.kind in TEMPORAL | {Kind.NULL}:
        return Value(f"cast({value} as timestamp)", Kind.DATETIME)
    with suppress(ValueError):
        return Value(f"timestamp '{datetime.fromisoformat(str(value.constant))}'", Kind.DATETIME)
    raise refusal(f"{value.kind} used as a date", "Use a date column, or a literal such as '2024-01-31 12:00:00'.")


def unified(values: Sequence[Value]) -> list[Value]:
    """Alternatives, such as the branches of a CASE or a UNION, converted to the one type that holds them all."""
    typed = [value for value in values if value.kind != Kind.NULL]
    kinds = {value.kind for value in typed}
    if not typed:
        return list(values)
    if kinds & (TEXTUAL | {Kind.HEX}) or (len(kinds) > 1 and kinds & (TEMPORAL | {Kind.OTHER})):
        return [text(as_text(value).sql, *typed) for value in values]
    if len(kinds) == 1 and kinds <= TEMPORAL | {Kind.OTHER, Kind.FLOAT}:
        return [typed[0].via(value.sql) for value in values]
    numbers, scale = [as_number(value) for value in values], widest_scale(typed)
    if kinds & INEXACT:
        return [double(number.sql, scale) for number in numbers]
    if Kind.DECIMAL in kinds or len({value.unsigned for value in typed}) > 1:
        return [decimal(number.sql, scale or 0, max(value.places for value in typed)) for number in numbers]
    return [integer(number.sql, unsigned=typed[0].unsigned) for number in numbers]
