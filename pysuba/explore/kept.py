"""A run, kept in a DuckDB file to explore later."""

import json
import re
from pathlib import Path

from pysuba import __version__
from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, header, identifier, render
from pysuba.errors import PysubaError, listing
from pysuba.evidence import Evidence
from pysuba.explore.published import OF_EVIDENCE
from pysuba.inference.saved import Weights
from pysuba.io.macros import create_macros
from pysuba.io.readers import recognise
from pysuba.model import file as model_file
from pysuba.model.categories import Categories
from pysuba.pipeline import Run
from pysuba.support.files import check_destination
from pysuba.support.progress import progress

VERSION = 1
COMMENTS = {
    "run": "How this run was made: the format's version, pysuba's, the model and its weights.",
    "calls": "The result, one row per entry of the universe.",
    "weights": "The weight of each source's terms in each category, in natural logs.",
    "parameters": "The naive model's frequencies, rates and Betas.",
    "prior": "The prior that was used, and the calibrated method's intercept.",
    "categories": "Each category's own bit, and the mask of its locations.",
    "locations": "Each location's bit.",
    "sources": "Each input's number in the work tables, its kind and its origin.",
    "proteins": "Work table: each protein's number.",
    "spellings": "Work table: the protein that each spelling of an id means.",
    "aliases": "Work table: each protein's other names.",
    "entities": "Work table: the universe, in numbers.",
    "labels": "Work table: the gold standard, in numbers.",
    "matrix": "Work table: the features, in numbers.",
    "vocabulary": "Work table: each feature's number and name.",
    "coverage": "Work table: how many entries have each feature.",
    "reference": "Work table: the labelled scores of sources with their own gold or samples.",
    "families": "Work table: the proteins that stay in one fold.",
}
_COPIED = "copied here by pysuba run, checksum "


def check(path: Path, inputs: list[Path], data: Path | None) -> None:
    """A run may be kept in the database that it reads, but in no other input, nor over another kind of file."""
    check_destination(path, [other for other in inputs if other != data], database=True)
    if path.exists() and recognise(path) != "duckdb":
        raise PysubaError(f"{path} is not a DuckDB file, so the run cannot be kept in it. Choose another name.")


def resume(db: Database, path: Path) -> Run | None:
    """The run that the attached file keeps, if it keeps one."""
    if "run" not in db.tables(schema="pysuba"):
        return None
    [(version,)] = db.rows("select format_version from data.pysuba.run")
    if version > VERSION:
        raise PysubaError(f"{path} keeps a run of a later pysuba (format {version}). Upgrade pysuba.")
    [(model, state, weights, *options)] = db.rows(
        "select model, state, weights, threshold, borrowed from data.pysuba.run"
    )
    fields, state = model_file.parse(json.loads(model), Path()), json.loads(state)
    places = Categories(state.pop("members"), order=state.pop("locations"))
    return Run(Evidence(fields, places, **state, parts=["data.pysuba.matrix"]), Weights.decode(weights, path), *options)


@progress("Keeping the tables")
def keep(db: Database, path: Path, run: Run, further: dict[str, str]) -> list[str]:
    """Replaces the run that the file keeps, in one transaction. `further` are more tables, with their comments."""
    evidence, notices = run.evidence, []
    inputs = {
        re.sub(r'pysuba\.|"', "", table): "Work table: sources' rows, in numbers." for table in evidence.tables.values()
    }
    comments = COMMENTS | inputs | {name: header(f"explore/published/{name}") for name in OF_EVIDENCE} | further
    state = {"members": evidence.places.members, "locations": evidence.places.locations}
    state |= {key: getattr(evidence, key) for key in ("tables", "notices", "checksums")}
    stamp = {
        "format_version": ("integer", VERSION),
        "pysuba_version": ("varchar", __version__),
        "method": ("varchar", run.weights.fit.method),
        "threshold": ("double", run.threshold),
        "borrowed": ("boolean", run.borrowed),
        "model": ("varchar", json.dumps(evidence.model.as_dict(), indent=2)),
        "weights": ("varchar", run.weights.encode().decode()),
        "state": ("varchar", json.dumps(state)),
        "tables": ("varchar", json.dumps(list(comments))),
    }
    db.put("run", {name: kind for name, (kind, _) in stamp.items()}, [[value for _, value in stamp.values()]])
    loaded = db.tables("memory")
    with db.home.editing(path):
        present = db.tables(schema="pysuba")
        earlier = json.loads(db.rows("select tables from data.pysuba.run")[0][0]) if "run" in present else []
        if taken := [name for name in comments if name in present and name not in earlier]:
            raise PysubaError(f"{path} has tables of your own in the schema pysuba: {listing(taken)}. Rename them.")
        db.execute(render("explore/keeping/run", earlier=earlier, comments=comments))
        if skipped := [name for name, comment in loaded.items() if not _copy(db, name, comment)]:
            notices.append(f"{path} has other tables named {listing(skipped)}, which are left as they are.")
        create_macros(db, "data.main", evidence.places)
    return notices


def _copy(db: Database, name: str, comment: str | None) -> bool:
    """Copies a table that came from the dump, unless the user has made or changed one of that name."""

    def checksum(database: str) -> str:
        return str(db.rows(render("explore/keeping/checksum", table=Sql(f"{database}.main.{identifier(name)}")))[0][0])

    ours = checksum("memory")
    comments = {table.lower(): remark for table, remark in db.tables().items()}
    if name.lower() in comments:
        theirs = checksum("data")
        if theirs == ours or not (comments[name.lower()] or "").endswith(_COPIED + theirs):
            return theirs == ours
    described = "mysql_columns" in db.tables("memory", "pysuba")
    if described:
        db.execute(render("io/dump/mysql_columns", home="data"))
    db.execute(
        render(
            "explore/keeping/table", name=name, comment=f"{comment or ''} {_COPIED}{ours}".strip(), described=described
        )
    )
    return True
