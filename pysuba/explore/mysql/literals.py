"""Literals, and the casts and collations that a query spells out."""

from dataclasses import replace
from decimal import Decimal

from sqlglot import exp

from pysuba.explore.mysql.collations import Collation, Strength
from pysuba.explore.mysql.functions import FUNCTIONS
from pysuba.explore.mysql.syntax import refusal
from pysuba.explore.mysql.values import (
    ALL_BITS,
    NULL,
    Kind,
    Value,
    as_bits,
    as_datetime,
    as_double,
    as_integer,
    as_number,
    as_text,
    constant,
    decimal,
    double,
    integer,
)

DEFAULT_COLLATIONS = {
    "latin1": "latin1_swedish_ci",
    "ascii": "ascii_general_ci",
    "utf8": "utf8mb3_general_ci",
    "utf8mb3": "utf8mb3_general_ci",
    "utf8mb4": "utf8mb4_general_ci",
}


def literal_value(node: exp.Expr) -> Value:
    match node:
        case exp.Null():
            return NULL
        case exp.Boolean():
            return constant(int(node.this))
        case exp.Literal(is_string=True) | exp.National():
            return constant(node.name)
        case exp.Literal() if node.name.isdigit():
            return constant(int(node.name))
        case exp.Literal() if "e" in node.name.lower():
            return double(repr(node.name))
        case exp.Literal() if node.name.replace(".", "", 1).isdigit():
            return decimal(f"'{Decimal(node.name):f}'", len(node.name.partition(".")[2]))
        case exp.HexString() | exp.BitString():
            number = int(node.name or "0", 16 if isinstance(node, exp.HexString) else 2)
            if number <= ALL_BITS:
                return replace(constant(number), kind=Kind.HEX)
        case exp.Introducer(expression=exp.Literal(name=content)):
            name = DEFAULT_COLLATIONS.get(node.name.lower().removeprefix("_"))
            if name and (content.isascii() or name.startswith("utf8")):
                return replace(constant(content), collation=Collation(name))
    raise refusal(node)


def collate(value: Value, name: str, strength: Strength = Strength.EXPLICIT) -> Value:
    return replace(as_text(value), collation=Collation(name, strength))


def cast(value: Value, target: exp.DataType) -> Value:
    sizes = [int(size.name) for size in target.expressions if size.name.isdigit()]
    match target.this.name, sizes:
        case "BIGINT" | "INT", []:
            return integer(f"(cast({as_bits(value)} as hugeint) + {2**63}) % {2**64} - {2**63}")
        case "UBIGINT", [] if value.kind not in (Kind.DECIMAL, Kind.FLOAT, Kind.DOUBLE):
            return as_bits(value)
        case "UBIGINT", []:
            return integer(as_integer(value).sql, unsigned=True)
        case "DOUBLE", []:
            return double(as_double(value).sql)
        case "DECIMAL", _:
            digits, scale = [*sizes, 0][:2] if sizes else (10, 0)
            number, limit = as_number(value), f"{'9' * (digits - scale) or 0}.{'9' * scale}"
            written = f"cast({number} as varchar)" if number.kind == Kind.DOUBLE else number.sql
            highest, lowest = decimal(f"'{limit}'", scale), decimal(f"'-{limit}'", scale)
            return FUNCTIONS["greatest"](lowest, FUNCTIONS["least"](highest, decimal(written, scale)))
        case "CHAR" | "VARCHAR", _ if not target.args.get("kind"):
            whole = collate(value, Collation().name, Strength.COLUMN)
            return FUNCTIONS["left"](whole, constant(sizes[0])) if sizes else whole
        case "BINARY", []:
            return collate(value, "binary", Strength.COLUMN)
        case "DATE", []:
            return FUNCTIONS["date"](value)
        case "DATETIME", []:
            return as_datetime(value)
    raise refusal(f"a cast to {target.sql(dialect='mysql')}")
