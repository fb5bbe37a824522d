"""Reads CREATE TABLE and ALTER TABLE.

This works on sqlglot's tokens, not its syntax tree: its parser rejects FLOAT UNSIGNED, POINT and some table options,
and reads REAL as FLOAT.
"""

from dataclasses import replace

from pysuba.io.dump.charsets import charset_of, default_collation
from pysuba.io.dump.faults import BadCell, Refusal, excerpt
from pysuba.io.dump.schema import FAMILIES, Column, Table
from pysuba.io.dump.values import read_strings
from pysuba.io.dump.words import Words

MAX_COLUMNS = 4096  # as in MySQL
_SYNONYMS = {
    **dict.fromkeys(["national varchar", "national char varying", "character varying", "char varying"], "varchar"),
    **dict.fromkeys(["national character", "national char", "nchar", "character"], "char"),
    **dict.fromkeys(["double precision", "real", "float8"], "double"),
    **dict.fromkeys(["numeric", "dec", "fixed"], "decimal"),
    **dict.fromkeys(["bool", "boolean", "int1"], "tinyint"),
    "int2": "smallint",
    "int3": "mediumint",
    "middleint": "mediumint",
    "int4": "int",
    "integer": "int",
    "int8": "bigint",
    "serial": "bigint",
    "float4": "float",
    "nvarchar": "varchar",
    "long varbinary": "mediumblob",
    "long varchar": "mediumtext",
    "long": "mediumtext",
    "geomcollection": "geometrycollection",
}
_CHARSET = "character set", "char set", "charset"
_OTHER_CONSTRAINTS = "key", "index", "fulltext", "spatial", "foreign key", "check", "period for", "vector key"
_IDLE_ATTRIBUTES = (
    *("null", "signed", "virtual", "stored", "persistent", "visible", "generated always", "compressed", "="),
    *("zlib", "not enforced", "enforced", "not secondary"),
)
_IDLE_SETTINGS = "comment", "check", "constraint", "srid", "ref_system_id =", "column_format", "storage"
_IDLE_ALTERATIONS = "disable keys", "enable keys", "drop foreign key", "algorithm", "lock", "force"
_TABLE_OPTIONS = "engine", "type", "auto_increment", "comment", "row_format", "default", "collate", *_CHARSET


def read_table(words: Words, table: Table) -> None:
    """Fills in a table from what follows its name in CREATE TABLE."""
    definitions = words.group()
    if len(definitions) > 2 * MAX_COLUMNS:
        raise Refusal(f'table "{table.name}" has more than {MAX_COLUMNS:,} columns, the limit.')
    _read_options(words, table)
    constraints = [definition for definition in definitions if _is_constraint(definition)]
    table.columns = [_read_column(definition, table) for definition in definitions if not _is_constraint(definition)]
    if not 0 < len({column.name.lower() for column in table.columns}) == len(table.columns) <= MAX_COLUMNS:
        raise Refusal(f'table "{table.name}" must have from 1 to {MAX_COLUMNS:,} columns, each with its own name.')
    for constraint in constraints:
        _read_constraint(constraint, table)


def alter_table(words: Words, table: Table) -> None:
    """Applies the changes that leave rows as they are, such as those that end a phpMyAdmin export."""
    for change in words.items():
        if change.accept(*_IDLE_ALTERATIONS):
            continue
        if change.at(*_TABLE_OPTIONS):
            _read_options(change, table)
        elif change.accept("add") and _is_constraint(change):
            _read_constraint(change, table)
        elif change.accept("modify column", "modify"):
            new = _read_column(change, table)
            old = table.column(new.name)
            if _contents(new) != _contents(old):
                raise Refusal(f'changing the type of column "{old.name}" could alter its rows, and is not supported.')
            old.default, old.auto_increment, old.required = new.default, new.auto_increment, new.required
        else:
            raise Refusal(f'this ALTER TABLE could change the rows of "{table.name}", and is not supported.')


def only_toggles_keys(words: Words) -> bool:
    return bool(words.at("disable keys", "enable keys")) and not words.peek(2)


def read_collation(words: Words, collation: str) -> str:
    """The collation that a run of options sets, if it sets one."""
    holder = Table("", None, collation)
    _read_options(words, holder)
    return holder.collation


def _contents(column: Column) -> Column:
    """What decides the values that a column can hold."""
    size = None if column.family == "integer" else column.size
    return replace(column, name="", size=size, default=None, auto_increment=False, required=False)


