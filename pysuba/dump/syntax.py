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
CONDITIONAL = rb"/\*(?P<maria>M?)!(?P<version>\d{5,6})?(?P<body>(?:%s|%s|[^*]|\*(?!/))*+)(?:\*/|\Z)" % (QUOTED, COMMENT)

_MARIADB_VERSION = 10_11_99
_MYSQL_ONLY = range(5_07_00, 10_00_00)


def pattern(expression: bytes) -> re.Pattern[bytes]:
    return re.compile(expression, re.DOTALL | re.IGNORECASE)


_QUOTE_OR_COMMENT = pattern(b"(?P<quoted>%s)|%s|%s" % (QUOTED, COMMENT, CONDITIONAL))


def uncommented(text: bytes) -> bytes:
    """Text with its comments blanked, but for the contents of the conditional ones that MariaDB 10.11 obeys."""
    return _QUOTE_OR_COMMENT.sub(_resolve, text)


def _resolve(found: re.Match[bytes]) -> bytes:
    if found["quoted"]:
        return found[0]
    version = int(found["version"] or 0)
    if not found["body"] or version > _MARIADB_VERSION or (version in _MYSQL_ONLY and not found["maria"]):
        return b" " * len(found[0])
    opening = b" " * (found.start("body") - found.start())
    body = _QUOTE_OR_COMMENT.sub(lambda inner: inner["quoted"] or b" " * len(inner[0]), found["body"])
    return (opening + body).ljust(len(found[0]))
