"""Checks that SQL from someone else can only read. DuckDB's own parser judges it, and none of it is bound or run."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import duckdb

from pysuba.engine.connection import OFFLINE
from pysuba.engine.templates import literal
from pysuba.errors import PysubaError

Node = dict[str, Any]

_QUERY_NODES = {"SELECT_NODE", "SET_OPERATION_NODE", "CTE_NODE", "RECURSIVE_CTE_NODE"}
# Only these of DuckDB's table functions are allowed. Others write logs, change settings or run text as SQL.
_ROW_MAKERS = {
    *("generate_series", "range", "repeat", "repeat_row", "unnest", "json_each", "json_tree"),
    *("duckdb_columns", "duckdb_tables", "duckdb_views"),
}
_FILE_READERS = {
    *("read_csv", "read_csv_auto", "sniff_csv", "read_text", "read_blob", "read_duckdb", "glob", "query_table"),
    *("read_json", "read_json_auto", "read_json_objects", "read_json_objects_auto"),
    *("read_ndjson", "read_ndjson_auto", "read_ndjson_objects"),
    *("read_parquet", "parquet_scan", "parquet_schema", "parquet_metadata"),
}
_SIDE_EFFECTS = {
    *("nextval", "setval", "setseed", "sleep_ms", "write_log"),
    *("java_method", "reflect", "try_reflect"),  # On Spark, these call any Java method.
}


class NotReadOnly(PysubaError):
    """Its message completes a sentence about the SQL, such as "calls checkpoint()"."""


def check_select(select: str, what: str) -> str:
    """Refuses all but one SELECT that only reads, and gives it back fit to go between brackets. `what` names it."""
    select = select.strip().rstrip("; \t\r\n") + "\n"
    _check(what, "one SELECT", select, f"from ({select})")
    return select


def check_condition(condition: str, what: str) -> None:
    """Refuses all but one expression that only reads. `what` names it."""
    condition = condition.rstrip("; \t\r\n")
    _check(
        what, "one condition, such as score > 0.5,", f"select 1 where {condition}", f"select 1 where ({condition}\n)"
    )


def parsed(select: str, parser: duckdb.DuckDBPyConnection | None = None) -> Node:
    """The syntax tree of one SELECT that only reads. Anything else raises `NotReadOnly`."""
    parser = parser or _parser().cursor()
    if "\0" in select:
        raise NotReadOnly("holds a NUL character")
    [(text,)] = parser.execute(f"select json_serialize_sql({literal(select)})").fetchall()
    try:
        tree: Node = json.loads(text)
    except RecursionError:
        raise NotReadOnly("is nested too deeply") from None
    if tree.get("error_type") == "parser":
        raise NotReadOnly(f"cannot be parsed ({tree['error_message'].splitlines()[0]})")
    if tree["error"] and "pivot" in select.lower():
        raise NotReadOnly("is not a plain SELECT (a PIVOT must list its values, as in ON x IN ('a', 'b'))")
    if tree["error"] or len(tree["statements"]) != 1:
        raise NotReadOnly("is not a single SELECT")
    for node in _nodes(tree):
        if str(node.get("type")).endswith("_NODE") and node["type"] not in _QUERY_NODES:
            raise NotReadOnly(f"holds the statement {node['type'].partition('_')[0]}")
        if (name := _function(node)) in _SIDE_EFFECTS:
            raise NotReadOnly(f"calls {name}(), which has side effects")
        name = _table_function(node)
        if name and name not in _ROW_MAKERS | _FILE_READERS and name in _built_in_table_functions():
            raise NotReadOnly(f"calls {name}(), which is not known to be free of side effects")
    return tree


def file_references(tree: Node, tables: frozenset[str] = frozenset()) -> Iterator[Node | str]:
    """Each path, or expression for paths, that a query reads. A dotted name is a path unless it is in `tables`."""
    for node in _nodes(tree):
        if _table_function(node) in _FILE_READERS:
            yield from (argument["expression"] for argument in node["function"]["arguments"][:1])
        elif node.get("table_name"):
            parts = [part for part in node["qualified_name"]["path"] if part]
            name = ".".join(parts)
            if "." in name and (name.lower() not in tables or name.count(".") >= len(parts)):
                yield name


def files_read(select: str) -> list[Path]:
    """The files that a SELECT reads, as far as can be told without running it."""
    try:
        references = list(file_references(parsed(select)))
    except NotReadOnly:
        return []
    files: list[Path] = []
    for pattern in (pattern for reference in references for pattern in _patterns(reference)):
        for spelling in (pattern, f"{pattern}/**"):  # A folder stands for the files in it.
            with suppress(duckdb.Error):
                matches = _parser().cursor().execute(f"from glob({literal(spelling)})").fetchall()
                files += [Path(match.removeprefix("file://")).absolute() for (match,) in matches]
    return list(dict.fromkeys(files))


def _check(what: str, expected: str, *forms: str) -> None:
    """Text is parsed both bare and bracketed, so that it can neither close our bracket nor outrun it."""
    try:
        for form in forms:
            parsed(form)
    except NotReadOnly as fault:
        raise PysubaError(f"{what} {fault}. It must be {expected} that only reads.") from None


def _patterns(reference: Node | str) -> list[str]:
    """Works out an expression for paths, such as a list. If it needs the user's tables, its strings stand for it."""
    if isinstance(reference, str):
        return [reference]
    query = parsed("select 1")
    query["statements"][0]["node"]["select_list"] = [reference]
    try:
        [(value,)] = (
            _parser().cursor().sql(f"from json_execute_serialized_sql({literal(json.dumps(query))})").fetchall()
        )
    except duckdb.Error:
        value = [node["text"] for node in _nodes(reference) if node.get("kind") == "STRING"]
    return [path for path in (value if isinstance(value, list) else [value]) if path and isinstance(path, str)]


def _nodes(tree: Node) -> Iterator[Node]:
    waiting: list[Any] = [tree]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict):
            yield part
            waiting += part.values()
        elif isinstance(part, list):
            waiting += part


def _function(node: Node) -> str:
    return str(node.get("function_name", "")).lower()


def _table_function(node: Node) -> str:
    return _function(node["function"]) if node.get("type") == "TABLE_FUNCTION" else ""


@cache
def _built_in_table_functions() -> set[str]:
    """Any other is a database's own macro, which is checked when that database is opened."""
    listed = "select function_name from duckdb_functions() where function_type in ('table', 'table_macro')"
    return {name.lower() for (name,) in _parser().cursor().execute(listed).fetchall()}


@cache
def _parser() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={**OFFLINE, "threads": 1, "temp_directory": ""})
