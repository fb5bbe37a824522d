"""Turns a sheet of a workbook into tab-separated text, so that it is read like any other table."""

import csv
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from pysuba.errors import PysubaError, listing
from pysuba.readers.containers import BLOCK, check_expansion
from pysuba.readers.table import choice


def save_as_text(path: Path, sheet: str | None, target: Path, file: Path) -> list[str]:
    """Writes the chosen sheet, or else the first visible one with cells, and returns notices."""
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
            chosen = next((each for each in sheets if each.start), None)
    except CalamineError as error:
        raise PysubaError(f"cannot read {file} as a workbook: {error}. Save it again as xlsx or text.") from error
    with target.open("w", encoding="utf-8", newline="") as text:
        if chosen is None or chosen.start is None:
            return []
        text.write("\n" * chosen.start[0])  # so that messages give the sheet's own row numbers
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_spelled, chosen.to_python()))
    others = [name for name in names if name != chosen.name]
    return [f'read the sheet "{chosen.name}". Set sheet to read another: {listing(others)}'] if others else []


def first_words(path: Path) -> str:
    """The XML around a workbook's first cells, which is far quicker to reach than the cells themselves."""
    if not is_zipfile(path):
        return ""
    with ZipFile(path) as archive:
        members = {"xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"}.intersection(archive.namelist())
        return "".join(archive.open(member).read(BLOCK).decode(errors="replace") for member in members)


def _spelled(cells: Iterable[object]) -> list[object]:
    """A sheet holds every number as a float, but the id 852343 must not become 852343.0."""
    return [int(cell) if type(cell) is float and cell.is_integer() else cell for cell in cells]
