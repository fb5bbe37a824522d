"""A run, kept in a DuckDB file to explore later."""

import json
import re
from pathlib import Path

import msgspec

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, header, identifier, render
from pysuba.errors import PysubaError, listing
from pysuba.evidence import derived
from pysuba.evidence.staged import Evidence, SourceRows
from pysuba.evidence.staging import label_counts
from pysuba.evidence.vocabulary import Vocabulary
from pysuba.explore import format1
from pysuba.explore.published import VIEWS
from pysuba.inference.weights.saved import Weights
from pysuba.io.macros import create_macros
from pysuba.io.readers import recognise
from pysuba.model import file as model_file
from pysuba.model.categories import Categories
from pysuba.pipeline import Run
from pysuba.support import version as release
from pysuba.support.files import check_destination
from pysuba.support.progress import progress

VERSION = 2
COMMENTS = {
    "run": "How this run was made: the format's version, pysuba's, the model and its weights.",
    "calls": "The result, one row per entry of the universe.",
    "weights": "The weight of each source's terms in each category, in natural logs.",
    "parameters": "The naive model's frequencies, rates, Betas and means.",
    "prior": "The prior that was used, and the calibrated method's intercept.",
    "counts": "YᵀX before smoothing, by source, category and feature. The category has `size` labelled entries.",
    "summary": "Each input's rows (read, used, and left out with the reason), and the share of entries that it covers.",
    "categories": "Each category's own bit, and the mask of its locations.",
    "locations": "Each location's bit.",
    "sources": "Each input's number in the work tables, its kind and its origin.",
    "proteins": "Work table: each protein's number.",
    "spellings": "Work table: the protein that each spelling of an id means.",
    "aliases": "Work table: each protein's other names.",
    "entities": "Work table: the universe, in numbers.",
    "labels": "Work table: the gold standard, in numbers.",
    "stored_features": "Work table: the features that take some counting.",
    "vocabulary": "Work table: each feature's number and name.",
    "reference": "Work table: the labelled scores of sources with their own gold or samples.",
    "families": "Work table: the proteins that stay in one fold.",
}
# These stay views, each after those that it reads.
WORK_VIEWS = {
    "universe_rows": "Work view: the universe, as the rows that are sorted with the features.",
    "unstored_features": "Work view: the features that are read straight from the sources' rows.",
    "feature_rows": "Work view: all the features, with repeats.",
    "matrix": "Work view: all the features, without repeats.",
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
    [(fields, state, weights, threshold, borrowed, size)] = db.rows(render("explore/keeping/stamp"))
    model, state = model_file.parse(json.loads(fields), Path()), json.loads(state)
    if version == 1:
        state = format1.upgrade(db, model, state)
    weights = Weights.decode(weights, path)
    evidence = Evidence(
        model,
        Categories.stored(state["members"], state["locations"]),
        {name: msgspec.convert(rows, SourceRows) for name, rows in state["rows"].items()},
        Vocabulary.read(db, Sql("pysuba.vocabulary"), list(model.sources)),
        *label_counts(db),
        groups=Sql("pysuba.groups") if state.get("has_groups") else None,
        notices=state["notices"],
        checksums=state["checksums"],
        stored_words=state.get("stored_words") if version == 1 else None,
        infers_labels=weights.fit.inferred_neighbours,
    )
    if weights.fit.method != "naive":
        evidence = derived.with_derived(db, evidence, stored=version > 1)
    return Run(
        evidence, weights, threshold, Path(state.get("weights_file") or "weights.json") if borrowed else None, size
    )


@progress("Keeping the tables")
def keep(db: Database, path: Path, run: Run, checksums: dict[str, str], further: dict[str, str]) -> list[str]:
    """Replaces the run that the file keeps, in one transaction. `further` are more tables, with their comments."""
    evidence, notices = run.evidence, []
    comments = COMMENTS | dict.fromkeys(evidence.stored_inputs, "Work table: inputs' rows, in numbers.") | further
    comments |= dict.fromkeys(derived.TABLES if evidence.derived else (), "Work table: features from other sources'.")
    comments |= {"groups": "Work table: the complexes and groups that stay in one fold."} if evidence.groups else {}
    comments |= WORK_VIEWS | {name: header(f"explore/published/{name}") for name in VIEWS}
    views = {name: _unqualified(db.views[name]) for name in (*WORK_VIEWS, *VIEWS) if name in db.views}
    tables = {name: Sql(f"from memory.pysuba.{identifier(name)}") for name in comments if name not in views}
    tables["entities"] = Sql(f"select entity, flipped from memory.{run.posteriors}")
    _stamp(db, run, checksums, list(comments))
    loaded = db.tables("memory")
    with db.home.editing(path):
        present: dict[str, str] = dict(db.rows(render("explore/keeping/present")))
        earlier = json.loads(db.rows("select tables from data.pysuba.run")[0][0]) if "run" in present else []
        if taken := [name for name in comments if name in present and name not in earlier]:
            raise PysubaError(f"{path} has tables of your own in the schema pysuba: {listing(taken)}. Rename them.")
        earlier = {name: present[name] for name in earlier if name in present}
        db.execute(render("explore/keeping/run", earlier=earlier, tables=tables, views=views, comments=comments))
        if skipped := [name for name, comment in loaded.items() if not _copy(db, name, comment)]:
            notices.append(f"{path} has other tables named {listing(skipped)}, which are left as they are.")
        create_macros(db, "data.main", evidence.places)
    return notices


def _unqualified(select: str) -> Sql:
    """A view finds tables in its own schema. To name that would be ambiguous in a file called pysuba.duckdb."""
    return Sql(re.sub(r"""('[^']*'|"[^"]*")|\bpysuba\.""", lambda found: found[1] or "", select))


def _stamp(db: Database, run: Run, checksums: dict[str, str], tables: list[str]) -> None:
    """Makes the table `run`, from which `resume` starts."""
    evidence = run.evidence
    state = {
        "members": evidence.places.members,
        "locations": evidence.places.locations,
        "rows": {name: vars(rows) for name, rows in evidence.rows.items()},
        "notices": evidence.notices,
        "has_groups": bool(evidence.groups),
        "checksums": checksums,
        "weights_file": run.weights_file and run.weights_file.name,
    }
    stamp = {
        "format_version": ("integer", VERSION),
        "pysuba_version": ("varchar", release.VERSION),
        "method": ("varchar", run.weights.fit.method),
        "threshold": ("double", run.threshold),
        "borrowed": ("boolean", run.borrowed),
        "model": ("varchar", json.dumps(evidence.model.as_dict(), indent=2)),
        "weights": ("varchar", run.weights.encode().decode()),
        "state": ("varchar", json.dumps(state)),
        "tables": ("varchar", json.dumps(tables)),
    }
    db.put("run", {name: kind for name, (kind, _) in stamp.items()}, [[value for _, value in stamp.values()]])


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
