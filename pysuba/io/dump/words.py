"""A cursor over sqlglot's tokens for one statement, in which a bracketed group counts as one word."""

import re
from dataclasses import dataclass

from sqlglot.dialects.mysql import MySQL
from sqlglot.errors import TokenError

from pysuba.io.dump.faults import Refusal, excerpt

_MAX_DEPTH = 200
_UNPRINTABLE = re.compile("[\0\ud800-\udfff]")


class _Tokenizer(MySQL.Tokenizer):
    COMMANDS = set()  # noqa: RUF012  # or everything after REPLACE would be one token


@dataclass(frozen=True)
class Word:
    text: str  # as written
    start: int
    inside: "list[Word] | None" = None


class Words:
    def __init__(self, sql: str, words: list[Word] | None = None) -> None:
        self._sql = sql
        self._words = _tokenize(sql) if words is None else words
        self._next = 0

    def __bool__(self) -> bool:
        return self._next < len(self._words)

    def peek(self, ahead: int = 0) -> str:
        """A coming word in lower case, or nothing at the end."""
        return self._words[self._next + ahead].text.lower() if self._next + ahead < len(self._words) else ""

    def at(self, *phrases: str) -> str | None:
        """The first of these phrases that comes next."""
        coming = f"{self.peek()} {self.peek(1)} {self.peek(2)} "
        return next((phrase for phrase in phrases if coming.startswith(phrase + " ")), None)

    def accept(self, *phrases: str) -> str | None:
        """Steps over the first of these phrases that comes next."""
        if phrase := self.at(*phrases):
            self._next += len(phrase.split())
        return phrase

    def take(self) -> str:
        if not self:
            raise self.unexpected()
        self._next += 1
        return self._words[self._next - 1].text

    def take_adjoining(self) -> str:
        """The words up to the next space, such as -1.5 or now(3)."""
        text = self.take()
        while self and (text in ("-", "+") or not self._sql[self._words[self._next].start - 1].isspace()):
            if text[-1] in "')" and self.peek()[0].isalpha():
                break
            text += self.take()
        return text

    def name(self) -> str:
        quote = self.peek()[:1]
        if quote in ("`", '"', "'"):
            name = self.take()[1:-1].replace(2 * quote, quote)
        elif re.fullmatch(r"(?:[\w$]|[^\0-\x7f])+", self.peek()):
            name = self.take()
        else:
            raise self.unexpected()
        if not name or _UNPRINTABLE.search(name):
            raise Refusal(f'"{excerpt(name)}" is not a valid name in the character set that the dump declares.')
        return name

    def setting(self) -> str:
        """The value in `CHARSET=utf8` or `CHARSET utf8`, in lower case."""
        self.accept("=")
        return self.name().lower()

    def number(self) -> int:
        self.accept("=")
        if not re.fullmatch("[0-9]{1,20}", self.peek()):
            raise self.unexpected()
        return int(self.take())

    def table(self) -> tuple[str | None, str]:
        """A table's database, if that is given, and its name."""
        name = self.name()
        return (name, self.name()) if self.accept(".") else (None, name)

    def at_group(self) -> bool:
        return self.peek().startswith("(")

    def group(self) -> "list[Words]":
        """The items of a bracketed list."""
        if not self.at_group():
            raise self.unexpected()
        self._next += 1
        return Words(self._sql, self._words[self._next - 1].inside).items()

    def items(self) -> "list[Words]":
        """The rest, split at commas."""
        items: list[list[Word]] = [[]] if self else []
        for word in self._words[self._next :]:
            if word.text == ",":
                items.append([])
            else:
                items[-1].append(word)
        self._next = len(self._words)
        return [Words(self._sql, item) for item in items]

    def finish(self) -> None:
        if self:
            raise self.unexpected()

    def unexpected(self) -> Refusal:
        place = f'at "{excerpt(self._sql[self._words[self._next].start :], 40)}"' if self else "as a part is missing"
        return Refusal(f'"{excerpt(self._sql)}" cannot be read {place}. It is malformed, or not supported.')


def _tokenize(sql: str) -> list[Word]:
    unreadable = Refusal(f'"{excerpt(sql)}" has a quote or a bracket that does not match.')
    try:
        tokens = _Tokenizer(dialect="mysql").tokenize(sql)
    except TokenError:
        raise unreadable from None
    levels: list[list[Word]] = [[]]
    openings: list[int] = []
    for token in tokens:
        text = sql[token.start : token.end + 1]
        if text == "(" and len(levels) < _MAX_DEPTH:
            levels.append([])
            openings.append(token.start)
        elif text == ")" and openings:
            inside, start = levels.pop(), openings.pop()
            levels[-1].append(Word(sql[start : token.end + 1], start, inside))
        elif text in ("(", ")"):
            raise unreadable
        elif text.endswith(("'", '"', "`")):
            levels[-1].append(Word(text, token.start))
        else:  # sqlglot joins some phrases, such as PRIMARY KEY
            levels[-1] += [Word(part[0], token.start + part.start()) for part in re.finditer(r"\S+", text)]
    if openings:
        raise unreadable
    return levels[0]
