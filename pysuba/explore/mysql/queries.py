"""Rewrites SELECT and UNION, clause by clause."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import count

from sqlglot import exp

from pysuba.engine.templates import identifier
from pysuba.errors import PysubaError
from pysuba.explore.mysql.catalogue import Catalogue
from pysuba.explore.mysql.collations import Strength
from pysuba.explore.mysql.comparisons import key
from pysuba.explore.mysql.expressions import ordering, rewrite
from pysuba.explore.mysql.joins import join
from pysuba.explore.mysql.scope import Field, Relation, Scope, is_aggregate, own_parts
from pysuba.explore.mysql.select_list import SelectList
from pysuba.explore.mysql.syntax import allow, refusal
from pysuba.explore.mysql.values import TEXTUAL, Kind, Value, as_truth, shown, unified

ENDINGS = ("with_", "order", "limit", "offset")
CLAUSES = ("expressions", "distinct", "from_", "joins", "where", "group", "having", "windows", *ENDINGS)


@dataclass(frozen=True)
class Query:
    """A SELECT whose columns are still to be named, and perhaps converted, by whatever reads it."""

    fields: Sequence[Field]
    clauses: str
    distinct: str = ""
    merges: bool = False  # MySQL reads through such a derived table; any other it stores, with quotients rounded

    def sql(self, columns: Iterable[tuple[str, Value]]) -> str:
        items = ", ".join(f"{value} as {identifier(name or ' ')}" for name, value in columns)
        return f"select {self.distinct}{items}{self.clauses}"


class Translator:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.aliases = (f"t{number}" for number in count(1))

    def result(self, node: exp.Expr) -> str:
        query = self._query(node, Scope(self._subquery), ordered=True)
        return query.sql((field.name, shown(field.value)) for field in query.fields)

    def _query(self, node: exp.Expr, scope: Scope, *, ordered: bool = False) -> Query:
        scope = self._with(node, scope)
        match node:
            case exp.Select():
                allow(node, *CLAUSES)
                table = node.args.get("from_")
                source = self._joined(table.this, node, scope) if table else Relation("")
            case exp.Union():
                source = self._union(node, scope)
            case exp.Subquery() if not any(node.args.get(part) for part in ENDINGS):
                return self._query(node.this, scope, ordered=ordered)
            case exp.Subquery():
                source = self._derived(self._query(node.this, scope))
            case exp.SetOperation():
                raise refusal(node.key.upper(), "Use IN or NOT EXISTS.")
            case _:
                raise refusal(node)
        windows = {window.name.lower(): window for window in node.args.get("windows") or []}
        return _select(node, replace(scope, source=source, windows=windows), ordered=ordered)

    def _with(self, node: exp.Expr, scope: Scope) -> Scope:
        if clause := node.args.get("with_"):
            allow(clause, "expressions")
            for cte in clause.expressions:
                scope = replace(scope, ctes={**scope.ctes, cte.alias.lower(): partial(self._named, cte, scope)})
        return scope

    def _subquery(self, node: exp.Expr, outer: Scope) -> Relation:
        return self._derived(self._query(node, Scope(self._subquery, outer=outer, ctes=outer.ctes)))

    def _named(self, node: exp.Expr, scope: Scope) -> Relation:
        """A CTE or a derived table, which may rename its columns."""
        relation = self._derived(self._query(node.this, scope))
        names = node.alias_column_names or [field.name for field in relation.fields]
        if len(names) != len(relation.fields):
            raise PysubaError(f"`{node.alias}` names {len(names)} columns but selects {len(relation.fields)}.")
        return Relation(
            relation.sql, [replace(field, name=name) for field, name in zip(relation.fields, names, strict=True)]
        )

    def _derived(self, query: Query) -> Relation:
        values = [_passed_on(field.value, merges=query.merges) for field in query.fields]
        return self._aliased(query.sql(_numbered(values)), query.fields, values, merges=query.merges)

    def _aliased(self, sql: str, fields: Sequence[Field], values: Sequence[Value], *, merges: bool = False) -> Relation:
        alias = next(self.aliases)
        columns = [replace(value.via(f"{alias}.{name}"), stored=not merges) for name, value in _numbered(values)]
        return Relation(
            f"({sql}) as {alias}", [Field(field.name, column) for field, column in zip(fields, columns, strict=True)]
        )

    def _union(self, node: exp.Union, scope: Scope) -> Relation:
        steps = [node]
        while isinstance(steps[0].this, exp.Union):
            steps.insert(0, steps[0].this)
        for step in steps:
            allow(step, "this", "expression", "distinct", *(ENDINGS if step is node else ()))
        queries = [self._query(branch, scope) for branch in (steps[0].this, *(step.expression for step in steps))]
        if len({len(query.fields) for query in queries}) > 1:
            raise PysubaError("the parts of a UNION must select the same number of columns.")
        columns = zip(*(query.fields for query in queries), strict=True)
        rows = list(zip(*map(_stacked, columns), strict=True))
        branches = [f"({query.sql(_numbered(row))})" for query, row in zip(queries, rows, strict=True)]
        types = [_passed_on(value, merges=False) for value in rows[0]]
        # A plain UNION removes the repeats from everything to its left.
        if reach := max((place for place, step in enumerate(steps, 2) if step.args.get("distinct")), default=0):
            keys = ", ".join(key(value.via(name)) for name, value in _numbered(types))
            branches[:reach] = [f"(select distinct on ({keys}) * from ({' union all '.join(branches[:reach])}))"]
        return self._aliased(" union all ".join(branches), queries[0].fields, types)

    def _joined(self, first: exp.Expr, holder: exp.Expr, scope: Scope) -> Relation:
        """A table and the joins that follow it, of which a comma binds the loosest."""
        parts = [self._table(first, scope) if first is holder else self._joined(first, first, scope)]
        for step in holder.args.get("joins") or []:
            right = self._joined(step.this, step.this, scope)
            parts.append(right if step.meta.get("comma") else join(parts.pop(), right, step, scope))
        return reduce(lambda left, right: join(left, right, exp.Join(), scope), parts)

    def _table(self, node: exp.Expr, scope: Scope) -> Relation:
        allow(node, "this", "db", "alias", "joins", "hints")
        match node:
            case exp.Subquery(alias=""):
                return self._joined(node.this, node.this, scope)
            case exp.Subquery():
                relation = self._named(node, scope)
            case exp.Table(db="") if node.name.lower() in scope.ctes:
                relation = scope.ctes[node.name.lower()]()
            case exp.Table(this=exp.Identifier(quoted=False)) if node.name.lower() == "dual":
                relation = Relation("(select 1)")
            case exp.Table(this=exp.Identifier(), alias_column_names=[]):
                table, alias = self.catalogue.find(node.name, node.db), next(self.aliases)
                relation = Relation(
                    f"{'.'.join(map(identifier, table))} as {alias}", self.catalogue.fields(table, alias)
                )
            case _:
                raise refusal(node, "Select from a table, or from a subquery that has an alias.")
        fields = [replace(field, table=node.alias_or_name) for field in relation.fields]
        return Relation(relation.sql, fields, fields)


def _select(node: exp.Expr, scope: Scope, *, ordered: bool) -> Query:
    items = SelectList(node, scope)
    grouping, having, order = items.grouping(), items.having(), items.order()
    groups = [rewrite(term, scope) for term in grouping]
    filters = [as_truth(rewrite(node.args["where"].this, scope)).sql] if node.args.get("where") else []
    if groups or any(is_aggregate(part) for tree in (*items.nodes, *having, *order) for part in own_parts(tree)):
        scope = replace(scope, groups=list(zip(grouping, groups, strict=True)))
    fields = [Field(name, rewrite(item, scope)) for name, item in zip(items.names, items.nodes, strict=True)]
    group_filters = [as_truth(rewrite(test, scope)).sql for test in having]
    if scope.groups is None:
        filters, group_filters = filters + group_filters, []

    clauses = _clause("from", [scope.source.sql]) + _clause("where", filters, " and ")
    if scope.groups is not None:
        clauses += _clause("group by", [key(group) for group in groups] or ["()"]) + _clause("having", group_filters)
    limit = "".join(_limit(node, part) for part in ("limit", "offset"))
    if ordered or limit:  # without an ORDER BY, groups come in order
        clauses += ordering(order or [exp.Ordered(this=term.copy()) for term in grouping], scope) + limit

    distinct = ""
    if node.key == "select" and node.args.get("distinct"):
        allow(node.args["distinct"])
        distinct = f"distinct on ({', '.join(key(field.value) for field in fields)}) "
    windowed = any(isinstance(part, exp.Window) for item in items.nodes for part in own_parts(item))
    merges = bool(scope.source.qualified) and scope.groups is None and not (distinct or limit or windowed)
    return Query(fields, clauses, distinct, merges)


def _clause(keyword: str, parts: Sequence[str], separator: str = ", ") -> str:
    return f" {keyword} {separator.join(parts)}" if any(parts) else ""


def _limit(node: exp.Expr, part: str) -> str:
    if not (clause := node.args.get(part)):
        return ""
    allow(clause, "expression")
    if not (isinstance(clause.expression, exp.Literal) and clause.expression.is_int):
        raise refusal(clause, "Give LIMIT whole numbers.")
    return f" {part} {min(int(clause.expression.name), 2**60)}"


def _stacked(column: Sequence[Field]) -> list[Value]:
    values = [field.value for field in column]
    if any(value.kind in TEXTUAL for value in values) and any(value.scale for value in values):
        raise refusal(f"a UNION of text with fractions, in `{column[0].name}`", "Wrap the numbers in CAST(x AS CHAR).")
    return [shown(value) for value in unified(values)]


def _numbered(values: Sequence[Value]) -> list[tuple[str, Value]]:
    return [(f"c{place}", value) for place, value in enumerate(values, 1)]


def _passed_on(value: Value, *, merges: bool) -> Value:
    """A value as the column of a derived table, where a SET is still a SET."""
    if value.kind in TEXTUAL:
        return value if merges else replace(value, collation=replace(value.collation, strength=Strength.COLUMN))
    return shown(value) if value.kind == Kind.HEX or (value.hidden and not merges) else value
