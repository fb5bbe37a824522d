"""Writes an .xlsx. XlsxWriter makes the workbook and its header, and SQL spells the other rows many times faster."""

import re
import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, render
from pysuba.io.writers.columns import Column

XLSX_ROWS, XLSX_COLUMNS = 1_048_575, 16_384


def write_workbook(db: Database, rows: Sql, columns: list[Column], draft: Path) -> None:
    [(count,)] = db.rows(render("io/writers/sheet_size", rows=rows, columns=columns, most=(XLSX_ROWS, XLSX_COLUMNS)))
    letters = [xl_col_to_name(position) for position in range(len(columns))]
    empty, cells = draft.with_name("empty"), draft.with_name("cells")
    with Workbook(empty, {"in_memory": True}) as workbook:
        sheet, bold = workbook.add_worksheet(), workbook.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for position, column in enumerate(columns):
            sheet.write_string(0, position, column.name, bold)
            sheet.set_column(position, position, max(14, len(column.name) + 2))
    db.execute(render("io/writers/sheet_rows", rows=rows, columns=columns, letters=letters, path=cells))

    with ZipFile(empty) as parts, ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name in parts.namelist():
            top, end, bottom = parts.read(name).partition(b"</sheetData>")
            with archive.open(name, "w", force_zip64=bool(end) and cells.stat().st_size > 1 << 30) as part:
                part.write(re.sub(rb'(?<=<dimension ref=")[^"]*', f"A1:{letters[-1]}{count + 1}".encode(), top))
                if end:
                    with cells.open("rb") as spelled:
                        shutil.copyfileobj(spelled, part, 1 << 20)
                part.write(end + bottom)
