"""The scalar functions that the dialect supports, by their MySQL names."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from inspect import signature

from pysuba.explore.mysql import arithmetic
from pysuba.explore.mysql.collations import PRIVATE_USE, prevailing
from pysuba.explore.mysql.comparisons import bit_named, comparable, compare, folded
from pysuba.explore.mysql.syntax import refusal
from pysuba.explore.mysql.values import (
    TEXTUAL,
    Kind,
    Value,
    as_datetime,
    as_double,
    as_integer,
    as_number,
    as_text,
    as_truth,
    condition,
    constant,
    double,
    integer,
    text,
    unified,
)

Function = Callable[..., Value]
SPACE, FIRST, EVERYTHING = constant(" "), constant(1), constant(2**31 - 1)


def call(name: str, function: Function, arguments: list[Value]) -> Value:
    try:
        signature(function).bind(*arguments)
    except TypeError:
        raise refusal(f"{name.upper()}() with {len(arguments)} arguments", "Check the call.") from None
    return function(*arguments)


def choose(tests: list[Value], outcomes: list[Value]) -> Value:
    """The outcome of the first test that holds, or else the last outcome."""
    *branches, otherwise = unified(outcomes)
    cases = " ".join(f"when {as_truth(test)} then {branch}" for test, branch in zip(tests, branches, strict=True))
    return otherwise.via(f"(case {cases} else {otherwise} end)")


def _coalesce(first: Value, *others: Value) -> Value:
    values = unified([first, *others])
    return values[0].via(f"coalesce({', '.join(map(str, values))})")


def _nullif(value: Value, unwanted: Value) -> Value:
    [kept] = unified([value])
    return kept.via(f"if({compare(value, '=', unwanted)}, null, {kept})")


def _extreme(function: str, first: Value, second: Value, *others: Value) -> Value:
    given = [first, second, *others]
    if any(value.kind in TEXTUAL for value in given):
        raise refusal(f"{function.upper()}() of text", "Use IF(a < b, a, b).")
    values = unified(given)
    missing = " or ".join(f"{value} is null" for value in values)
    return values[0].via(f"if({missing}, null, {function}({', '.join(map(str, values))}))")


def _characters(value: Value) -> Value:
    """Text for a function that counts or changes characters, where a binary string would count bytes."""
    if value.collation.name == "binary":
        raise refusal("string functions of a BINARY value", "Apply BINARY to the function's result instead.")
    return as_text(value)


def _concat(first: Value, *others: Value) -> Value:
    return text(f"({' || '.join(as_text(value).sql for value in (first, *others))})", first, *others)


def _concat_ws(separator: Value, first: Value, *others: Value) -> Value:
    values = [separator, first, *others]
    return text(f"concat_ws({', '.join(as_text(value).sql for value in values)})", *values)


def _recase(function: str, value: Value) -> Value:
    """MySQL leaves alone the letters whose other case its character set lacks."""
    fixed = "ßµÿŸšŠœŒžŽƒ" if value.collation.name.startswith("latin1") else "ß"
    spare = "".join(chr(PRIVATE_USE + place) for place in range(len(fixed)))
    changed = f"{function}(translate({_characters(value)}, '{fixed}', '{spare}'))"
    return text(f"translate({changed}, '{spare}', '{fixed}')", value)


def _length(value: Value) -> Value:
    if not value.collation.name.startswith(("latin", "ascii", "utf8")):
        raise refusal(f"LENGTH() under the collation {value.collation.name}", "Use CHAR_LENGTH().")
    return integer(f"{'strlen' if value.collation.name.startswith('utf8') else 'length'}({as_text(value)})")


def _substring(value: Value, start: Value, length: Value = EVERYTHING) -> Value:
    whole, first, count = _characters(value), as_integer(start), as_integer(length)
    outside = f"{first} = 0 or abs({first}) > length({whole}) or {count} < 0"
    return text(f"substring({whole}, {first}, if({outside}, 0 * {count}, {count}))", value)


def _count(value: Value) -> str:
    return f"if({as_integer(value)} < 0, 0, {as_integer(value)})"


def _substring_index(value: Value, delimiter: Value, count: Value) -> Value:
    if not isinstance(delimiter.constant, str) or len(delimiter.constant) != 1:
        raise refusal("SUBSTRING_INDEX() with a delimiter that is not one literal character")
    parts, n = f"string_split({_characters(value)}, {delimiter})", as_integer(count)
    kept = f"if({n} < 0, {parts}[greatest(len({parts}) + {n} + 1, 1):], {parts}[:{n}])"
    return text(f"array_to_string({kept}, {delimiter})", value, delimiter)


def _pad(function: str, value: Value, length: Value, padding: Value = SPACE) -> Value:
    if not isinstance(padding.constant, str) or not padding.constant:
        raise refusal(f"{function.upper()}() with computed or empty padding", "Pad with a literal such as '0'.")
    size = f"cast(if({as_integer(length)} < 0, null, {as_integer(length)}) as integer)"
    return text(f"{function}({_characters(value)}, {size}, {padding})", value, padding)


def trim(function: str, value: Value, unwanted: Value = SPACE) -> Value:
    if not isinstance(unwanted.constant, str) or len(unwanted.constant) != 1:
        raise refusal("TRIM() of anything but one literal character", "Use REPLACE() or SUBSTRING().")
    return text(f"{function}({_characters(value)}, {unwanted})", value)


def _locate(needle: Value, haystack: Value) -> Value:
    searchable = prevailing([needle.collation, haystack.collation]).searchable
    return integer(f"instr({searchable(_characters(haystack).sql)}, {searchable(_characters(needle).sql)})")


def find_in_set(name: Value, names: Value, *, fixed: bool) -> Value:
    """For a `fixed` name and a stored SET, MySQL gives the place in the column's definition, not in the row's list."""
    by_definition = fixed and names.stored and names.kind == Kind.SET
    if bit := bit_named(names, name):
        rank = bit.bit_length() if by_definition else f"bit_count({names} & {2 * bit - 1})"
        return integer(f"if({names} & {bit} <> 0, {rank}, 0 * {names})")
    if not by_definition:
        needle, haystack = folded(name, names)
        place = f"list_position(string_split(nullif({haystack}, ''), ','), {needle})"
        size = "length" if prevailing([name.collation, names.collation]).name.startswith("latin1") else "strlen"
        fits = f"{size}({as_text(name)}) <= {size}({as_text(names)})"  # MySQL looks for no more bytes than the list has
        return integer(f"coalesce({place}, 0) * cast({fits} as integer)")
    needle, members = folded(name, replace(constant(",".join(names.members)), collation=names.collation))
    place = f"list_position(string_split({members}, ','), {needle})"
    return integer(f"if(({names} >> cast({place} - 1 as ubigint)) & 1 = 1, {place}, 0 * {names} * length({needle}))")


def _field(value: Value, first: Value, *others: Value) -> Value:
    needle, *haystack = comparable([value, first, *others], rounded=False)
    return integer(f"if({value} is null, 0, coalesce(list_position([{', '.join(haystack)}], {needle}), 0))")


def _finite(function: str, *values: Value) -> Value:
    result = f"{function}({', '.join(as_double(value).sql for value in values)})"
    return double(f"if(not isfinite({result}), error('{function.upper()}() is out of range'), {result})")


def _logarithm(function: str, value: Value) -> Value:
    return double(f"{function}(if({as_double(value)} > 0, {as_double(value)}, null))")


def _log(first: Value, second: Value | None = None) -> Value:
    return _logarithm("ln", first) if second is None else arithmetic.divide(_log(second), _log(first))


FUNCTIONS: dict[str, Function] = {
    "if": lambda test, then, otherwise: choose([test], [then, otherwise]),
    "ifnull": lambda value, fallback: _coalesce(value, fallback),
    "coalesce": _coalesce,
    "nullif": _nullif,
    "isnull": lambda value: condition(f"{value} is null"),
    "least": partial(_extreme, "least"),
    "greatest": partial(_extreme, "greatest"),
    "abs": arithmetic.absolute,
    "sign": lambda value: integer(f"sign({as_number(value)})"),
    "mod": partial(arithmetic.calculate, "%"),
    "round": partial(arithmetic.to_places, "round"),
    "truncate": lambda value, places: arithmetic.to_places("trunc", value, places),
    "floor": lambda value: arithmetic.to_places("floor", value),
    **dict.fromkeys(["ceil", "ceiling"], lambda value: arithmetic.to_places("ceil", value)),
    **dict.fromkeys(["pow", "power"], lambda base, power: _finite("pow", base, power)),
    "sqrt": lambda value: double(f"sqrt(if({as_double(value)} < 0, null, {as_double(value)}))"),
    "exp": lambda value: _finite("exp", value),
    "log": _log,
    **{name: partial(_logarithm, name) for name in ("ln", "log2", "log10")},
    "bit_count": lambda value: integer(arithmetic.bitwise("bit_count({})", value).sql),
    "concat": _concat,
    "concat_ws": _concat_ws,
    **dict.fromkeys(["upper", "ucase"], partial(_recase, "upper")),
    **dict.fromkeys(["lower", "lcase"], partial(_recase, "lower")),
    **dict.fromkeys(["length", "octet_length"], _length),
    **dict.fromkeys(["char_length", "character_length"], lambda value: integer(f"length({_characters(value)})")),
    "substring": _substring,
    "left": lambda value, count: text(f"left({_characters(value)}, {_count(count)})", value),
    "right": lambda value, count: text(f"right({_characters(value)}, {_count(count)})", value),
    "repeat": lambda value, count: text(f"repeat({as_text(value)}, {_count(count)})", value),
    "replace": lambda value, old, new: text(
        f"replace({as_text(value)}, {as_text(old)}, {as_text(new)})", value, old, new
    ),
    "substring_index": _substring_index,
    "ltrim": lambda value: trim("ltrim", value),
    "rtrim": lambda value: trim("rtrim", value),
    **{name: partial(_pad, name) for name in ("lpad", "rpad")},
    "locate": _locate,
    "instr": lambda haystack, needle: _locate(needle, haystack),
    "field": _field,
    "date": lambda value: Value(f"cast({as_datetime(value)} as date)", Kind.DATE),
    "datediff": lambda end, start: integer(f"date_diff('day', {as_datetime(start)}, {as_datetime(end)})"),
    **{
        part: partial(lambda part, value: integer(f"{part}({as_datetime(value)})"), part)
        for part in ("year", "month", "day", "hour", "minute", "second")
    },
}
