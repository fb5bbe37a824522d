"""Aggregate and window functions."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from pysuba.engine.templates import literal
from pysuba.explore.mysql.arithmetic import DIVISION_PLACES, divide
from pysuba.explore.mysql.comparisons import key
from pysuba.explore.mysql.functions import FUNCTIONS
from pysuba.explore.mysql.values import (
    ALL_BITS,
    TEXTUAL,
    Kind,
    Value,
    as_bits,
    as_double,
    as_integer,
    as_number,
    as_text,
    decimal,
    double,
    integer,
    text,
    unified,
    widest_scale,
)


@dataclass(frozen=True)
class Over:
    """The rows that a function sees: a group's or a window's, and perhaps only the distinct ones."""

    window: str = ""
    distinct: bool = False

    def __call__(self, function: str, *arguments: object) -> str:
        return f"{function}({'distinct ' * self.distinct}{', '.join(map(str, arguments))}){self.window}"


def _count(over: Over, first: Value, *others: Value) -> Value:
    if not over.distinct:
        return integer(over("count", first))
    missing = " or ".join(f"{value} is null" for value in (first, *others))
    return integer(over("count", f"if({missing}, null, row({', '.join(map(key, (first, *others)))}))"))


def _sum(over: Over, value: Value) -> Value:
    number = as_number(value)
    if number.kind == Kind.DOUBLE:
        return double(over("sum", number), number.scale)
    return decimal(over("sum", number), number.scale or 0, number.places)


def _average(over: Over, value: Value) -> Value:
    return divide(_sum(over, value), integer(over("count", as_number(value))))


def _extreme(function: str, over: Over, value: Value) -> Value:
    over = replace(over, distinct=False)
    if value.kind in TEXTUAL:  # a SET or an ENUM is ranked by its text here
        return replace(value, kind=Kind.TEXT).via(over(f"arg_{function}", as_text(value), key(as_text(value))))
    [value] = unified([value])
    return value.via(over(function, value))


def _spread(function: str, over: Over, value: Value) -> Value:
    return double(over(function, as_double(value)), widest_scale([value], DIVISION_PLACES))


def _bits(function: str, over: Over, value: Value) -> Value:
    empty = ALL_BITS if function == "bit_and" else 0
    return integer(f"coalesce({over(function, as_bits(value))}, {empty})", unsigned=True)


def group_concat(values: list[Value], order: str, separator: str, *, distinct: bool) -> Value:
    joined = FUNCTIONS["concat"](*values)
    if not distinct:
        return text(f"string_agg({joined}, {literal(separator)}{order})", joined)
    # DuckDB's DISTINCT would keep every spelling. So sort the keys, and keep the place where each is first seen.
    texts, keys = (
        f"list({item}{order}) filter (where {joined} is not null)"
        for item in (joined, f"row({', '.join(map(key, values))})")
    )
    runs = f"list_zip(list_grade_up({keys}), list_sort({keys}), list_prepend(null, list_sort({keys})), true)"
    places = f"list_sort([run[1] for run in {runs} if run[2] is distinct from run[3]])"
    return text(f"array_to_string(list_select({texts}, {places}), {literal(separator)})", joined)


def _from_row(function: str, over: Over, value: Value, offset: Value | None = None) -> Value:
    [value] = unified([value])
    return value.via(over(function, value, as_integer(offset)) if offset else over(function, value))


SPREADS = {"std": "stddev_pop", "stddev": "stddev_pop", "variance": "var_pop"}
SPREADS |= {name: name for name in ("stddev_pop", "stddev_samp", "var_pop", "var_samp")}

AGGREGATES: dict[str, Callable[..., Value]] = {
    "count": _count,
    "sum": _sum,
    "avg": _average,
    **{name: partial(_extreme, name) for name in ("min", "max")},
    **{name: partial(_bits, name) for name in ("bit_and", "bit_or", "bit_xor")},
    **{name: partial(_spread, function) for name, function in SPREADS.items()},
}

WINDOW_FUNCTIONS: dict[str, Callable[..., Value]] = {
    **AGGREGATES,
    **{name: partial(lambda name, over: integer(over(name)), name) for name in ("row_number", "rank", "dense_rank")},
    **{name: partial(lambda name, over: double(over(name), 10), name) for name in ("percent_rank", "cume_dist")},
    **{name: partial(_from_row, name) for name in ("lag", "lead", "first_value", "last_value", "nth_value")},
    "ntile": lambda over, buckets: integer(over("ntile", as_integer(buckets))),
}
