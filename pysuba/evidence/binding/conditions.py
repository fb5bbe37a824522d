"""Makes a `where` condition mean the same on a text file, tidy or not, as on a typed table."""

from typing import Any

from sqlglot import ParseError, TokenError, exp, parse_one

from pysuba.engine.read_only import check_condition
from pysuba.engine.templates import Sql, macros
from pysuba.errors import PysubaError, suggest
from pysuba.io.readers import Table

_ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE)
_EQUALITIES = (exp.EQ, exp.NEQ, exp.In, exp.NullSafeEQ, exp.NullSafeNEQ)
_ARITHMETIC = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.Neg, exp.Abs, exp.Round, exp.Ln, exp.Log, exp.Pow, exp.Sqrt)


def condition(where: str, table: Table, what: str) -> Sql:
    """Text that is compared with a number is read as one. Equality with a word ignores case and spaces."""
    try:
        tree = exp.paren(parse_one(where, read="duckdb", into=exp.Condition))
    except (ParseError, TokenError) as error:
        raise PysubaError(f'{what} has where = "{where}", which is not a SQL condition such as score > 0.5.') from error
    types = {name.lower(): kind for name, kind in table.columns.items()}
    for column in tree.find_all(exp.Column):
        if not column.parent_select and column.name.lower() not in types:
            raise PysubaError(
                f'{what} has "{column.name}" in where, which is none of its columns. '
                f"{suggest(column.name, table.columns)} Text goes in 'single quotes'."
            )

    def as_numbers(operation: Any, text: list[Any]) -> Any:
        for column in text:
            number = macros("macros").as_number(column.sql("duckdb"), table.decimal_comma)
            column.replace(parse_one(str(number), read="duckdb"))  # as Markup, its quotes would be escaped
        return operation

    for operation in list(tree.find_all(*_ORDERINGS, *_EQUALITIES, *_ARITHMETIC, exp.Between)):
        operands = list(operation.iter_expressions())
        text = [part for part in operands if isinstance(part, exp.Column) and types.get(part.name.lower()) == "VARCHAR"]
        if isinstance(operation, _ARITHMETIC) or any(
            part.is_number or isinstance(part, _ARITHMETIC) for part in operands
        ):
            as_numbers(operation, text)
        elif isinstance(operation, _ORDERINGS) and len(text) == 2:  # numbers if they are, else words
            as_words = operation.copy()
            either = operation.replace(exp.Coalesce(expressions=[as_words]))
            either.set("this", as_numbers(operation, text))
        elif (
            isinstance(operation, _EQUALITIES)
            and len(text) == 1
            and sum(part.is_string for part in operands) == len(operands) - 1
        ):
            for part in operands:
                part.replace(exp.Lower(this=exp.Trim(this=part.copy())))
    respelled = Sql(tree.sql("duckdb"))
    check_condition(respelled, f"the where of {what}")
    return respelled
