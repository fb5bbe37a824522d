"""Rewrites each node of an expression, from the leaves up. A node that has no rule here is refused."""

from collections.abc import Callable, Sequence
from functools import partial

from sqlglot import exp

from pysuba.errors import PysubaError
from pysuba.explore.mysql import arithmetic, comparisons, literals
from pysuba.explore.mysql.aggregates import AGGREGATES, WINDOW_FUNCTIONS, Over, group_concat
from pysuba.explore.mysql.comparisons import comparable, compare, key
from pysuba.explore.mysql.functions import FUNCTIONS, call, choose, find_in_set, trim
from pysuba.explore.mysql.scope import Scope, is_aggregate
from pysuba.explore.mysql.syntax import allow, bare, refusal, spelled
from pysuba.explore.mysql.values import NULL, Value, as_truth, condition, constant, unified

COMPARISONS: dict[type, str] = {
    exp.EQ: "=",
    exp.NEQ: "<>",
    exp.LT: "<",
    exp.LTE: "<=",
    exp.GT: ">",
    exp.GTE: ">=",
    exp.NullSafeEQ: "is not distinct from",
}

# Each rule takes the values of the node's children, in the order in which sqlglot declares them.
RULES: dict[type, Callable[..., Value]] = {
    exp.Paren: lambda inner: inner,
    exp.Not: lambda operand: condition(f"not {as_truth(operand)}"),
    exp.Xor: lambda left, right: condition(f"{as_truth(left)} <> {as_truth(right)}"),
    exp.Between: comparisons.between,
    exp.RegexpLike: comparisons.regexp,
    exp.Neg: arithmetic.negate,
    exp.Add: partial(arithmetic.calculate, "+"),
    exp.Sub: partial(arithmetic.calculate, "-"),
    exp.Mul: partial(arithmetic.calculate, "*"),
    exp.Mod: partial(arithmetic.calculate, "%"),
    exp.Div: arithmetic.divide,
    exp.IntDiv: arithmetic.divide_whole,
    exp.BitwiseNot: partial(arithmetic.bitwise, "~{}"),
    exp.BitwiseAnd: partial(arithmetic.bitwise, "{} & {}"),
    exp.BitwiseOr: partial(arithmetic.bitwise, "{} | {}"),
    exp.BitwiseXor: partial(arithmetic.bitwise, "xor({}, {})"),
    exp.BitwiseRightShift: partial(arithmetic.shift, ">>"),
    exp.BitwiseLeftShift: partial(arithmetic.shift, "<<"),
    exp.Concat: FUNCTIONS["concat"],
    exp.Substring: FUNCTIONS["substring"],
    exp.StrPosition: FUNCTIONS["instr"],
}


