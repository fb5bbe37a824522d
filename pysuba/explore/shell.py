"""An interactive SQL shell."""

import re
import shlex
import sys
from pathlib import Path
from typing import Literal

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.filters import Condition
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.lexers import PygmentsLexer
from pygments.lexers.sql import SqlLexer

from pysuba.engine.interrupts import interruptible
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError, explained
from pysuba.explore.bench import Workbench
from pysuba.explore.published import TABLES
from pysuba.io.macros import MACROS
from pysuba.io.writers import print_rows

HELP = """End a statement with a semicolon. Tab completes tables and columns, and the arrow keys recall earlier lines.
.query                      list the catalogue's queries
.query NAME [KEY=VALUE...]  run one of them, or a template file
.tables                     list the tables
.bitmaps                    show bitmaps as numbers, or as names again
.quit                       leave (or Ctrl-D)"""


class Shell:
    def __init__(self, workbench: Workbench, dialect: str, format: Literal["table", "tsv", "csv", "json"]) -> None:
        self._workbench, self._db, self._dialect, self._format = workbench, workbench.db, dialect, format
        self._bitmaps_as_names = True
        self._words: list[str] = []

    def run(self) -> None:
        self._workbench.prepare("select 1")  # loads the data
        session: PromptSession[str] = PromptSession(
            history=_history(),
            lexer=PygmentsLexer(SqlLexer),
            completer=WordCompleter(lambda: self._words, ignore_case=True),
            complete_while_typing=False,
            multiline=Condition(lambda: not is_complete(get_app().current_buffer.text)),
            prompt_continuation="   ...> ",
        )
        print("Type .help for help.")
        while True:
            self._words = [word for (word,) in self._db.rows(render("explore/shell/words", more=[*TABLES, *MACROS]))]
            self._words += self._workbench.query_names
            try:
                text = session.prompt("pysuba> ").strip()
                if text.rstrip(";").lower() in (".quit", ".exit", "quit", "exit"):
                    return
                self._answer(text)
            except EOFError:
                return
            except KeyboardInterrupt:
                continue
            except PysubaError as error:
                print(f"Error: {error}", file=sys.stderr)

    @explained()
    @interruptible()
    def _answer(self, text: str) -> None:
        text = text.rstrip("; ") if text.startswith(".") else text
        if text == ".tables":
            print_rows(self._db, render("explore/shell/tables", of_the_run=TABLES), self._format)
        elif text.split()[:1] == [".query"]:
            self._query(text)
        elif text == ".bitmaps":
            self._bitmaps_as_names = not self._bitmaps_as_names
        elif text.startswith("."):
            print(HELP)
        elif text and (select := self._workbench.prepare(text, self._dialect)):
            print_rows(self._db, self._with_names(select) if self._bitmaps_as_names else select, self._format)

    def _query(self, text: str) -> None:
        try:
            name, *pairs = shlex.split(text)[1:] or [""]
        except ValueError:
            raise PysubaError("a quote is not closed.") from None
        if slips := [pair for pair in pairs if "=" not in pair]:
            raise PysubaError(f"{slips[0]} has no value. Write .query NAME key=value, with quotes around any spaces.")
        told = len(self._workbench.notices)
        select = self._workbench.prepare_query(name or None, dict(pair.split("=", 1) for pair in pairs))
        print_rows(self._db, select, self._format)
        sys.stderr.writelines(f"{notice}\n" for notice in self._workbench.notices[told:])

    def _with_names(self, select: str) -> str:
        """A result's column is a bitmap if it has the name and type of one: a loaded SET, or the run's `mask`."""
        db = self._db
        sets = sorted(db.sets(), key=lambda entry: entry[0].lower() in select.lower())  # the query's own tables win
        members = {(column.lower(), "UBIGINT"): names for _, column, names in sets}
        if "locations" in db.tables("memory", "pysuba") | db.tables(schema="pysuba"):
            members["mask", "BIGINT"] = [
                name for (name,) in db.rows("select location from pysuba.locations order by bit")
            ]
        result = db.relation(select)
        columns = [
            (name, members.get((name.lower(), str(kind))))
            for name, kind in zip(result.columns, result.types, strict=True)
        ]
        if not any(names for _, names in columns):
            return select
        return render("explore/shell/named", select=Sql(result.sql_query()), columns=columns)


def is_complete(text: str) -> bool:
    """Whether Enter should run the text, rather than start another line."""
    bare = re.sub(r"""'[^']*'|"[^"]*"|--.*|/\*(?s:.*?)\*/""", "", text).strip()
    return bare.lower() in ("", "quit", "exit") or bare.startswith(".") or (bare.endswith(";") and "'" not in bare)


def _history() -> History:
    path = Path(click.get_app_dir("pysuba"), "history")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)
