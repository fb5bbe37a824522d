"""Every command, reader and output format, by the command line and by Python, on inputs of a seed of their own."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import polars as pl

import pysuba as api
from benchmarks.agreement import has_rows
from benchmarks.harness import Bench, Command, Fault, pysuba, python, run
from benchmarks.inputs.dump import dump
from benchmarks.inputs.formats import formats
from benchmarks.inputs.network import catalogued, distinct_pairs, network
from benchmarks.inputs.proteome import proteome
from benchmarks.markdown import Row, cost, table, verdict
from benchmarks.peers.locations import CATEGORIES

SEED = 2
SMALL, LARGE = (1_000, 10_000), (27_000, 1_000_000)  # proteins and edges
COUNT = "select count(*) from atted join gold_std using (locus) where suba_location & {}"
PRINTED = "stdout"


@dataclass(frozen=True)
class Case:
    """One piece of work, both ways. Each way must write `output`, with that many `rows` if they are given."""

    arguments: Command
    call: str
    output: str = PRINTED
    rows: int | None = None


@dataclass
class Inputs:
    bench: Bench
    proteins: int
    edges: int

    def __post_init__(self) -> None:
        self.proteome = self.bench.input(proteome, self.proteins, SEED)
        self.network = self.bench.input(network, self.edges, SEED)
        self.formats = self.bench.input(formats, self.proteome, self.network)
        self.dump = self.bench.input(dump, self.proteome) / "dump.sql.gz"
        self.kept = self.bench.outputs / f"kept-{self.proteins}"  # not cached, since pysuba itself makes these
        self.models = {"location": self.proteome / "model.toml", "interaction": self.network / "model.toml"}
        self.entities = {"location": self.proteins, "interaction": distinct_pairs(self.network)}
        self.examples = {
            "location": pl.read_parquet(self.proteome / "gold_std.parquet").row(0)[:1],
            "interaction": pl.read_csv(self.network / "edges.tsv", separator="\t", n_rows=1).row(0)[:2],
        }

    def database(self, task: str) -> Path:
        path = self.kept / task / "kept.duckdb"
        if not path.exists():
            run(pysuba("run", self.dump if task == "location" else self.models[task], "--db", path), path.parent)
        return path


Cases = dict[str, Callable[[], Case]]


def sections(bench: Bench) -> Iterator[str]:
    yield table(bench.each({"help": partial(_help, bench), "demo": partial(_demo, bench)}))
    sizes = {"small": Inputs(bench, *SMALL)} | ({} if bench.quick else {"large": Inputs(bench, *LARGE)})
    yield " ".join(
        f"The {size} inputs have {each.proteins:,} proteins and {each.edges:,} edges." for size, each in sizes.items()
    )
    for title, cases_of in {
        "Commands": _commands,
        "Readers": _readers,
        "Outputs": _outputs,
        "Queries": _queries,
    }.items():
        by_size = {size: cases_of(inputs) for size, inputs in sizes.items()}
        cases = {name: partial(_timed, bench, name, by_size) for name in by_size["small"]}
        yield table(bench.each(cases), title=title)


def _timed(bench: Bench, name: str, by_size: dict[str, Cases]) -> Iterator[Row]:
    row: Row = {"work": name}
    for size, cases in by_size.items():
        case = cases[name]()
        runs = bench.race(pysuba(*case.arguments), python(f"import pysuba\n{case.call}"))
        for way, done in zip(("command", "Python"), runs, strict=True):
            output = done.folder / case.output
            if not output.is_file() or not output.stat().st_size:
                raise Fault(f"the {way} wrote nothing to {case.output}")
            if case.rows is not None:
                has_rows(output, case.rows)
            row[f"{size}, {way}"] = cost(done)
    yield row


def _help(bench: Bench) -> Iterator[Row]:
    command, imported = bench.race(pysuba("--help"), python("import pysuba"))
    target = verdict("under 0.2 s", command.seconds < 0.2)
    yield {"work": "--help; import", "command": cost(command), "Python": cost(imported), "target": target}


def _demo(bench: Bench) -> Iterator[Row]:
    command, call = bench.race(pysuba("demo", "demo"), python("import pysuba; pysuba.demo('demo')"))
    yield {"work": "demo", "command": cost(command), "Python": cost(call)}


def _commands(inputs: Inputs) -> Cases:
    cases = {"load, dump": partial(_load, inputs.dump), "run, dump": partial(_run, inputs.dump, inputs.proteins)}
    for task, model in inputs.models.items():
        ids, rows = inputs.examples[task], inputs.entities[task]
        cases |= {
            f"run, {task}": partial(_run, model, rows),
            f"run --method naive, {task}": partial(_run, model, rows, method="naive"),
            f"run --db, {task}": partial(_run, model, rows, db="kept.duckdb"),
            f"run --save, {task}": partial(_run, model, rows, save="weights.json"),
            f"run --weights, {task}": partial(_saved, inputs, task),
            f"evaluate, {task}": partial(_on, model, ["evaluate"], "print(study.evaluate())"),
            f"evaluate --ablate, {task}": partial(
                _on, model, ["evaluate", "--ablate"], "print(study.evaluate(ablate=True))"
            ),
            f"explain, {task}": partial(_on, model, ["explain", *ids], f"print(study.explain(*{ids}))"),
            f"explain, kept {task}": partial(
                _on_kept, inputs, task, ["explain", *ids], f"print(study.explain(*{ids}))"
            ),
            f"report, {task}": partial(
                _on, model, ["report", "-o", "out.html"], "study.report('out.html')", "out.html"
            ),
        }
    for name, file in {"dump": inputs.dump, "edge list": inputs.network / "edges.tsv"}.items():
        cases[f"init, {name}"] = partial(Case, ["init", file], f"print(pysuba.init({str(file)!r}))")
    for dialect, text in {"duckdb": COUNT.format("4664 <> 0"), "mysql": COUNT.format("0x1238")}.items():
        call = f"print(study.sql({text!r}, {dialect!r}).fetchall())"
        cases[f"sql, {dialect}"] = partial(_on_kept, inputs, "location", ["sql", text, "--dialect", dialect], call)
    return cases


def _readers(inputs: Inputs) -> Cases:
    folder, pairs = inputs.formats, inputs.entities["interaction"]
    sizes = json.loads((folder / "rows.json").read_text()) | {"suba-export.xlsx": None}
    cases = {f"load {name}": partial(_load, folder / name, rows) for name, rows in sizes.items()}
    models = dict.fromkeys(("mitab", "string", "aliases"), pairs) | dict.fromkeys(("gaf", "export"), inputs.proteins)
    cases |= {f"run with {name}": partial(_run, folder / f"{name}.toml", rows) for name, rows in models.items()}
    complexes = inputs.bench.input(catalogued, inputs.network, 0) / "model.toml"
    return cases | {"run with complexes as gold": partial(_run, complexes, pairs)}


def _outputs(inputs: Inputs) -> Cases:
    """The network's calls, from a kept database. For a printed format, Python fetches a frame instead."""
    calls, cases = "from pysuba.calls", {}
    for extension in ("tsv", "csv", "tsv.gz", "parquet", "xlsx", "json", "abc"):
        output = f"out.{extension}"
        rows = None if extension in ("xlsx", "abc") else inputs.entities["interaction"]
        cases[f"run -o {output}"] = partial(_run, inputs.models["interaction"], rows, output, method="naive")
    for format, frame in {"table": "fetchall", "tsv": "df", "csv": "pl", "json": "to_arrow_table"}.items():
        arguments, call = ["sql", calls, "--format", format], f"print(len(study.sql({calls!r}).{frame}()))"
        cases[f"--format {format}; .{frame}()"] = partial(_on_kept, inputs, "interaction", arguments, call)
    return cases


