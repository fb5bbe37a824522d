"""Any table in text: tabs, commas, semicolons or spaces, with or without a header."""

from pysuba.io.readers.header import certain_start
from pysuba.io.readers.table import Table
from pysuba.io.readers.text import TextFile, text_columns

FORMAT_OF_SEPARATOR = {"\t": "tsv", ",": "csv", ";": "csv", " ": "spaces"}


def read(file: TextFile) -> Table:
    start = certain_start(file.sample, file.options.header)
    return Table(
        file.store(file.layout(start.skip, start.names), spare=start.names[1:] if start.header else ()),
        text_columns(*start.names),
        FORMAT_OF_SEPARATOR[file.sample.separator],
        headerless=start.header is None,
        decimal_comma=file.sample.decimal_comma,
        notices=start.notices,
    )
