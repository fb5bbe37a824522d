"""MySQL's arithmetic: exact unless an operand is floating, unsigned where one is, and NULL on division by zero."""

from math import ceil

from pysuba.explore.mysql.syntax import refusal
from pysuba.explore.mysql.values import (
    ALL_BITS,
    INEXACT,
    Kind,
    Value,
    as_bits,
    as_double,
    as_number,
    constant,
    decimal,
    double,
    integer,
    widest_scale,
)

DIVISION_PLACES = 4  # MySQL's div_precision_increment


def calculate(operator: str, left: Value, right: Value) -> Value:
    """+, -, * and %."""
    operands = left, right = as_number(left), as_number(right)
    kinds, scale = {left.kind, right.kind}, widest_scale(operands)
    expression = "{} % nullif({}, 0)" if operator == "%" else f"{{}} {operator} {{}}"
    if Kind.DOUBLE in kinds:
        return double(expression.format(*map(as_double, operands)), scale)
    if Kind.DECIMAL in kinds and operator == "*":
        product = expression.format(*(decimal(operand.sql, operand.places) for operand in operands))
        return decimal(product, (left.scale or 0) + (right.scale or 0), left.places + right.places)
    if Kind.DECIMAL in kinds:
        places = max(left.places, right.places)  # with unequal places, DuckDB may fall back on doubles
        return decimal(expression.format(*(decimal(operand.sql, places) for operand in operands)), scale or 0, places)
    unsigned = left.unsigned or (right.unsigned and operator != "%")
    return integer(expression.format(decimal(left.sql, 0), right), unsigned=unsigned)


def divide(left: Value, right: Value) -> Value:
    left, right = as_number(left), as_number(right)
    if Kind.DOUBLE in (left.kind, right.kind):
        scale = widest_scale([left, right], DIVISION_PLACES)
        return double(f"{as_double(left)} / nullif({as_double(right)}, 0)", scale)
    # MySQL works in words of nine digits and cuts the quotient off after a whole word.
    words = max(ceil(left.places / 9) + ceil(right.places / 9), ceil((left.places + right.places + 4) / 9))
    scale = (left.scale or 0) + DIVISION_PLACES
    places = max(min(9 * words, 18), scale + 1) if words > 2 else 9 * words
    return decimal(
        f"cast({_quotient(left, right, places)} as decimal(38, 0)) * {10**-places:.{places}f}", scale, places
    )


def divide_whole(left: Value, right: Value) -> Value:
    left, right = as_number(left), as_number(right)
    if Kind.DOUBLE in (left.kind, right.kind):
        raise refusal("DIV of text or floating-point numbers", "Use TRUNCATE(a / b, 0), or CAST them to DECIMAL.")
    return integer(_quotient(left, right, 0), unsigned=left.unsigned or right.unsigned)


def _quotient(left: Value, right: Value, places: int) -> str:
    """The quotient's digits down to a decimal place, as a whole number. DuckDB would divide decimals as doubles."""
    dividend, divisor = (decimal(f"{decimal(each.sql, each.places)} * {10**each.places}", 0) for each in (left, right))
    shift = places + right.places - left.places
    return f"({dividend} * {10 ** max(shift, 0)} // nullif({divisor} * {10 ** max(-shift, 0)}, 0))"


def negate(value: Value) -> Value:
    number = as_number(value)
    if isinstance(number.constant, int):
        return constant(-number.constant)
    return integer(f"-{decimal(number.sql, 0)}") if number.kind == Kind.INTEGER else number.via(f"(-{number})")


def absolute(value: Value) -> Value:
    number = as_number(value)
    return number.via(
        f"abs({integer(number.sql, unsigned=number.unsigned) if number.kind == Kind.INTEGER else number})"
    )


def to_places(function: str, value: Value, places: Value | None = None) -> Value:
    """round, trunc, floor and ceil."""
    number, wanted = as_number(value), places.constant if places else 0
    if not isinstance(wanted, int) or abs(wanted) > 30:
        raise refusal(
            "ROUND or TRUNCATE to a computed number of places", "Give the places as a whole number, up to 30."
        )
    if number.kind == Kind.DOUBLE:
        up, down = "*/" if wanted >= 0 else "/*"
        scaled = f"{number} {up} 1e{abs(wanted)}"
        whole = f"round_even({scaled}, 0)" if function == "round" else f"{function}({scaled})"
        return double(f"{whole} {down} 1e{abs(wanted)} + 0", max(wanted, 0))  # adding 0 drops the sign of -0
    if number.kind == Kind.INTEGER and wanted >= 0:
        return number
    exact = decimal(number.sql, number.places)
    rounded = f"{function}({exact}, {wanted})" if wanted else f"{function}({exact})"
    if number.kind == Kind.INTEGER or function in ("floor", "ceil"):
        return integer(rounded, unsigned=number.unsigned)
    return decimal(rounded, max(wanted, 0))


def bitwise(template: str, *operands: Value) -> Value:
    """Unlike CAST, a bit operator rounds every half away from zero, in text too."""
    numbers = (
        integer(f"round({as_number(each)})") if each.kind in {*INEXACT, Kind.TEXT} else each for each in operands
    )
    return integer(template.format(*map(as_bits, numbers)), unsigned=True)


def shift(operator: str, value: Value, count: Value) -> Value:
    """MySQL reads the low 32 bits of the count, and drops the bits that leave the 64."""
    steps = f"cast({as_bits(count)} & {2**32 - 1} as uhugeint)"
    shifted = f"cast({bitwise('{}', value)} as uhugeint) {operator} if({steps} > 64, 64, {steps})"
    return integer(f"({shifted}) & {ALL_BITS}", unsigned=True)
