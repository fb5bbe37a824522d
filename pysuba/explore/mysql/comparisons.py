"""How MySQL compares, sorts and matches values."""

from collections.abc import Sequence

from pysuba.engine.templates import literal
from pysuba.explore.mysql.collations import Strength, prevailing
from pysuba.explore.mysql.syntax import refusal
from pysuba.explore.mysql.values import (
    TEMPORAL,
    TEXTUAL,
    Kind,
    Value,
    as_datetime,
    as_number,
    as_text,
    condition,
    double,
    shown,
    widest_scale,
)

EQUALITIES = ("=", "<>", "is not distinct from")


def key(value: Value) -> str:
    """What a value is sorted, grouped and told apart by."""
    if value.members:
        return as_number(value).sql
    if value.kind == Kind.TEXT:
        return value.collation.key(value.sql)
    if value.kind == Kind.NULL or value.constant is not None:
        return "cast(null as integer)"  # a bare number would mean a position in the select list
    return shown(value).sql if value.kind == Kind.DECIMAL else value.sql


def comparable(values: Sequence[Value], *, rounded: bool = True) -> list[str]:
    """The values in a form that DuckDB compares as MySQL does."""
    typed = [value for value in values if value.kind != Kind.NULL]
    kinds = {value.kind for value in typed}
    if kinds & TEMPORAL:
        return [as_datetime(value).sql for value in values]
    if kinds & TEXTUAL and kinds <= TEXTUAL | {Kind.HEX}:
        collation = prevailing(value.collation for value in typed)
        return [collation.key(as_text(value).sql) for value in values]
    numbers = [as_number(value) for value in values]
    if all(number.kind != Kind.DOUBLE for number in numbers):
        return [(shown(number) if rounded else number).sql for number in numbers]
    scale = widest_scale(numbers) if rounded else None
    return [shown(double(number.sql, scale)).sql for number in numbers]


def bit_named(column: Value, name: Value) -> int:
    """The bit of a SET that a literal plainly names, or 0. It spares spelling out each row's SET."""
    if column.kind == Kind.SET and name.constant in column.members and name.collation.strength < Strength.COLUMN:
        return 1 << column.members.index(name.constant)
    return 0


def compare(left: Value, operator: str, right: Value) -> Value:
    if operator in EQUALITIES and (bit := bit_named(left, right)):
        return condition(f"{left} {operator} {bit}")
    return condition(f" {operator} ".join(comparable([left, right])))


def among(value: Value, choices: Sequence[Value]) -> Value:
    mixed = len({choice.kind in TEXTUAL for choice in choices if choice.kind != Kind.NULL}) > 1
    if mixed or len(choices) == 1 or all(bit_named(value, choice) for choice in choices):
        return condition(" or ".join(compare(value, "=", choice).sql for choice in choices))
    needle, *haystack = comparable([value, *choices], rounded=False)
    return condition(f"{needle} in ({', '.join(haystack)})")


def between(value: Value, low: Value, high: Value) -> Value:
    return condition("{} between {} and {}".format(*comparable([value, low, high], rounded=False)))


def folded(*values: Value) -> list[str]:
    """Texts for matching letter by letter, where trailing spaces count."""
    collation = prevailing(value.collation for value in values)
    return [collation.fold(as_text(value).sql) for value in values]


def like(value: Value, pattern: Value, *, escape: str = "\\") -> Value:
    if len(escape) != 1 or escape.isalpha() or not escape.isascii():
        raise refusal(f"LIKE with ESCAPE {literal(escape)}", "Escape with a punctuation mark.")
    return condition("{} like {} escape {}".format(*folded(value, pattern), literal(escape)))


def regexp(value: Value, pattern: Value) -> Value:
    flags = "c" if prevailing([value.collation, pattern.collation]).family == "binary" else "i"
    return condition(f"regexp_matches({as_text(value)}, {as_text(pattern)}, '{flags}')")
