"""Renders the Jinja templates in sql/. Every value becomes a quoted SQL literal unless it is marked as `Sql`."""

import math
import numbers
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined, Undefined, pass_eval_context
from jinja2.bccache import Bucket
from jinja2.sandbox import SandboxedEnvironment

from pysuba.support.files import bundled


class Sql(str):
    """Text that is already SQL, and so goes into a template as it is."""

    def __html__(self) -> str:  # Jinja's mark of trusted text, which the output of macros carries too
        return self


class _Compiled(FileSystemBytecodeCache):
    """Compiled templates are kept as Python keeps its bytecode: beside it, where that is allowed."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


def identifier(name: str) -> Sql:
    """A table's or a column's name, quoted."""
    return Sql('"' + str(name).replace('"', '""') + '"')


def literal(value: object) -> Sql:
    """A Python value as SQL. A collection becomes its items, joined by commas."""
    if isinstance(value, Undefined):
        return Sql(value)  # raises, naming what is undefined
    if hasattr(value, "__html__"):
        return Sql(value)
    if value is None:
        return Sql("null")
    if isinstance(value, bool):
        return Sql(str(value).lower())
    if isinstance(value, numbers.Integral):
        return Sql(f"({value})" if int(value) < 0 else value)
    if isinstance(value, numbers.Real):
        digits = repr(float(value))
        if not math.isfinite(value):
            return Sql(f"cast('{digits}' as double)")
        digits += "" if "e" in digits else "e0"  # without an exponent, it would be read as a DECIMAL
        return Sql(f"({digits})" if digits.startswith("-") else digits)
    if isinstance(value, Iterable) and not isinstance(value, str | PurePath):
        return Sql(", ".join(map(literal, value)))
    text = "'" + str(value).replace("'", "''") + "'"
    return Sql("(" + text.replace("\0", "' || chr(0) || '") + ")" if "\0" in text else text)


@cache
def environment(*, sandboxed: bool = False) -> Environment:
    """Where templates run, with sql/macros.sql in scope. Users' run in a sandbox, which would only slow ours."""
    compiled = "__jinja2_%s.sandboxed" if sandboxed else "__jinja2_%s.trusted"
    jinja = (SandboxedEnvironment if sandboxed else Environment)(
        loader=FileSystemLoader(bundled("sql")),
        bytecode_cache=_Compiled(str(Path(__file__).with_name("__pycache__")), compiled),
        auto_reload=False,
        undefined=StrictUndefined,
        autoescape=True,
        finalize=pass_eval_context(lambda _, value: literal(value)),  # the context stops Jinja from folding constants
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters.update(identifier=identifier, literal=literal, sql=Sql, zip=zip)
    shared = vars(jinja.get_template("macros.sql").module)
    jinja.globals.update({name: macro for name, macro in shared.items() if not name.startswith("_")})
    return jinja


def macros(template: str) -> Any:
    """The macros of sql/TEMPLATE.sql, as functions that return SQL."""
    return environment().get_template(f"{template}.sql").module


def header(template: str) -> str:
    """The comment that opens sql/TEMPLATE.sql."""
    return comment_of((bundled("sql") / f"{template}.sql").read_text(encoding="utf-8"))


def comment_of(text: str) -> str:
    opening = re.match(r"\s*\{#-?(.*?)-?#\}", text, re.DOTALL)
    return opening[1].strip() if opening else ""


def rows_of(columns: dict[str, str], rows: Iterable[Iterable[object]]) -> Sql:
    """A query that gives these rows, under these column names and types."""
    return Sql(f"select * from {macros('macros').rows_of(columns, list(rows))} as given")


def render(template: str, /, **values: Any) -> Sql:
    """The SQL of sql/TEMPLATE.sql."""
    return Sql(environment().get_template(f"{template}.sql").render(values).strip())
