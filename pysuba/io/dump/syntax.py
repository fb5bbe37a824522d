"""MySQL's quotes and comments, as pieces of regular expressions.

Each runs to the end of the text when it is not closed, so a window that ends inside one never misreads its contents.
"""

import re

SINGLE_QUOTED = rb"'(?:[^'\\]++|\\.?|'')*+(?:'|\Z)"
DOUBLE_QUOTED = rb'"(?:[^"\\]++|\\.?|"")*+(?:"|\Z)'
BACKQUOTED = rb"`[^`]*+(?:`|\Z)"
QUOTED = b"|".join([SINGLE_QUOTED, DOUBLE_QUOTED, BACKQUOTED])
LINE_COMMENT = rb"(?:\#|--(?=[\x00-\x20]|\Z))[^\n]*+"
COMMENT = LINE_COMMENT + rb"|/\*(?!M?!).*?(?:\*/|\Z)"
CONDITIONAL = rb"/\*(?P<maria>M?)!(?P<version>\d{5,6})?(?P<body>(?:%s|%s|[^*]|\*(?!/))*+)(?:(?P<closed>\*/)|\Z)" % (
    QUOTED,
    COMMENT,
)

_MARIADB_VERSION = 10_11_99
_MYSQL_ONLY = range(5_07_00, 10_00_00)


def pattern(expression: bytes) -> re.Pattern[bytes]:
    return re.compile(expression, re.DOTALL | re.IGNORECASE)


_NEXT_COMMENT = pattern(
    rb"""(?P<before>(?:[^'"`/#-]++|%s|(?!/\*|%s).)*+)(?:%s|%s|\Z)""" % (QUOTED, LINE_COMMENT, COMMENT, CONDITIONAL)
)


def uncommented(text: bytes) -> bytes:
    """Text with its comments blanked, but for the contents of the conditional ones that MariaDB 10.11 obeys."""
    return _NEXT_COMMENT.sub(_resolve, text)


def _resolve(found: re.Match[bytes]) -> bytes:
    version = int(found["version"] or 0)
    if not found["closed"] or version > _MARIADB_VERSION or (version in _MYSQL_ONLY and not found["maria"]):
        return _blank(found)
    opening = found["before"].ljust(found.start("body") - found.start())
    return (opening + _NEXT_COMMENT.sub(_blank, found["body"])).ljust(len(found[0]))


def _blank(found: re.Match[bytes]) -> bytes:
    return found["before"].ljust(len(found[0]))
