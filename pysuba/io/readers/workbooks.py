"""Turns a sheet of a workbook into tab-separated text, so that it is read like any other table."""

import csv
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile, is_zipfile

from pysuba.errors import Doubt, PysubaError, listing
from pysuba.io.readers.containers import BLOCK, check_expansion
from pysuba.io.readers.table import choice

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


def as_text(path: Path, sheet: str | None, target: Path, file: Path) -> Path:
    """Writes the chosen sheet, or else the only one that holds a table."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    if is_zipfile(path):
        with ZipFile(path) as archive:
            check_expansion(file, sum(member.file_size for member in archive.infolist()))
    try:
        with path.open("rb") as content, CalamineWorkbook.from_filelike(content) as workbook:
            names = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
            if sheet is not None:
                names = [choice("sheet", sheet, workbook.sheet_names, file)]
            sheets = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names)
            tables = list(islice((each for each in sheets if len(names) == 1 or _holds_a_table(each)), 2))
    except CalamineError as error:
        raise PysubaError(f"cannot read {file} as a workbook: {error}. Save it again as xlsx or text.") from error
    if len(tables) != 1:
        message = f"cannot tell which sheet of {file} to read. Set sheet to one of: {listing(names, 30)}."
        raise Doubt(message, "sheet", names)
    with target.open("w", encoding="utf-8", newline="") as text:
        text.write("\n" * (tables[0].start or (0, 0))[0])  # so that messages give the sheet's own row numbers
        rows = tables[0].to_python(preserve_errors=True)
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_spelled, rows))
    return target


def first_words(path: Path) -> str:
    """The XML around a workbook's first cells, which is far quicker to reach than the cells themselves."""
    if not is_zipfile(path):
        return ""
    with ZipFile(path) as archive:
        members = {"xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"}.intersection(archive.namelist())
        return "".join(archive.open(member).read(BLOCK).decode(errors="replace") for member in members)


def _holds_a_table(sheet: "CalamineSheet") -> bool:
    """As against nothing, or one column of notes."""
    cells = [str(row[0]) for row in sheet.to_python(nrows=20) if row and row[0] != ""]
    return sheet.width > 1 or 2 * sum(" " in cell for cell in cells) < len(cells)


def _spelled(cells: Iterable[Any]) -> list[object]:
    """A sheet holds every number as a float, but the id 852343 must not become 852343.0. An error stays #DIV/0!."""
    return [int(cell) if type(cell) is float and cell.is_integer() else getattr(cell, "value", cell) for cell in cells]
