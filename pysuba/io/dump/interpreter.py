"""Decides what each statement of one file means for the tables. Nothing is executed: it is read, skipped or refused."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from pysuba.io.dump import ddl
from pysuba.io.dump.batch import Insert
from pysuba.io.dump.charsets import decode, readable
from pysuba.io.dump.faults import Refusal, excerpt
from pysuba.io.dump.rows import Rows
from pysuba.io.dump.schema import Table
from pysuba.io.dump.session import Session
from pysuba.io.dump.statements import Statement
from pysuba.io.dump.store import Store
from pysuba.io.dump.syntax import QUOTED, pattern
from pysuba.io.dump.tables import Entry, Tables
from pysuba.io.dump.words import Words

_SERVER_COLLATION = "utf8mb4_general_ci"
_SYSTEM_DATABASES = ("mysql", "sys", "information_schema", "performance_schema")
_BETWEEN_DATABASES = pattern(rb"(?:use|set|(?:create|alter|drop)\s+(?:database|schema))\b")
_NAME = r"""(?:`[^`]*+`|"[^"]*+"|'[^']*+'|[\w$%-]++|\.)++"""
_PROGRAMS = "view|trigger|procedure|function|event|sequence|package"
_PROGRAM = re.compile(
    rf"create\s+(?:(?:or\s+replace|algorithm\s*=\s*\w+|definer\s*=\s*{_NAME}(?:@{_NAME}|\(\))?|sql\s+security\s+\w+"
    rf"|aggregate)\s*)*+(?P<kind>{_PROGRAMS})\b\s*(?:if\s+not\s+exists\s+)?(?P<name>{_NAME})"
    rf"(?:\s+(?:before|after)\s+insert\s+on\s+(?P<table>{_NAME}))?",
    re.IGNORECASE,
)
_IDLE = re.compile(
    r"(?:(?:un)?lock\s+tables?|start\s+transaction|begin(?:\s+work)?$|commit|flush|(?:analyze|optimize|check)\s+table"
    rf"|drop\s+(?:{_PROGRAMS})|create\s+(?:(?:fulltext|spatial)\s+)?index)\b",
    re.IGNORECASE,
)
_ADMINISTRATIVE = re.compile(
    r"(?:grant|revoke|(?:create|alter|drop)\s+(?:user|role|tablespace)|change\s+(?:master|replication)"
    r"|(?:start|stop|reset)\s+(?:slave|replica)|show|select(?=\s+(?:'[^']*'|setval\())|do(?=\s+setval\())\b",
    re.IGNORECASE,
)
_RUN_ON = pattern(rb"(?>%s|\w+|.)+?(?:;|(?:insert|replace)\s+(?:ignore\s+)?into\b|create\s+table\b)" % QUOTED)


@dataclass
class Shared:
    """What the files of one load have in common."""

    store: Store
    tables: Tables
    collations: dict[str | None, str] = field(default_factory=dict)  # of databases
    skipped: dict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))  # kind -> names, in order
    triggers: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # table -> its INSERT triggers
    unfired: dict[str, None] = field(default_factory=dict)  # those of them that rows would have set off
    spared: dict[str, None] = field(default_factory=dict)  # tables from before the load that a dump asked to drop


class Interpreter:
    def __init__(self, path: Path, session: Session, shared: Shared) -> None:
        self._path, self._session, self._shared, self._tables = path, session, shared, shared.tables
        self._inserts: dict[bytes, tuple[Entry, Insert]] = {}  # by header, until another kind of statement comes

    def read(self, statement: Statement) -> None:
        if self._session.database in _SYSTEM_DATABASES and not _BETWEEN_DATABASES.match(statement.text):
            self._shared.skipped["system database"][self._session.database] = None
            return
        if statement.rows is not None:
            self._insert(statement, statement.rows)
            return
        self._inserts.clear()
        sql = decode(statement.text, self._session.charset)
        program = _PROGRAM.match(sql)
        if (not program or program["kind"].lower() == "view") and _RUN_ON.match(statement.text):
            raise Refusal(f'"{excerpt(sql)}" runs on into another statement. Is a delimiter missing after it?')
        if program:
            self._shared.skipped[program["kind"].lower()][_bare(program["name"])] = None
            if program["table"]:
                self._shared.triggers[_bare(program["table"])].append(_bare(program["name"]))
        elif command := _ADMINISTRATIVE.match(sql):
            self._shared.skipped["server command"][" ".join(command[0].upper().split())] = None
        elif not _IDLE.match(sql):
            self._define(Words(sql), sql, statement.line)

    def _define(self, words: Words, sql: str, line: int) -> None:
        if words.accept("set"):
            self._session.set(words)
        elif words.accept("use"):
            self._session.database = words.name()
            words.finish()
        elif verb := words.accept("create table", "create or replace table"):
            self._create_table(words, replacing="replace" in verb)
        elif words.accept("alter table"):
            self._alter_table(words, line)
        elif words.accept("create unique index"):
            while not words.accept("on"):
                words.take()
            database, name = words.table()
            self._alter(self._require(database, name, refill=False), Words(f"add unique {words.take()}"), line)
        elif words.accept("drop table", "drop tables"):
            words.accept("if exists")
            for item in words.items():
                self._drop_table(*item.table())
        elif words.accept("truncate table", "truncate", "delete from"):
            database, name = words.table()
            if words:
                raise _unsupported(sql)
            self._tables.empty(self._require(database, name), self._path)
        elif words.accept("create database", "create schema", "alter database", "alter schema"):
            words.accept("if not exists")
            database = words.name()
            self._shared.collations[database] = ddl.read_collation(words, self._collation(database))
        elif words.accept("drop database", "drop schema"):
            words.accept("if exists")
            database = words.name()
            for entry in self._tables.entries():
                if entry.table.database == database:
                    self._tables.drop(entry, self._path)
        else:
            raise _unsupported(sql)

    def _collation(self, database: str | None) -> str:
        return self._shared.collations.get(database, _SERVER_COLLATION)

    def _require(self, database: str | None, name: str, *, refill: bool = True) -> Entry:
        return self._tables.require(database or self._session.database, name, self._path, refill=refill)

    def _create_table(self, words: Words, *, replacing: bool) -> None:
        readable(self._session.charset)
        optional = words.accept("if not exists")
        database, name = words.table()
        database = database or self._session.database
        table = Table(name, database, self._collation(database))
        ddl.read_table(words, table)
        if replacing:
            self._drop_table(database, name)
        if not (optional and self._tables.find(database, name)):
            self._tables.create(table, self._path)

    def _drop_table(self, database: str | None, name: str) -> None:
        """Drops only what this load made. Whether an older table goes is decided when one is to take its place."""
        if entry := self._tables.find(database or self._session.database, name):
            self._tables.drop(entry, self._path)
        elif name.lower() in self._shared.store.existing:
            self._shared.spared[name] = None

    def _alter_table(self, words: Words, line: int) -> None:
        database, name = words.table()
        if not ddl.only_toggles_keys(words):
            self._alter(self._require(database, name, refill=False), words, line)

    def _alter(self, entry: Entry, changes: Words, line: int) -> None:
        table = entry.table
        self._tables.settle(entry)
        keys, before = len(table.unique_keys), [(column.required, column.auto_increment) for column in table.columns]
        ddl.alter_table(changes, table)
        if len(table.unique_keys) > keys:
            entry.unchecked = "fail", self._path, line
        for column, (required, automatic) in zip(table.columns, before, strict=True):
            numbered = column.auto_increment > automatic
            zeros = numbered and self._session.settings().zero_is_automatic
            filled = numbered or (column.required > required and column.family not in ("date", "timestamp"))
            if filled and self._shared.store.lacks_values(table, column, or_zero=zeros):
                raise Refusal(f'this would fill in values of column "{column.name}", which is not supported.')

    def _insert(self, statement: Statement, rows: Rows) -> None:
        if statement.text not in self._inserts:
            self._inserts[statement.text] = self._read_header(statement.text)
        entry, insert = self._inserts[statement.text]
        if not (width := len(rows.starts)):  # VALUES () asks for every default
            insert = insert._replace(columns=())
        if width != len(insert.columns):
            row = excerpt(rows.written[rows.openings[0] :].partition(b"\n")[0])
            cause = f'a row of "{entry.table.name}" has {width} values for {len(insert.columns)} columns: {row}'
            raise Refusal(cause, rows.lines_before(0))
        self._tables.add(entry, insert, statement.line, rows)

    def _read_header(self, header: bytes) -> tuple[Entry, Insert]:
        settings = self._session.settings()
        words = Words(decode(header, settings.charset))
        on_duplicate = "replace" if words.take().lower() == "replace" else "fail"
        words.accept("low_priority", "delayed", "high_priority")
        on_duplicate = words.accept("ignore") or on_duplicate
        words.accept("into")
        entry = self._require(*words.table())
        listed = [entry.table.column(item.name()).name for item in words.group()] if words.at_group() else []
        if len(set(listed)) < len(listed) or not words.accept("values", "value"):
            raise words.unexpected()
        words.finish()
        self._shared.unfired.update(dict.fromkeys(self._shared.triggers.get(entry.name, [])))
        columns = listed or [column.name for column in entry.table.columns if not column.invisible]
        return entry, Insert(self._path, tuple(columns), on_duplicate, settings)


def _bare(name: str) -> str:
    return excerpt(name.rpartition(".")[2].strip("`\"'"), 64)


def _unsupported(sql: str) -> Refusal:
    return Refusal(
        f'"{excerpt(sql)}" is not supported: a dump is read, not run, and leaving this out could give wrong rows. '
        "Restore the file into MySQL and dump it from there, or remove the statement."
    )