def rewrite(node: exp.Expr, scope: Scope) -> Value:
    if scope.is_loose(node):
        return scope.per_group(rewrite(node, scope.rows), node)
    if rule := RULES.get(type(node)):
        allow(node, *(part for part in node.arg_types if part != "symmetric"))
        children = sorted(node.iter_expressions(), key=lambda child: list(node.arg_types).index(child.arg_key or ""))
        return call(node.key, rule, _each(children, scope))
    if operator := COMPARISONS.get(type(node)):
        return _comparison(node.this, operator, node.expression, scope)
    if is_aggregate(node):
        return _aggregate(node, scope)
    match node:
        case exp.Column(this=exp.Identifier()):
            allow(node, "this", "table")
            return scope.column(node)
        case exp.And() | exp.Or():
            operands = _each(list(node.flatten(unnest=False)), scope)
            return condition(f" {node.key} ".join(as_truth(operand).sql for operand in operands))
        case exp.Is(expression=exp.Null()):
            return _negated(node, condition(f"{rewrite(node.this, scope)} is null"))
        case exp.Is(expression=exp.Boolean(this=truth)):
            return condition(f"{as_truth(rewrite(node.this, scope))} is not distinct from {truth}")
        case exp.Like():
            return _negated(node, comparisons.like(*_each([node.this, node.expression], scope)))
        case exp.Escape(this=exp.Like() as like, expression=escape):
            value, pattern = _each([like.this, like.expression], scope)
            return _negated(like, comparisons.like(value, pattern, escape=escape.name))
        case exp.In():
            return _in(node, scope)
        case exp.Case():
            return _case(node, scope)
        case exp.Exists():
            return condition(f"exists (select 1 from {scope.subquery(node.this, scope).sql})")
        case exp.Subquery():
            source, found = _subquery(node, 1, scope)
            [value] = unified(found)
            return value.via(f"(select {value} from {source})")
        case exp.Cast():
            allow(node, "this", "to")
            return literals.cast(rewrite(node.this, scope), node.to)
        case exp.Collate():
            return literals.collate(rewrite(node.this, scope), node.expression.name.lower())
        case exp.Trim():
            function = {"LEADING": "ltrim", "TRAILING": "rtrim"}.get(node.text("position"), "trim")
            allow(node, "this", "expression", "position")
            return trim(function, *_each([part for part in (node.this, node.expression) if part], scope))
        case exp.Window():
            return _window(node, scope)
        case exp.Anonymous() if node.name.lower() == "find_in_set":
            fixed = not any(name.find(exp.Column) for name in node.expressions[:1])
            return call(node.name, partial(find_in_set, fixed=fixed), _each(node.expressions, scope))
        case exp.Anonymous() if function_rule := FUNCTIONS.get(node.name.lower()):
            return call(node.name, function_rule, _each(node.expressions, scope))
        case exp.Anonymous():
            raise refusal(f"the function {node.name.upper()}()")
    return literals.literal_value(node)


def ordering(terms: Sequence[exp.Expr], scope: Scope) -> str:
    """An ORDER BY clause, in which NULL is less than every value."""

    def term(node: exp.Expr) -> str:
        if isinstance(node.this, exp.Anonymous) and node.this.name.lower() == "rand" and not node.this.expressions:
            return "random()"
        return f"{key(rewrite(node.this, scope))} {'desc nulls last' if node.args.get('desc') else 'nulls first'}"

    return f" order by {', '.join(map(term, terms))}" if terms else ""


def _each(nodes: Sequence[exp.Expr], scope: Scope) -> list[Value]:
    return [rewrite(node, scope) for node in nodes]


def _negated(node: exp.Expr, test: Value) -> Value:
    return condition(f"not {test}") if node.args.get("negate") else test


def _row(node: exp.Expr, scope: Scope) -> list[Value]:
    return _each(bare(node).expressions if isinstance(bare(node), exp.Tuple) else [node], scope)


def _subquery(node: exp.Expr, width: int, scope: Scope) -> tuple[str, list[Value]]:
    relation = scope.subquery(node, scope)
    if len(relation.fields) != width:
        raise PysubaError(f"the subquery {spelled(node)} should select {width} column{'s' * (width > 1)}.")
    return relation.sql, [field.value for field in relation.fields]


def _comparison(left: exp.Expr, operator: str, right: exp.Expr, scope: Scope) -> Value:
    if isinstance(right, exp.Any | exp.All):
        source, [found] = _subquery(right.this, 1, scope)
        needle, haystack = comparable([rewrite(left, scope), found])
        return condition(f"{needle} {operator} {right.key} (select {haystack} from {source})")
    lefts, rights = _row(left, scope), _row(right, scope)
    if len(lefts) != len(rights) or (len(lefts) > 1 and operator not in comparisons.EQUALITIES):
        raise refusal(f"comparing the row {spelled(left)} with {spelled(right)}", "Compare column by column.")
    tests = [compare(one, operator, other).sql for one, other in zip(lefts, rights, strict=True)]
    return condition((" or " if operator == "<>" else " and ").join(tests))


