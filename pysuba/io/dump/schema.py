"""A MySQL table as the loader knows it, and the DuckDB type for each MySQL one."""

from dataclasses import dataclass, field

from pysuba.io.dump.faults import Refusal, excerpt

INTEGER_BITS = {"tinyint": 8, "smallint": 16, "mediumint": 24, "int": 32, "bigint": 64}
_INTEGER_TYPES = {8: "tinyint", 16: "smallint", 24: "integer", 32: "integer", 64: "bigint"}
_SIZES = ("tiny", "", "medium", "long")
_SHAPES = ("point", "linestring", "polygon")
FAMILIES = {
    **dict.fromkeys(INTEGER_BITS, "integer"),
    **{name: name for name in ("decimal", "float", "double", "bit", "year", "date", "time", "enum", "set")},
    **dict.fromkeys(["datetime", "timestamp"], "timestamp"),
    **dict.fromkeys(["char", "varchar", "json", "uuid", "inet4", "inet6", *(f"{size}text" for size in _SIZES)], "text"),
    **dict.fromkeys(["binary", "varbinary", "vector", *(f"{size}blob" for size in _SIZES)], "blob"),
    **dict.fromkeys(["geometry", "geometrycollection", *_SHAPES, *(f"multi{shape}" for shape in _SHAPES)], "blob"),
}
_STORED_AS = {"year": "smallint", "time": "interval", "enum": "varchar", "text": "varchar", "set": "ubigint"}
_WIDEST_DECIMAL = 38


@dataclass
class Column:
    name: str
    type: str
    size: int | None = None  # the first number in brackets after the type
    scale: int | None = None  # and the second
    members: list[str] | None = None
    unsigned: bool = False
    collation: str | None = None
    required: bool = False
    default: str | None = None  # as written
    auto_increment: bool = False
    generated: bool = False
    invisible: bool = False  # left out of an INSERT that names no columns

    @property
    def family(self) -> str:
        return FAMILIES[self.type]

    @property
    def mysql_type(self) -> str:
        return self.type + " unsigned" * self.unsigned

    @property
    def duckdb_type(self) -> str:
        if self.family == "integer":
            return "u" * self.unsigned + _INTEGER_TYPES[INTEGER_BITS[self.type]]
        if self.family == "bit":
            return "u" + next(name for bits, name in _INTEGER_TYPES.items() if bits >= (self.size or 1))
        if self.family == "decimal":
            return "decimal({}, {})".format(*self.digits)
        return _STORED_AS.get(self.family, self.family)

    @property
    def digits(self) -> tuple[int, int]:
        """The precision and scale of a DECIMAL. DuckDB's are narrower than MySQL's, so whole digits may be given up."""
        return min(self.size or 10, _WIDEST_DECIMAL), self.scale or 0

    @property
    def bounds(self) -> tuple[int, int] | None:
        """The range of a whole number, where it is narrower than that of its DuckDB type."""
        if self.type == "mediumint":
            return (0, 2**24 - 1) if self.unsigned else (-(2**23), 2**23 - 1)
        return (0, 2 ** (self.size or 1) - 1) if self.type == "bit" else None


@dataclass
class Table:
    name: str
    database: str | None
    collation: str
    columns: list[Column] = field(default_factory=list)
    unique_keys: list[dict[str, int | None]] = field(default_factory=list)  # columns, and the prefix that counts
    auto_increment: int = 1

    def column(self, name: str) -> Column:
        for column in self.columns:
            if column.name.lower() == name.lower():
                return column
        raise Refusal(f'table "{self.name}" has no column "{excerpt(name)}".')
