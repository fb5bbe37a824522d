"""Any table in text: tabs, commas, semicolons or spaces, with or without a header."""

from pysuba.errors import Doubt, listing
from pysuba.io.readers import complexes
from pysuba.io.readers.header import NUMBER, Start, certain_start
from pysuba.io.readers.table import Table
from pysuba.io.readers.text import TextFile, text_columns
from pysuba.model.roles import find_column

FORMAT_OF_SEPARATOR = {"\t": "tsv", ",": "csv", ";": "csv", " ": "spaces"}


def read(file: TextFile) -> Table:
    start = certain_start(file.sample, file.options.header)
    if not (file.options.format or start.header) and complexes.may_be_listed_in(start.rows):
        raise Doubt(
            f"{file.sample.file} has no header, and three or more ids on a line: {listing(start.rows[0].cells)}. "
            'Set format = "complexes" if each line is a complex, or format = "table" if its columns differ in meaning.',
            "format",
            ("complexes", "table"),
        )
    return Table(
        file.store(file.layout(start.skip, start.names), spare=start.names[1:] if start.header else ()),
        text_columns(*start.names),
        FORMAT_OF_SEPARATOR[file.sample.separator],
        headerless=start.header is None,
        roles={"id": start.names[0]} if _has_ids_as_row_names(start) else {},
        decimal_comma=file.sample.decimal_comma,
        short_names=start.short_names,
        notices=start.notices,
    )


def _has_ids_as_row_names(start: Start) -> bool:
    """R and pandas write their row names in a first column with no name. Numbers there only count the rows."""
    header = start.lower or start.header
    if header is None or header.cells[0] or any(find_column(role, start.names) for role in ("id", "a")):
        return False
    return not all(NUMBER.fullmatch(row.cells[0]) for row in start.rows)
