"""Time and memory as the input grows, or takes an awkward shape."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.agreement import has_rows
from benchmarks.harness import Bench, pysuba
from benchmarks.inputs.network import catalogued, distinct_pairs, network
from benchmarks.inputs.proteome import PROTEINS, proteome
from benchmarks.markdown import Row, cost, table, times, verdict

SEED = 1
LIMIT, MOST_BYTES = "4GB", 6e9
TENFOLD = 12  # the most that ten times the input may cost
RESHAPED = 1.5  # and the most that another shape of the same size may
KEPT = 1.5  # and the most that keeping every table may
HUB, COMPLEX, SOURCES = 10_000, 5_000, 500
EXPERIMENTS = 4  # a proteome's sources that are not predictors
Scored = tuple[Path, int]  # a model's folder, and the rows that its result must have


def sections(bench: Bench) -> Iterator[str]:
    cases = {f"edges-{method}": partial(_edges, bench, method) for method in ("naive", "calibrated")}
    shapes = {"hub-location": _location_hub, "hub-network": _network_hub, "complex": _complex, "sources": _sources}
    cases |= {name: partial(case, bench) for name, case in shapes.items()}
    cases |= {f"kept-{task}": partial(_kept, bench, task) for task in ("location", "interaction")}
    note = f"Every run has `--memory-limit {LIMIT}`, and is calibrated unless it says otherwise."
    yield table(bench.each(cases), note)


def _edges(bench: Bench, method: str) -> Iterator[Row]:
    edges = 200_000 if bench.quick else 10_000_000
    base, grown = (_network(bench, size) for size in (edges, 10 * edges))
    yield _compared(bench, f"{10 * edges:,} edges against {edges:,}, {method}", base, grown, TENFOLD, method)


def _location_hub(bench: Bench) -> Iterator[Row]:
    size, partners = bench.size(PROTEINS), bench.size(HUB)
    base, grown = bench.input(proteome, size, SEED), bench.input(proteome, size, SEED, 22, partners)
    yield _compared(
        bench, f"a hub with {partners:,} partners, among {size:,} proteins", (base, size), (grown, size), RESHAPED
    )


def _network_hub(bench: Bench) -> Iterator[Row]:
    edges, partners = bench.size(1_000_000), bench.size(HUB)
    base, grown = _network(bench, edges), _network(bench, edges, partners)
    yield _compared(bench, f"a hub with {partners:,} partners, among {edges:,} edges", base, grown, RESHAPED)


def _complex(bench: Bench) -> Iterator[Row]:
    edges, members = bench.size(1_000_000), bench.size(COMPLEX)
    folder, pairs = _network(bench, edges)
    base, grown = ((bench.input(catalogued, folder, largest), pairs) for largest in (0, members))
    yield _compared(bench, f"a gold complex of {members:,} members, on {edges:,} edges", base, grown, RESHAPED)


def _sources(bench: Bench) -> Iterator[Row]:
    size, many = bench.size(PROTEINS), 50 if bench.quick else SOURCES
    base, grown = ((bench.input(proteome, size, SEED, sources - EXPERIMENTS), size) for sources in (many // 10, many))
    yield _compared(bench, f"{many} sources against {many // 10}, on {size:,} proteins", base, grown, TENFOLD)


def _kept(bench: Bench, task: str) -> Iterator[Row]:
    proteins, edges = bench.size(PROTEINS), bench.size(1_000_000)
    if task == "location":
        scored, what = (bench.input(proteome, proteins, SEED), proteins), f"{proteins:,} proteins"
    else:
        scored, what = _network(bench, edges), f"{edges:,} edges"
    yield _compared(bench, f"`run --db` against `run`, on {what}", scored, scored, KEPT, also=("--db", "kept.duckdb"))


def _network(bench: Bench, edges: int, *hub: int) -> Scored:
    folder = bench.input(network, edges, SEED, *hub)
    return folder, distinct_pairs(folder)


def _compared(
    bench: Bench,
    case: str,
    base: Scored,
    grown: Scored,
    most: float,
    method: str = "calibrated",
    also: tuple[str, ...] = (),
) -> Row:
    """`also` are further options for the second run."""
    options = "--method", method, "--memory-limit", LIMIT, "-o", "out.tsv"
    plain, other = (pysuba("run", folder / "model.toml", *options) for folder, _ in (base, grown))
    before, after = bench.race(plain, [*other, *also])
    for done, (_, rows) in ((before, base), (after, grown)):
        has_rows(done.folder / "out.tsv", rows)
    ratio = after.seconds / before.seconds
    return {
        "case": case,
        "the plain input": cost(before),
        "this input": cost(after),
        "time ratio": times(ratio),
        "target": verdict(f"at most {most}×", ratio <= most),
        "memory": verdict(f"under {MOST_BYTES / 1e9:g} GB", after.peak < MOST_BYTES),
    }
