"""A query's select list, and the aliases and positions by which its later clauses refer to it."""

from collections.abc import Callable

from sqlglot import exp

from pysuba.errors import PysubaError
from pysuba.explore.mysql.scope import Field, Scope, is_aggregate, own_parts
from pysuba.explore.mysql.syntax import allow, bare, heading, spelled


class SelectList:
    def __init__(self, query: exp.Expr, scope: Scope) -> None:
        self.query, self.scope = query, scope
        written = query.expressions if isinstance(query, exp.Select) else [exp.Star()]
        items = [item for node in written for item in self._expanded(node)]
        if not items:
            raise PysubaError(f"{spelled(query)} selects no columns. List some, or add a FROM clause.")
        self.names = [heading(item) for item in items]
        self.nodes = [item.unalias() for item in items]

    def grouping(self) -> list[exp.Expr]:
        """In GROUP BY, a table's column comes before an alias of the same name."""
        if not (clause := self.query.args.get("group")):
            return []
        allow(clause, "expressions")
        return [self._at(term) or self._resolved(term, self._in_tables) for term in clause.expressions]

    def having(self) -> list[exp.Expr]:
        """In HAVING, an alias comes first, unless the column is grouped by or inside an aggregate."""
        grouped = [self.scope.matches(term) for term in map(bare, self.grouping()) if isinstance(term, exp.Column)]

        def is_column(column: exp.Column) -> bool:
            aggregated = any(is_aggregate(node) for node in _ancestors(column))
            return self._in_tables(column) and (aggregated or self.scope.matches(column) in grouped)

        clause = self.query.args.get("having")
        return [self._resolved(clause.this, is_column)] if clause else []

    def order(self) -> list[exp.Expr]:
        """In ORDER BY, an alias comes first when it is the whole term."""
        terms: list[exp.Expr] = []
        for term in clause.expressions if (clause := self.query.args.get("order")) else []:
            whole = self._at(term.this) or self._aliased(bare(term.this))
            terms.append(
                exp.Ordered(this=whole or self._resolved(term.this, self._in_tables), desc=term.args.get("desc"))
            )
        return terms

    def _expanded(self, node: exp.Expr) -> list[exp.Expr]:
        if isinstance(node, exp.Star):
            allow(node)
            return list(map(_reference, self.scope.source.fields))
        if isinstance(node, exp.Column) and node.is_star:
            allow(node.this)
            if not (fields := self.scope.table(node.table)):
                raise PysubaError(f"unknown table in {spelled(node)}. Use a name or an alias from the FROM clause.")
            return list(map(_reference, fields))
        return [node]

    def _in_tables(self, column: exp.Column) -> bool:
        return len(self.scope.matches(column)) == 1

    def _at(self, term: exp.Expr) -> exp.Expr | None:
        if not (isinstance(position := bare(term), exp.Literal) and position.is_int):
            return None
        if not 1 <= int(position.name) <= len(self.nodes):
            raise PysubaError(f"there is no column {position.name} in the select list, which has {len(self.nodes)}.")
        return self.nodes[int(position.name) - 1].copy()

    def _aliased(self, node: exp.Expr) -> exp.Expr | None:
        if not isinstance(node, exp.Column) or node.table:
            return None
        found = [item for name, item in zip(self.names, self.nodes, strict=True) if name.lower() == node.name.lower()]
        meanings = [self.scope.matches(item) if isinstance(item, exp.Column) else item for item in found]
        if any(meaning != meanings[0] for meaning in meanings):
            raise PysubaError(f"{spelled(node)} names several columns of the select list. Give them distinct aliases.")
        return found[0].copy() if found else None

    def _resolved(self, term: exp.Expr, is_column: Callable[[exp.Column], bool]) -> exp.Expr:
        """The term, with each alias replaced by what it stands for."""
        root = exp.Paren(this=term.copy())
        for node in list(own_parts(root)):
            if isinstance(node, exp.Column) and not is_column(node) and (item := self._aliased(node)):
                node.replace(item)
        return bare(root)


def _reference(field: Field) -> exp.Expr:
    column = exp.column(field.name)
    column.meta["value"] = field.value
    return column


def _ancestors(node: exp.Expr) -> list[exp.Expr]:
    return [node.parent, *_ancestors(node.parent)] if node.parent else []
