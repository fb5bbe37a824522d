"""Joins, and the columns that USING and NATURAL merge."""

from dataclasses import replace

from sqlglot import exp

from pysuba.explore.mysql.comparisons import compare
from pysuba.explore.mysql.expressions import rewrite
from pysuba.explore.mysql.scope import Relation, Scope
from pysuba.explore.mysql.syntax import allow, refusal
from pysuba.explore.mysql.values import as_truth


def join(left: Relation, right: Relation, node: exp.Join, scope: Scope) -> Relation:
    allow(node, "this", "on", "using", "side", "kind", "method")
    known = {"", "NATURAL", "LEFT", "RIGHT", "INNER", "OUTER", "CROSS", "STRAIGHT_JOIN"}
    if not {node.method, node.side, node.kind} <= known:
        raise refusal(node, "Use an inner, LEFT or RIGHT JOIN, or a UNION of them.")
    qualified = [*left.qualified, *right.qualified]
    shared = {column.name.lower() for column in node.args.get("using") or []}
    if node.method:
        shared = {field.name.lower() for field in left.fields} & {field.name.lower() for field in right.fields}

    tests = []
    for name in sorted(shared):
        one, other = (replace(scope, source=side, outer=None).column(exp.column(name)) for side in (left, right))
        tests.append(compare(one, "=", other).sql)
    if on := node.args.get("on"):
        both = Relation("", [*left.fields, *right.fields], qualified)
        tests.append(as_truth(rewrite(on, replace(scope, source=both))).sql)

    kept, other_side = (right, left) if node.side == "RIGHT" and (shared or node.method) else (left, right)
    fields = sorted(kept.fields, key=lambda field: field.name.lower() not in shared)
    fields += [field for field in other_side.fields if field.name.lower() not in shared]
    sql = f"({left.sql} {node.side.lower() or 'inner'} join {right.sql} on {' and '.join(tests) or 'true'})"
    return Relation(sql, fields, qualified)
