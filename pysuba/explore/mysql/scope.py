"""What the names in a query mean."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlglot import exp

from pysuba.engine.templates import literal
from pysuba.errors import PysubaError, suggest
from pysuba.explore.mysql.aggregates import AGGREGATES
from pysuba.explore.mysql.comparisons import key
from pysuba.explore.mysql.syntax import spelled
from pysuba.explore.mysql.values import Value


@dataclass(frozen=True)
class Field:
    name: str
    value: Value
    table: str = ""


@dataclass(frozen=True)
class Relation:
    """Something to select from."""

    sql: str
    fields: Sequence[Field] = ()  # what * and a bare name see, with each USING column once
    qualified: Sequence[Field] = ()  # what table.* and table.name see


@dataclass(frozen=True)
class Scope:
    subquery: Callable[[exp.Expr, "Scope"], Relation]
    source: Relation = Relation("")
    outer: "Scope | None" = None
    ctes: Mapping[str, Callable[[], Relation]] = field(default_factory=dict)
    windows: Mapping[str, exp.Expr] = field(default_factory=dict)
    groups: Sequence[tuple[exp.Expr, Value]] | None = None  # GROUP BY's terms; None where expressions see rows

    @property
    def rows(self) -> "Scope":
        return replace(self, groups=None)

    def matches(self, column: exp.Column) -> list[Value]:
        if "value" in column.meta:  # it came from a *
            return [column.meta["value"]]
        fields = self.table(column.table) if column.table else self.source.fields
        return [each.value for each in fields if each.name.lower() == column.name.lower()]

    def table(self, name: str) -> list[Field]:
        return [each for each in self.source.qualified if each.table.lower() == name.lower()]

    def column(self, column: exp.Column) -> Value:
        scope: Scope | None = self
        while scope and not scope.matches(column):
            scope = scope.outer
        if scope is None:
            known = [f"{each.table}.{each.name}" if column.table else each.name for each in self.source.qualified]
            advice = suggest(".".join(part.name for part in column.parts), known) if known else "Add a FROM clause."
            raise PysubaError(f"unknown column {spelled(column)}. {advice}")
        value, *others = scope.matches(column)
        if others:
            raise PysubaError(f"the column {spelled(column)} is ambiguous. Put its table's name before it.")
        return value if scope.groups is None else scope.per_group(value, column)

    def is_loose(self, node: exp.Expr) -> bool:
        """Whether an expression reads this query's rows where one value for each group is wanted."""
        if self.groups is None:
            return False
        if any(is_aggregate(part) or isinstance(part, exp.Query | exp.Window) for part in node.walk()):
            return self._is_grouped_subquery(node)
        columns = list(node.find_all(exp.Column))
        return bool(columns) and all(map(self.matches, columns))

    def _is_grouped_subquery(self, node: exp.Expr) -> bool:
        """Each translation of a subquery has fresh aliases, so only its syntax can match a GROUP BY term."""
        return any(node == term and term.find(exp.Query) for term, _ in self.groups or ())

    def per_group(self, value: Value, node: exp.Expr) -> Value:
        """A group's one value. Where its rows disagree MySQL would pick any of them, so the query stops instead."""
        grouped = {group.sql for _, group in self.groups or ()}
        columns = (self.matches(column)[0].sql for column in node.find_all(exp.Column))
        if value.sql in grouped or self._is_grouped_subquery(node) or grouped.issuperset(columns):
            return value.via(f"first({value})")
        message = f"{spelled(node)} has several values in one group. Add it to GROUP BY, or wrap it in MIN() or MAX()."
        return value.via(f"if(count(distinct row({key(value)})) > 1, error({literal(message)}), first({value}))")


def is_aggregate(node: exp.Expr) -> bool:
    named = isinstance(node, exp.Anonymous) and node.name.lower() in AGGREGATES
    windowed = isinstance(node.parent, exp.Window) and node.arg_key == "this"
    return (named or isinstance(node, exp.GroupConcat)) and not windowed


def own_parts(node: exp.Expr) -> Iterator[exp.Expr]:
    """An expression's nodes, without those of its subqueries."""
    return node.walk(prune=lambda part: isinstance(part, exp.Query))
