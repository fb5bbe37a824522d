"""The variables that a dump SETs, of which a few decide how its rows are read."""

import re
from typing import NamedTuple

from pysuba.io.dump.charsets import readable
from pysuba.io.dump.faults import Refusal, excerpt
from pysuba.io.dump.words import Words

_UNSUPPORTED_MODES = {"no_backslash_escapes", "empty_string_is_null", "time_round_fractional", "real_as_float"}
_OFFSET = re.compile(r"([+-])([01]?\d):([0-5]\d)")
_MYSQL_4_0 = re.compile(rb"^(?:--|#) MySQL dump [89]\.", re.MULTILINE)  # from before dumps declared a character set
_OLD_PHPMYADMIN = re.compile(rb"phpMyAdmin SQL Dump\s+-- version [23]\.")  # which saved variables and left it at that


class Settings(NamedTuple):
    charset: str = "utf8mb4"
    utc_offset: int = 0  # in minutes
    strict: bool = True
    zero_is_automatic: bool = True  # whether AUTO_INCREMENT numbers a 0, as it does a NULL
    undeclared: bool = False  # whether text that is not in `charset` may be in its column's character set


class Session:
    def __init__(self, banner: bytes) -> None:
        """`banner` is the start of the file, which says what wrote it."""
        charset = "latin1" if _MYSQL_4_0.search(banner) else "utf8mb4"
        self._initial = {"character_set_client": charset, "time_zone": "system", "sql_mode": "strict_trans_tables"}
        self._variables: dict[str, str | None] = {**self._initial}
        self._restores_variables = not _OLD_PHPMYADMIN.search(banner)
        self.database: str | None = None
        self.awaited: str | None = None  # the first variable that the header saved, until the footer restores it

    @property
    def charset(self) -> str:
        return self._variables["character_set_client"] or "utf8mb4"

    def settings(self) -> Settings:
        """What is not supported is refused here, and not when set, as dumps also set things for routines alone."""
        charset, time_zone, sql_mode = map(self._known, self._initial)
        modes = {mode.strip() for mode in sql_mode.split(",")}
        if unsupported := modes & _UNSUPPORTED_MODES:
            raise Refusal(f"the SQL mode {min(unsupported).upper()} is not supported. Export the dump without it.")
        strict = bool(modes & {"strict_trans_tables", "strict_all_tables", "traditional"})
        return Settings(readable(charset), _utc_offset(time_zone), strict, "no_auto_value_on_zero" not in modes)

    def _known(self, name: str) -> str:
        if (value := self._variables[name]) is None:
            raise Refusal(f"{name} was set by an expression, and those are not evaluated. Give it a plain value.")
        return value

    def set(self, words: Words) -> None:
        if words.at("transaction", "session transaction", "global transaction", "role", "default role", "password"):
            return
        for assignment in words.items():
            if assignment.accept("names", "character set", "charset"):
                self._assign("character_set_client", assignment)
                continue
            name = _variable(assignment)
            if name == "insert_id" or not assignment.accept("=", ":="):
                raise assignment.unexpected()
            if name.startswith("@old_") and assignment.peek().startswith("@") and self._restores_variables:
                self.awaited = self.awaited or name
            self._assign(name, assignment)

    def _assign(self, name: str, words: Words) -> None:
        value = self._initial.get(name) if words.accept("default") else self._evaluate(words)
        self._variables[name] = None if words and not words.at("collate") else value

    def _evaluate(self, words: Words) -> str | None:
        """Constants, variables, and IFNULL or CONCAT of them. Anything else is unknown."""
        if words.peek().startswith("@"):
            name = _variable(words)
            if name == self.awaited:
                self.awaited = None
            return self._variables.get(name, self._initial.get(name.removeprefix("@old_")))
        word = words.take().lower()
        if not words.at_group():
            return None if word == "null" else word.strip("'\"`")
        arguments = [self._evaluate(argument) for argument in words.group() if argument]
        known = [value for value in arguments if value is not None]
        if word == "concat" and known == arguments:
            return "".join(known)
        return known[0] if word == "ifnull" and known else None


def _variable(words: Words) -> str:
    """`@name` for a user's variable, and the bare name for one of the session's."""
    name = f"{scope}." if (scope := words.accept("global", "session", "local")) else ""
    while words.peek() in ("@", "@@"):
        name += words.take()
    name += words.take()
    while words.accept("."):
        name += "." + words.take()
    return re.sub(r"^(@@)?((session|local)\.)?", "", name.lower().replace("`", ""))


def _utc_offset(time_zone: str) -> int:
    if time_zone in ("system", "utc", "gmt"):
        return 0
    if not (offset := _OFFSET.fullmatch(time_zone)):
        raise Refusal(f"the time zone \"{excerpt(time_zone)}\" is not supported. Use an offset, such as '+00:00'.")
    return int(offset[1] + "1") * (60 * int(offset[2]) + int(offset[3]))
