"""pysuba beside the scripts that an expert would write instead, file to file."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks import agreement
from benchmarks.harness import Bench, Command, Run, peer, pysuba, python, run
from benchmarks.inputs.dump import dump
from benchmarks.inputs.network import EDGES, network
from benchmarks.inputs.proteome import COEXPRESSED, PROTEINS, proteome
from benchmarks.markdown import Row, cost, table, times, verdict
from tests.mariadb import MariaDB

SEED = 1
NOTEBOOK_SAMPLE = 40_000
CALLS, WEIGHTS = "calls.parquet", "weights.tsv"
NOTE = (
    f"Naive probabilities must agree to {agreement.TOLERANCE:g}. "
    "The floor is DuckDB only reading the inputs and writing a result of the same shape. "
    "MariaDB's server is running already, and its memory is not counted. The notebook's time is scaled up from a "
    "sample, apart from its imports, and its memory is the sample's."
)


def sections(bench: Bench) -> Iterator[str]:
    size = bench.size(PROTEINS)
    from_dump = {"dump-load": partial(_load, bench, size), "dump-calls": partial(_dump_to_calls, bench, size)}
    if not MariaDB.program():
        yield "The rows for dumps are skipped: MariaDB is not installed."
        from_dump = {}
    from_files = {
        "location-proteome": partial(_location, bench, size, target=2),
        "location-tenfold": partial(_location, bench, 10 * size, target=1.3),
        "network-polars": partial(_network, bench, "Polars", target=1.1),
        "network-pandas": partial(_network, bench, "pandas", target=6),
        "network-notebook": partial(_notebook, bench),
        "calibrated-run": partial(_calibrated, bench, size, "a calibrated run", "run"),
        "calibrated-evaluate": partial(
            _calibrated, bench, size, "five-fold evaluation", "evaluate", "--table=predictions"
        ),
    }
    yield table(bench.each(from_dump | from_files), NOTE)


def _load(bench: Bench, size: int) -> Iterator[Row]:
    with _restoring(bench, size) as (file, server, restore):
        commands = pysuba("load", "loaded.duckdb", file), _shell(restore)
        ours, theirs = bench.race(*commands, before_round=partial(server.restore, "suba"))
        with server.connect("suba") as connection:
            agreed = agreement.same_tables(ours.folder / "loaded.duckdb", connection.cursor())
    work = f"load a gzipped dump of {file.stat().st_size / 1e6:.0f} MB"
    yield _row(work, "`gunzip | mariadb` (InnoDB)", ours, theirs, 6, agreed)


def _dump_to_calls(bench: Bench, size: int) -> Iterator[Row]:
    with _restoring(bench, size) as (file, server, restore):
        queries = shlex.join(map(str, peer("location_mariadb", server.socket, "suba", CALLS)))
        commands = _naive(file, CALLS), _shell(f"{restore} && {queries}")
        ours, theirs = bench.race(*commands, before_round=partial(server.restore, "suba"))
    agreed = agreement.same_probabilities(ours.folder / CALLS, theirs.folder / CALLS)
    yield _row("that dump to naive calls", "the restore, SQL on MariaDB, scikit-learn", ours, theirs, 6, agreed)


def _location(bench: Bench, size: int, target: float) -> Iterator[Row]:
    work = f"naive run from Parquet: {size:,} proteins, {size * COEXPRESSED:,} co-expression rows"
    folder = bench.input(proteome, size, SEED)
    yield _naive_race(bench, work, "Polars, scikit-learn", folder, "location_polars", CALLS, target)


def _network(bench: Bench, library: str, target: float) -> Iterator[Row]:
    edges = bench.size(EDGES)
    work, folder = f"naive run from text: {edges:,} edges", bench.input(network, edges, SEED)
    yield _naive_race(bench, work, f"{library}, scipy", folder, f"network_{library.lower()}", WEIGHTS, target)


def _notebook(bench: Bench) -> Iterator[Row]:
    edges, few = bench.size(EDGES), bench.size(NOTEBOOK_SAMPLE)
    whole, sample = (bench.input(network, size, SEED) for size in (edges, few))
    ours, theirs, imports = bench.race(
        _naive(whole / "model.toml", WEIGHTS),
        peer("network_notebook", sample, WEIGHTS),
        python("import benchmarks.peers.network_notebook"),
    )
    expected = run(_naive(sample / "model.toml", WEIGHTS), bench.outputs / "sample")
    agreed = agreement.same_probabilities(expected.folder / WEIGHTS, theirs.folder / WEIGHTS)
    scaled = replace(theirs, seconds=imports.seconds + (theirs.seconds - imports.seconds) * edges / few)
    yield _row(f"naive run from text: {edges:,} edges", f"the notebook's loop, on {few:,}", ours, scaled, 300, agreed)


def _calibrated(bench: Bench, size: int, work: str, command: str, *options: str) -> Iterator[Row]:
    folder = bench.input(proteome, size, SEED)
    ours, theirs, floor = bench.race(
        pysuba(command, folder / "model.toml", *options, "-o", CALLS),
        peer("location_logistic", command, folder, CALLS),
        peer("floor", folder, CALLS),
    )
    margin = 0.25 if bench.quick else 0.05  # with few labels, plain logistic regression falls well behind
    agreed = agreement.similar_log_loss(folder / "truth.parquet", ours.folder / CALLS, theirs.folder / CALLS, margin)
    yield _row(f"{work}: {size:,} proteins", "Polars, LogisticRegressionCV", ours, theirs, 2, agreed, floor)


def _naive_race(bench: Bench, work: str, rival: str, folder: Path, script: str, output: str, target: float) -> Row:
    commands = _naive(folder / "model.toml", output), peer(script, folder, output), peer("floor", folder, output)
    ours, theirs, floor = bench.race(*commands)
    agreed = agreement.same_probabilities(ours.folder / output, theirs.folder / output)
    return _row(work, rival, ours, theirs, target, agreed, floor)


def _row(work: str, rival: str, ours: Run, theirs: Run, target: float, agreed: str, floor: Run | None = None) -> Row:
    ratio = theirs.seconds / ours.seconds
    return {
        "work": work,
        "peer": rival,
        "pysuba": cost(ours),
        "the peer": cost(theirs),
        "faster by": times(ratio),
        "target": verdict(f"{target}×", ratio >= target),
        "floor": f"{floor.seconds:.2f} s; pysuba takes {times(ours.seconds / floor.seconds)}" if floor else "",
        "agreement": agreed,
    }


@contextmanager
def _restoring(bench: Bench, size: int) -> Iterator[tuple[Path, MariaDB, str]]:
    """A dump, a server, and the shell command that restores the one into the other's database `suba`."""
    file = bench.input(dump, bench.input(proteome, size, SEED)) / "dump.sql.gz"
    with MariaDB.started() as server:
        yield file, server, f"gunzip < {shlex.quote(str(file))} | {shlex.join(server.client())} suba"


def _naive(target: Path, output: str) -> Command:
    return pysuba("run", target, "--method", "naive", "-o", output)


def _shell(line: str) -> Command:
    return ["bash", "-o", "pipefail", "-c", line]
