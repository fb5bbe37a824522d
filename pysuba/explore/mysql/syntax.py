"""Reads MySQL's text into sqlglot's syntax tree, and refuses the parts that have no faithful translation."""

import re
from typing import Any

from sqlglot import TokenType, exp
from sqlglot.dialects.mysql import MySQL
from sqlglot.errors import ErrorLevel, ParseError, TokenError
from sqlglot.parsers.mysql import MySQLParser

from pysuba.errors import PysubaError

OWN_GRAMMAR = ("CAST", "CONVERT", "GROUP_CONCAT", "MID", "POSITION", "SUBSTR", "SUBSTRING", "TRIM")


class Parser(MySQLParser):
    """Leaves calls under MySQL's names, and notes what the tree would forget of how the query was written."""

    FUNCTIONS = {}  # noqa: RUF012
    FUNCTION_PARSERS = {name: MySQLParser.FUNCTION_PARSERS[name] for name in OWN_GRAMMAR}  # noqa: RUF012
    NO_PAREN_FUNCTION_PARSERS = {name: MySQLParser.NO_PAREN_FUNCTION_PARSERS[name] for name in ("ANY", "CASE")}  # noqa: RUF012
    EQUALITY = MySQLParser.EQUALITY | MySQLParser.COMPARISON  # in MySQL, < binds no tighter than =
    COMPARISON = {}  # noqa: RUF012

    def _parse_expression(self) -> exp.Expr | None:
        first = self._curr
        if node := super()._parse_expression():
            node.meta["text"] = self.sql[first.start : self._prev.end + 1]
        return node

    def _parse_join(self, *arguments: Any, **options: Any) -> exp.Join | None:
        comma = self._curr.token_type == TokenType.COMMA
        if join := super()._parse_join(*arguments, **options):
            join.meta["comma"] = comma
        return join

    def _parse_group(self, *arguments: Any, **options: Any) -> exp.Group | None:
        group = super()._parse_group(*arguments, **options)
        if group and self._curr.token_type in (TokenType.ASC, TokenType.DESC):
            raise refusal(f"GROUP BY ... {self._curr.text.upper()}", "Sort with ORDER BY.")
        return group

    def _warn_unsupported(self) -> None:
        """Stays quiet, since the statement is about to be refused."""


def parse(sql: str) -> list[exp.Expr]:
    dialect = MySQL()
    try:
        tokens = dialect.tokenize(sql)
        for token in tokens:
            if any(re.match("M?!", comment) for comment in token.comments):
                raise refusal("executable comments, /*! ... */", "Write their content as plain SQL.")
            if token.token_type == TokenType.HEX_STRING and sql[token.end] == "'":
                raise refusal(f"the binary string x'{token.text}'", f"For the number, write 0x{token.text}.")
        statements = Parser(dialect=dialect).parse(tokens, sql)
    except TokenError as error:
        raise PysubaError("cannot read this MySQL query. Look for a quote or a comment that is not closed.") from error
    except ParseError as error:
        where = " at line {line}, near `{highlight}{end_context:.40}`".format(**error.errors[0]) if error.errors else ""
        raise PysubaError(f"cannot read this MySQL query{where}. Check its syntax there.") from error
    return [node for node in statements if node and not isinstance(node, exp.Semicolon)]


def spelled(node: exp.Expr) -> str:
    """The start of a node's MySQL text, for a message."""
    text = node.sql(dialect="mysql", comments=False, unsupported_level=ErrorLevel.IGNORE).strip()
    return f"`{text[:60]}{'...' * (len(text) > 60)}`"


def refusal(construct: str | exp.Expr, advice: str = "Write this query in DuckDB's own SQL instead.") -> PysubaError:
    name = construct if isinstance(construct, str) else spelled(construct)
    return PysubaError(f"the MySQL dialect does not support {name}. {advice}")


def allow(node: exp.Expr, *parts: str) -> None:
    """Refuses a node that has any other part, so that no clause is ever dropped silently."""
    for part, content in node.args.items():
        if content and part not in parts:
            raise refusal(f"{part.strip('_').replace('_', ' ').upper()} in {spelled(node)}")


def bare(node: exp.Expr) -> exp.Expr:
    """A node without the brackets around it."""
    return bare(node.this) if isinstance(node, exp.Paren) else node


def heading(item: exp.Expr) -> str:
    """MySQL's name for an item of a select list."""
    node = bare(item)
    if isinstance(node, exp.Introducer):
        node = node.expression
    if isinstance(node, exp.Alias | exp.Column | exp.National) or node.is_string:
        return node.alias_or_name.lstrip()
    if isinstance(node, exp.Concat):  # adjacent strings
        return "".join(part.name for part in node.expressions)
    if isinstance(node, exp.Null | exp.Boolean):
        return node.sql()
    text: str = item.meta["text"]
    return text.strip("+( )") if isinstance(node, exp.Literal) else text[:255]