def _read_options(words: Words, table: Table) -> None:
    collated = False
    while words:
        if words.accept(*_CHARSET):
            charset = words.setting()
            table.collation = table.collation if collated else default_collation(charset)
        elif words.accept("collate"):
            table.collation, collated = words.setting(), True
        elif words.accept("auto_increment"):
            table.auto_increment = words.number()
        elif words.peek().lstrip("( \t\r\n").startswith("select"):
            raise words.unexpected()
        else:
            words.take()


def _is_constraint(words: Words) -> bool:
    return bool(words.at("constraint", "primary key", "unique", *_OTHER_CONSTRAINTS))


def _read_constraint(words: Words, table: Table) -> None:
    if words.accept("constraint") and not _is_constraint(words):
        words.name()
    if not (kind := words.accept("primary key", "unique")):
        return
    while not words.at_group():
        words.take()
    key: dict[str, int | None] = {}
    for part in words.group():
        if part.at_group():
            return  # a key on an expression, which is not evaluated
        column = table.column(part.name())
        column.required |= kind == "primary key"
        key[column.name] = _read_numbers(part)[0]
    if key:
        table.unique_keys.append(key)


def _read_numbers(words: Words) -> tuple[int | None, int | None]:
    numbers = [item.number() for item in words.group()] if words.at_group() else []
    first, second, *_ = *numbers, None, None
    return first, second


def _read_column(words: Words, table: Table) -> Column:
    name = words.name()
    spelling = words.accept(*_SYNONYMS) or words.take().lower()
    column = Column(name, _SYNONYMS.get(spelling, spelling))
    if column.type not in FAMILIES:
        raise Refusal(f'column "{name}" has the type "{excerpt(spelling)}", which is not supported.')
    if column.family in ("enum", "set"):
        column.members = _read_members(words)
    else:
        column.size, column.scale = _read_numbers(words)
    if column.type == "float" and column.scale is None:
        column.type, column.size = "double" if (column.size or 0) > 24 else "float", None
    unique = spelling == "serial"
    column.unsigned = column.required = column.auto_increment = unique
    collation = default_collation("utf8") if spelling.startswith(("nat", "nch", "nvar")) else table.collation
    case_sensitive = column.type == "json"
    while words:
        if words.accept(*_CHARSET):
            collation = default_collation(words.setting())
        elif words.accept("collate"):
            collation = words.setting()
        elif words.accept("binary"):
            case_sensitive = True
        elif key := words.accept("primary key", "key", "unique key", "unique"):
            unique = True
            column.required |= not key.startswith("unique")
        elif words.accept("references"):
            break
        else:
            _read_attribute(words, column)
    if unique:
        table.unique_keys.append({name: None})
    if collation == "binary" and column.family == "text":
        column.type = column.type.replace("char", "binary").replace("text", "blob")
    if column.family in ("text", "enum", "set"):
        column.collation = f"{charset_of(collation)}_bin" if case_sensitive else collation
    _check_size(column)
    return column


def _read_attribute(words: Words, column: Column) -> None:
    if words.accept("unsigned", "zerofill"):
        column.unsigned = column.family in ("integer", "decimal", "float", "double")
    elif words.accept("not null"):
        column.required = True
    elif words.accept("auto_increment"):
        column.auto_increment = column.family == "integer"
    elif words.accept("as"):
        words.group()
        column.generated = True
    elif words.accept("default"):
        column.default = words.take_adjoining()
        if column.default.startswith("_") and "'" not in column.default:  # _utf8 'a'
            column.default += " " + words.take()
    elif words.accept("invisible"):
        column.invisible = True
    elif words.accept("on update", *_IDLE_SETTINGS):
        words.take_adjoining()
    elif not words.accept(*_IDLE_ATTRIBUTES):
        raise words.unexpected()


def _read_members(words: Words) -> list[str]:
    if not words.at_group():
        raise words.unexpected()
    try:
        return [member.rstrip(" ") for member in read_strings(words.take())]
    except BadCell as error:
        raise Refusal(f"the member {error}") from None


def _check_size(column: Column) -> None:
    size, scale = column.size or 0, column.scale or 0
    impossible = {
        "set": not 0 < len(column.members or ()) <= 64,
        "enum": not column.members,
        "bit": size > 64,
        "decimal": scale > column.digits[0],
        "float": scale > 30,
        "double": scale > 30,
        "timestamp": size > 14,  # MySQL 4 gave a display width here
        "time": size > 6,
    }
    if impossible.get(column.family, size >= 2**32) or (column.type == "binary" and size > 255):
        raise Refusal(f'column "{column.name}" has a size that its type, {column.type.upper()}, cannot have.')