def _queries(inputs: Inputs) -> Cases:
    """Each query of the catalogue on a kept database, with its lists and the parameters that have no default."""
    cases = {}
    for task, model in inputs.models.items():
        with api.open(model) as study:
            catalogue = study.query().fetchall()
        protein, source = inputs.examples[task][0], "msms" if task == "location" else "confidence"
        values = {"source": source, "id": protein, "category": next(iter(CATEGORIES))}
        values["proteins"] = str(inputs.proteome / "tair10.parquet")
        values["pairs"] = str(inputs.proteome / "src_ppi.parquet")
        for name, _, usage in catalogue:
            if (task, name) == ("location", "scores"):
                continue  # the proteome has no score source
            given = {key: value for key, value in values.items() if re.search(f"(^|; ){key}:|^{key} = none", usage)}
            arguments = ["query", name, "--format", "tsv", *(f"--param={key}={value}" for key, value in given.items())]
            call = f"print(study.query({name!r}, **{given}).to_arrow_table().num_rows)"
            cases[f"query {name}, {task}"] = partial(_on_kept, inputs, task, arguments, call)
    return cases


def _on(target: Path, arguments: Command, call: str, output: str = PRINTED, rows: int | None = None) -> Case:
    command, *rest = arguments
    return Case([command, target, *rest], f"with pysuba.open({str(target)!r}) as study: {call}", output, rows)


def _on_kept(inputs: Inputs, task: str, arguments: Command, call: str) -> Case:
    return _on(inputs.database(task), arguments, call)


def _run(target: Path, rows: int | None, output: str = "out.parquet", **options: str) -> Case:
    options["output"] = output
    arguments = ["run", *(f"--{key}={value}" for key, value in options.items())]
    return _on(target, arguments, f"study.run(**{options})", output, rows)


def _saved(inputs: Inputs, task: str) -> Case:
    saved = run(pysuba("run", inputs.models[task], "--save", "weights.json"), inputs.kept / "saved")
    return _run(inputs.models[task], inputs.entities[task], weights=str(saved.folder / "weights.json"))


def _load(file: Path, rows: int | None = None) -> Case:
    return Case(["load", "out.duckdb", file], f"pysuba.load('out.duckdb', {str(file)!r})", "out.duckdb", rows)
