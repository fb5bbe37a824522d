"""The Python API. Each command is a thin call of a method here."""

from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, get_args

from duckdb import DuckDBPyRelation
from msgspec import structs

from pysuba.engine.base import Engine
from pysuba.engine.database import Database
from pysuba.errors import PysubaError
from pysuba.evidence.groups import with_groups
from pysuba.evidence.staged import Evidence
from pysuba.explore import kept
from pysuba.explore.published import publish_evidence
from pysuba.inference.explaining.explanation import explain
from pysuba.inference.learning import choose_method
from pysuba.io import engines
from pysuba.io.readers import recognise
from pysuba.io.target import Target, load_data, read_target
from pysuba.model import file as model_file
from pysuba.model import layout
from pysuba.model.file import Method
from pysuba.model.inputs import is_frame
from pysuba.pipeline import Pipeline, Run
from pysuba.results import Evaluation, Explanation, Result
from pysuba.support.arguments import public
from pysuba.support.files import check_destination, checksums
from pysuba.support.progress import progress

if TYPE_CHECKING:
    from pysuba.explore.bench import Workbench
    from pysuba.report.charts import Charts

File = str | PathLike[str]


class Study:
    """Evidence and a model, open to run, evaluate, explain and query. `pysuba.open` makes one.

        with pysuba.open("model.toml") as study:
            study.run().calls.df()

    Args:
        target: A model file, a dictionary shaped like one, a MySQL dump, a SUBA export or a DuckDB file.
        model: A model file or a dictionary, to go with a dump or a database.
        write: Whether SQL may change the database, which is otherwise read-only.
        trust: Whether a database's own views and macros may read other files.
        memory_limit: A size such as "4GB", past which work spills to disk. The default is 80% of memory.
        threads: How many threads to use. The default is one for each core.
        engine: "duckdb" or "spark".
        master: The URL of Spark's master.
        spark: A SparkSession of your own to run on, which stays open afterwards.
    """

    @public
    def __init__(
        self,
        target: Target,
        model: Target | None = None,
        *,
        write: bool = False,
        trust: bool = False,
        memory_limit: str | None = None,
        threads: int | None = None,
        engine: str = "duckdb",
        master: str | None = None,
        spark: Any = None,
    ) -> None:
        self._opened = read_target(target, model)
        self._write = write
        self.notices: list[str] = []  # about loading the data, and about lists given to queries
        self._engine: Engine
        if engine == "spark" or spark is not None:
            from pysuba.engine.spark import Spark

            self._engine = Spark(spark, master)
        elif engine != "duckdb" or master:
            raise PysubaError("the engines are duckdb and spark, and a master goes with spark.")
        else:
            self._engine = Database(memory_limit, threads, trust=trust)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the work tables and the files. Tables that the study gave out can no longer be read."""
        self._engine.close()

    @property
    def db(self) -> Database:
        if not isinstance(self._engine, Database):
            raise PysubaError(
                "Spark runs a model on files and catalogue tables, and all else needs DuckDB.\n"
                'To convert a dump or a database: pysuba sql TARGET "from TABLE" -o TABLE.parquet'
            )
        return self._engine

    @property
    def inputs(self) -> list[Path]:
        """The files that no output may replace. For a kept run, those that it was made from are among them."""
        model, files = self._opened.model, [self._opened.model_path, *self._opened.model.files]
        if model.data and model.data.is_file() and recognise(model.data) == "duckdb":
            run = self._pipeline.kept
            files += [*map(Path, run.evidence.checksums if run else ()), *self.db.home.files_read]
        return list(dict.fromkeys(path for path in files if path))

    @public
    def checksums(self, but: File | None = None) -> dict[str, str]:
        """The SHA-256 of each input.

        Args:
            but: A file to pass over.
        """
        files = [file for file in self.inputs if not (but and file.resolve() == Path(but).resolve())]
        return checksums(files) | self._opened.model_checksum

    @public
    @progress("Running")
    def run(
        self,
        method: str | None = None,
        *,
        output: File | None = None,
        db: File | None = None,
        save: File | None = None,
        weights: File | None = None,
        threshold: float = 0,
        intervals: bool = False,
    ) -> Result:
        """Reads the inputs afresh, fits, and scores, as in `study.run(output="calls.tsv")`.

        Args:
            method: "calibrated", "naive" or "agreement". The default is the model's, or else calibrated if it has a
                gold standard.
            output: A file for the calls, in the format that its extension names.
            db: A DuckDB file in which to keep every table.
            save: A file for the weights, as JSON.
            weights: Saved weights to score with, in place of fitting.
            threshold: The least probability at which anything is called.
            intervals: Whether to add the columns `low` and `high`, a 90% interval for each probability.

        Returns:
            The calls, with the prior, the summary and any notices.
        """
        inputs = [*self.inputs, *([Path(weights)] if weights else [])]
        outputs = [Path(path).resolve() for path in (output, db, save) if path]
        if len(set(outputs)) < len(outputs):
            raise PysubaError("the calls, the database and the weights each need a file of their own.")
        if output:
            engines.check_output(self._engine, Path(output), inputs)
        if save:
            check_destination(Path(save), inputs)
        if db and self.db:  # which refuses Spark
            kept.check(Path(db), inputs, self._opened.model.data)
        pipeline = self._pipeline
        run, calls, notices = pipeline.run(method, Path(weights) if weights else None, threshold, intervals=intervals)
        notices += [pipeline.about_threshold(run, calls)] if threshold else []
        publish_evidence(self._engine, "summary", run.evidence.plain)
        summary = self._engine.create(pipeline.fresh("summary"), "select * from pysuba.summary")
        prior = dict(zip(run.evidence.categories, run.weights.fit.prior.tolist(), strict=True))
        result = Result(
            run.weights.fit.method, prior, self.notices + notices, self._engine, calls, summary, run, inputs, pipeline
        )
        if output:
            result.write(output)
        if save:
            result.save(save)
        if db:
            result.notices.extend(self.workbench.keep(Path(db), self.checksums(but=db), {}))
        return result

    @public
    @progress("Evaluating")
    def evaluate(
        self,
        folds: int = 5,
        *,
        seed: int = 0,
        groups: Any = None,
        split: str | None = None,
        test: Any = None,
        ablate: bool = False,
        method: str | None = None,
        db: File | None = None,
    ) -> Evaluation:
        """Judges the model on labels that it has not seen: by cross-validation, or by a second gold standard.

        Args:
            folds: How many parts the gold standard is split into.
            seed: Chooses the folds, and the resamples behind the intervals.
            groups: Ids and groups, such as gene families, that stay in one fold. A path, a data frame or keys.
            split: For pairs, "complexes" holds out whole complexes and "random" does not. The default is the model's.
            test: A second gold standard. The run is judged on the entries that only it labels, and needs no folds.
            ablate: Whether to refit without each source in turn.
            method: The method to judge. The default is the latest run's, or else the model's.
            db: A DuckDB file in which to keep the run, with the evaluation's tables.

        Returns:
            The tables, such as `study.evaluate().summary`, and a `verdict` in words.
        """
        from pysuba.inference.evaluation import TABLES, cross_validate, judge, tabulate

        if folds < 2 or seed < 0:
            raise PysubaError("cross-validation needs at least 2 folds, and a seed from 0 up.")
        if split not in (None, *get_args(model_file.Split)):
            raise PysubaError(f'there is no split "{split}". Choose complexes or random.')
        if test is not None and (groups is not None or split):
            raise PysubaError("a test needs no folds, so it takes no groups and no split. Leave those out.")
        pipeline = self._pipeline
        if db:
            kept.check(Path(db), self.inputs, self._opened.model.data)
            pipeline.model = pipeline.kept.evidence.model if pipeline.kept else pipeline.model
            self.run(method)
        if test is None:
            evidence, chosen = self._to_cross_validate(method, groups, split)
            held = cross_validate(self.db, evidence, chosen, folds=folds, seed=seed, ablate=ablate)
        else:
            run = self.latest(method)
            evidence, chosen = run.evidence, run.weights.fit.method
            held = judge(self.db, evidence, run.weights, model_file.input_of(test, "test"), ablate=ablate)
        tables, verdict = tabulate(
            self.db, evidence, held, chosen, prefix=pipeline.fresh("evaluation") + "_", seed=seed
        )
        names = {name: name if name == "folds" else f"evaluation_{name}" for name in tables}
        for name, table in tables.items():
            self.db.create(names[name], f"select * from {table}", view=True)
        if db:
            comments = {names[name]: TABLES[name] for name in tables}
            verdict += self.workbench.keep(Path(db), self.checksums(but=db), comments)
        relations = {name: self.db.relation(f"select * from {table}") for name, table in tables.items()}
        return Evaluation(verdict, relations, tables, held.split)

    def _to_cross_validate(self, method: str | None, groups: Any, split: str | None) -> tuple[Evidence, Method]:
        """The evidence with the folds that are asked for, and the method to judge."""
        pipeline = self._pipeline
        if not pipeline.evidence.model.gold:
            raise PysubaError(
                "the model has no [gold], so there are no labels to evaluate it against. Add one, or give --test."
            )
        latest = pipeline.latest.weights.fit.method if pipeline.latest else None
        chosen = choose_method(pipeline.evidence.model, method or latest)
        pipeline.evidence_for(chosen)
        evidence = pipeline.with_derived()
        if split:
            evidence = replace(evidence, model=structs.replace(evidence.model, split=split))
        if groups is not None:
            evidence = with_groups(self.db, evidence, model_file.input_of(groups, "groups"))
        return evidence, chosen

    @public
    def explain(self, id: str | int, other: str | int | None = None, *, method: str | None = None) -> Explanation:
        """Shows what each source added to one probability, as in `print(study.explain("AT1G01010"))`.

        Args:
            id: A protein, by its id or an alias.
            other: The second protein of a pair.
            method: The method to explain. If it is not that of the latest run, there is a new run.

        Returns:
            The steps from the prior to the posterior, and a `verdict` on how safe the call is.
        """
        db, run, ids = self.db, self.latest(method), [str(one) for one in (id, other) if one is not None]
        name, draws = self._pipeline.fresh("explanation"), self._pipeline.draws(run)
        return Explanation(**vars(explain(db, name, run.evidence, run.weights.fit, draws, ids)))

    @public
    def query(self, name: str | Path | None = None, /, **parameters: Any) -> DuckDBPyRelation:
        """Runs a templated query, as in `study.query("proteome", category="plastid")`.

        Args:
            name: A query of the catalogue, or a template file of your own. Without one, the catalogue is listed.
            parameters: The query's parameters.

        Returns:
            Its rows, which a later run does not change.
        """
        return self.db.relation(self.workbench.stored_answer(self.workbench.prepare_query(name, parameters)))

    @public
    def query_sql(self, name: str | Path, /, **parameters: Any) -> str:
        """Gives a query's SQL, which any DuckDB client can run on a database that keeps this run.

        Args:
            name: A query of the catalogue, or a template file of your own.
            parameters: The query's parameters.
        """
        return self.workbench.shown(name, parameters)

    @public
    def sql(self, text: str, dialect: str = "duckdb", *, params: Any = None, **frames: Any) -> DuckDBPyRelation | None:
        """Runs SQL, such as `study.sql("from calls where id = ?", params=["AT1G01010"])`.

        Args:
            text: One statement or several.
            dialect: "duckdb" or "mysql".
            params: Values to bind: a list for each `?`, or a dictionary for each `$name`.
            frames: Data frames, each of which is a table of that name.

        Returns:
            The last statement's rows, if it has any.
        """
        if is_frame(params):
            frames["params"], params = params, None
        with self.workbench.given(frames):
            select = self.workbench.prepare(text, dialect, params)
            return None if select is None else self.db.relation(self.workbench.stored_answer(select))

    @public
    def report(self, path: File, *, method: str | None = None, folds: int = 5) -> None:
        """Writes the report, as one HTML file that opens offline.

        Args:
            path: Where to write it, ending in .html.
            method: The method to report on. The default is that of the latest run.
            folds: How many folds its cross-validation has.
        """
        from pysuba.report import write_report

        check_destination(Path(path), self.inputs)
        write_report(self, Path(path), method, folds)

    @cached_property
    def charts(self) -> "Charts":
        """The report's charts, each as a matplotlib figure."""
        from pysuba.report.charts import Charts

        return Charts(self)

    @public
    def latest(self, method: str | None = None) -> Run:
        """The run that explanations, queries and the report are about: the last or the kept one, or else a new one.

        Args:
            method: The method that it must have been made by.
        """
        return self._pipeline.current(method)

    @cached_property
    def workbench(self) -> "Workbench":
        from pysuba.explore.bench import Workbench

        return Workbench(self.db, self._pipeline, self.notices, has_model=self._opened.has_model)

    @cached_property
    def _pipeline(self) -> Pipeline:
        """Loads the data when it is first needed, which is after outputs have been checked."""
        model = self._opened.model
        if model.data:
            self.notices += load_data(self.db, model.data, write=self._write, may_read=self._opened.names_data)
        run = None if self._opened.has_model else kept.resume(self.db, model.data)
        has_layout = run and layout.sources_of(self.db.tables())
        return Pipeline(self._engine, run.evidence.model if run and not has_layout else model, run)


open = Study
