"""Makes a `where` condition mean the same on a text file, tidy or not, as on a typed table."""

from sqlglot import ParseError, TokenError, exp, parse_one

from pysuba.errors import PysubaError, suggest
from pysuba.readers import Table
from pysuba.templates import Sql, identifier, macros

_ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
_EQUALITIES = (exp.EQ, exp.NEQ, exp.In, exp.NullSafeEQ, exp.NullSafeNEQ)
_ARITHMETIC = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.Neg, exp.Abs, exp.Round, exp.Ln, exp.Log, exp.Pow, exp.Sqrt)


def condition(where: str, table: Table, what: str) -> Sql:
    """Text that is compared with a number is read as one. Equality with a word ignores case and spaces."""
    try:
        tree = parse_one(where, read="duckdb", into=exp.Condition)
    except (ParseError, TokenError) as error:
        raise PysubaError(f'{what} has where = "{where}", which is not a SQL condition such as score > 0.5.') from error
    names = {name.lower(): name for name in table.columns}
    text = []
    for column in tree.find_all(exp.Column):
        if column.parent_select:
            continue
        if column.name.lower() not in names:
            raise PysubaError(
                f'{what} has "{column.name}" in where, which is none of its columns. '
                f"{suggest(column.name, table.columns)} Text goes in 'single quotes'."
            )
        if table.columns[names[column.name.lower()]] == "VARCHAR":
            text.append(column)
    for column, use in [(column, _use(column)) for column in text]:
        name = identifier(column.name)
        if use == "number":
            column.replace(parse_one(macros("macros").as_number(name, table.decimal_comma), read="duckdb"))
        elif use == "word" and column.parent:
            for word in column.parent.find_all(exp.Literal):
                word.set("this", word.name.strip().lower())
            column.replace(exp.Lower(this=exp.Trim(this=column.copy())))
        elif use == "either" and isinstance(comparison := column.parent, exp.Binary) and column is comparison.left:
            sides = [
                macros("macros").as_number(side.sql("duckdb"), table.decimal_comma)
                for side in comparison.iter_expressions()
            ]
            numbers = type(comparison)(
                this=parse_one(sides[0], read="duckdb"), expression=parse_one(sides[1], read="duckdb")
            )
            either = exp.Coalesce(this=numbers, expressions=[comparison.copy()])
            tree = either if comparison is tree else tree
            comparison.replace(either)
    return Sql(tree.sql("duckdb"))


def _use(column: exp.Column) -> str | None:
    """Whether a text column stands where a number or a word belongs, or beside another column."""
    parent = column.parent
    if isinstance(parent, _ARITHMETIC):
        return "number"
    if not isinstance(parent, _ORDERINGS + _EQUALITIES):
        return None
    others = [other for other in parent.iter_expressions() if id(other) != id(column)]
    if any(other.is_number or isinstance(other, _ARITHMETIC) for other in others):
        return "number"
    if isinstance(parent, _EQUALITIES):
        return "word" if all(other.is_string for other in others) else None
    return "either" if all(isinstance(other, exp.Column) for other in others) else None
