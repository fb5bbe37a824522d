"""What a model file says about one input: where its rows are, and which columns play which role."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from pysuba.errors import PysubaError

Column = str | Annotated[int, Meta(ge=1)]  # a name or a position
Columns = Column | Annotated[list[Column], Meta(min_length=1)]


@dataclass(frozen=True)
class ReadOptions:
    """How to read an input. docs/formats.md describes all but the last four, which come from the model."""

    format: str | None = None
    header: bool | None = None
    sheet: str | None = None
    namespace: str | None = None
    include: tuple[str, ...] = ()
    evidence: tuple[str, ...] | None = None
    ontology: Path | None = None
    part: str | None = None
    organism: int | None = None
    gold: bool = False  # whether it is read as a gold standard
    locations: tuple[tuple[str, str], ...] = ()  # (a GO term's id or lower-case name, its location)
    expected: tuple[str, ...] = ()  # column names, as a hint for finding the header
    mentions: str | None = None  # all that is said of its columns, in lower case. Without this, any may be needed


class Input(Struct, kw_only=True, omit_defaults=True):
    file: Any = None  # a path or, from Python, a data frame
    table: str | None = None
    sql: str | None = None
    format: str | None = None
    header: bool | None = None
    where: str | None = None
    exclude_papers: list[int | str] = []
    columns: dict[str, Columns] = {}
    sheet: str | None = None
    part: str | None = None
    namespace: str | None = None
    include: list[str] = []
    evidence: list[str] | None = None
    ontology: Any = None
    organism: Annotated[int, Meta(ge=1)] | None = None
    names: dict[str, str] = {}
    negatives: Any = None  # like `file`, for the negative pairs of a gold standard

    def settle(self, what: str, folder: Path) -> None:
        """Checks what types cannot, and makes paths absolute."""
        if sum(origin is not None for origin in (self.file, self.table, self.sql)) != 1:
            raise PysubaError(f"{what} needs exactly one of file, table and sql, to say where its rows are.")
        for key in ("file", "negatives", "ontology"):
            value = getattr(self, key)
            if isinstance(value, str | Path):
                setattr(self, key, (folder / Path(value).expanduser()).absolute())
            elif value is not None and not (key != "ontology" and is_frame(value)):
                raise PysubaError(f"{what} has {key} = {value!r}. Give the path of one file, in quotes.")

    @property
    def stated_columns(self) -> list[Column]:
        """Every name, position and pattern in `columns`."""
        lists = [stated if isinstance(stated, list) else [stated] for stated in self.columns.values()]
        return [column for stated in lists for column in stated if column]

    @property
    def read_options(self) -> ReadOptions:
        return ReadOptions(
            format=self.format,
            header=self.header,
            sheet=self.sheet,
            namespace=self.namespace,
            include=tuple(self.include),
            evidence=None if self.evidence is None else tuple(self.evidence),
            ontology=self.ontology,
            part=self.part,
            organism=self.organism,
        )

    @property
    def origin(self) -> str:
        """Where the rows are, as messages name it."""
        if self.file is not None:
            return str(self.file) if isinstance(self.file, Path) else f"the data frame at {id(self.file):#x}"
        return f'table "{self.table}"' if self.table else f"the query ({self.sql})"


@dataclass(frozen=True)
class Form:
    """A set of roles that an input may have. A headerless file has them in this order."""

    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    positional: bool = True  # whether a headerless file's further columns are the optional roles
    default_values: Callable[[list[str]], list[str]] | None = None  # picks `values` from the names of spare columns

    @property
    def roles(self) -> tuple[str, ...]:
        return (*self.required, *self.optional)


COMPLEXES = Form(("id", "complex"))
GROUP_FORMS = [Form(("id", "group")), COMPLEXES]


def is_frame(value: object) -> bool:
    return any(hasattr(value, mark) for mark in ("__arrow_c_stream__", "__dataframe__", "collect"))