def _in(node: exp.In, scope: Scope) -> Value:
    allow(node, "this", "expressions", "query")
    row = _row(node.this, scope)
    if query := node.args.get("query"):
        context = node.parent
        while isinstance(context, exp.And | exp.Or | exp.Paren):
            context = context.parent
        if len(row) > 1 and not isinstance(context, exp.Where):  # only there is NULL as good as false
            raise refusal("a row IN a subquery, other than as a condition of WHERE", "Use EXISTS or NOT EXISTS.")
        source, found = _subquery(query, len(row), scope)
        needles, haystacks = zip(*map(comparable, zip(row, found, strict=True)), strict=True)
        return condition(f"({', '.join(needles)}) in (select {', '.join(haystacks)} from {source})")
    if not node.expressions:
        raise refusal(node, "List at least one value.")
    if len(row) > 1:
        return condition(" or ".join(_comparison(node.this, "=", choice, scope).sql for choice in node.expressions))
    return comparisons.among(row[0], _each(node.expressions, scope))


def _case(node: exp.Case, scope: Scope) -> Value:
    branches, default = node.args["ifs"], node.args.get("default")
    tests = _each([branch.this for branch in branches], scope)
    if node.this:
        tests = [compare(rewrite(node.this, scope), "=", test) for test in tests]
    outcomes = _each([branch.args["true"] for branch in branches], scope)
    return choose(tests, [*outcomes, rewrite(default, scope) if default else NULL])


def _arguments(nodes: list[exp.Expr], scope: Scope) -> tuple[list[Value], bool]:
    """An aggregate's arguments, and whether they are DISTINCT."""
    match nodes:
        case [exp.Star()]:
            return [constant(1)], False
        case [exp.Distinct() as distinct]:
            return _each(distinct.expressions, scope), True
    return _each(nodes, scope), False


def _aggregate(node: exp.Expr, scope: Scope) -> Value:
    if scope.groups is None:
        raise PysubaError(f"the aggregate {spelled(node)} cannot be used here. To filter groups, use HAVING.")
    columns = list(node.find_all(exp.Column))
    if columns and not node.find(exp.Query) and scope.outer and not any(map(scope.matches, columns)):
        _each(columns, scope)
        raise refusal(f"{spelled(node)}, an aggregate of an outer query's columns", "Move it to that query.")
    if isinstance(node, exp.Anonymous):
        values, distinct = _arguments(node.expressions, scope.rows)
        return call(node.name, partial(AGGREGATES[node.name.lower()], Over(distinct=distinct)), values)
    content, terms = (node.this.this, node.this.expressions) if isinstance(node.this, exp.Order) else (node.this, [])
    if any(term.this.is_int for term in terms):
        raise refusal("ORDER BY a position in GROUP_CONCAT()", "Name the column.")
    distinct = isinstance(content, exp.Distinct)
    content = content.expressions[0] if distinct else content
    values = _each(content.expressions if isinstance(content, exp.Concat) else [content], scope.rows)
    separator = node.text("separator") if node.args.get("separator") else ","
    return group_concat(values, ordering(terms, scope.rows), separator, distinct=distinct)


def _window(node: exp.Window, scope: Scope) -> Value:
    function = node.this
    if not isinstance(function, exp.Anonymous) or function.name.lower() not in WINDOW_FUNCTIONS:
        raise refusal(f"{spelled(function)} as a window function")
    allow(node, "this", "alias", "partition_by", "order", "spec", "over")
    values, distinct = _arguments(function.expressions, scope)
    over = Over(f" over ({_window_clauses(node, scope)})", distinct)
    return call(function.name, partial(WINDOW_FUNCTIONS[function.name.lower()], over), values)


def _window_clauses(node: exp.Expr, scope: Scope) -> str:
    named = scope.windows.get(node.alias.lower(), exp.Window())
    if node.alias and (not named.this or named.alias):
        raise refusal(f"the window {node.alias}", "Define it in full in the WINDOW clause.")
    partition, order, frame = (
        node.args.get(part) or named.args.get(part) for part in ("partition_by", "order", "spec")
    )
    clauses = f"partition by {', '.join(map(key, _each(partition, scope)))}" if partition else ""
    clauses += ordering(order.expressions if order else [], scope)
    if frame:
        allow(frame, "kind", "start", "start_side", "end", "end_side")
        if frame.text("kind").lower() != "rows" and any(frame.iter_expressions()):
            raise refusal("a RANGE frame with an offset", "Use ROWS, or a join.")
        clauses += f" {frame.sql()}"
    return clauses
