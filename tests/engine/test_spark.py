"""Spark gives DuckDB's results, on a standalone master with two worker processes on loopback."""

import gzip
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

import pysuba
from pysuba import PysubaError
from tests.complexes import chained, model_of
from tests.evidence.test_own_kinds import DOMAINS
from tests.io.readers.test_databases import ATLAS
from tests.io.readers.test_predictors import SCORED
from tests.support import cli, require
from tests.worlds import DEMO, cell, edges, network, only, proteome, run, source, table

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning:pyspark")
SETTINGS = {
    "spark.driver.host": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.log.level": "FATAL",
    "spark.sql.shuffle.partitions": "2",
    # On a few rows, compiling and replanning take far longer than the work.
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "spark.sql.files.maxPartitionBytes": "20000",  # so that even small files are split
    "spark.scheduler.minRegisteredResourcesRatio": "1",
    "spark.cores.max": "2",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    require(find_spec("pyspark") and shutil.which("java"), 'Java and Spark (pip install ".[spark]")')
    folder, port = tmp_path_factory.mktemp("spark"), free_port()
    settings = SETTINGS | {"spark.sql.warehouse.dir": folder / "warehouse", "spark.master.rest.enabled": "false"}
    (folder / "spark-defaults.conf").write_text("".join(f"{key} {value}\n" for key, value in settings.items()))
    home = Path(find_spec("pyspark").origin).parent
    with ExitStack() as cleanup, pytest.MonkeyPatch.context() as patch:
        for name, value in {
            "SPARK_HOME": home,
            "SPARK_CONF_DIR": folder,
            "SPARK_LOCAL_IP": "127.0.0.1",
            "PYSPARK_PYTHON": sys.executable,
        }.items():
            patch.setenv(name, str(value))

        def start(name, ready, program, *arguments):
            log = folder / f"{name}.log"
            command = [
                home / "bin/spark-class",
                f"org.apache.spark.deploy.{program}",
                "--host",
                "127.0.0.1",
                "--webui-port",
                "0",
            ]
            process = subprocess.Popen(
                [*command, *map(str, arguments)], stdout=cleanup.enter_context(log.open("w")), stderr=subprocess.STDOUT
            )
            cleanup.callback(process.wait)
            cleanup.callback(process.terminate)
            deadline = time.monotonic() + 120
            while ready not in log.read_text():
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)

        url = f"spark://127.0.0.1:{port}"
        start("master", "ALIVE", "master.Master", "--port", port)
        for name in ("one", "two"):
            start(
                name,
                "Successfully registered",
                "worker.Worker",
                "--cores",
                1,
                "--memory",
                "2g",
                "--work-dir",
                folder / name,
                url,
            )
        yield url


def test_the_command_writes_parquet(master, tmp_path):
    shutil.copytree(DEMO / "interaction", tmp_path, dirs_exist_ok=True)
    cli("load", "files.duckdb", "irefindex.mitab.txt.gz", cwd=tmp_path)
    cli("sql", "files.duckdb", "from irefindex_mitab", "-o", "irefindex.parquet", cwd=tmp_path)
    model = tmp_path / "notebook.toml"
    model.write_text(model.read_text().replace("irefindex.mitab.txt.gz", "irefindex.parquet"))
    done = cli("run", model, "--engine", "spark", "--master", master, "-o", tmp_path / "out.parquet")
    calls = pq.read_table(tmp_path / "out.parquet").to_pandas().set_index(["a", "b"]).sort_index()
    pd.testing.assert_frame_equal(calls, run(DEMO / "interaction/notebook.toml"), rtol=0, atol=1e-8)
    assert "outside the universe" in done.stderr


@pytest.fixture(scope="module")
def spark(master):
    from pyspark.sql import SparkSession

    session = SparkSession.builder.master(master).getOrCreate()
    yield session
    assert session.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == 3  # the driver and both workers
    session.stop()


def same(spark, model, on_duckdb=None, methods=("naive", "calibrated")):
    with pysuba.open(model, spark=spark) as there, pysuba.open(on_duckdb or model) as here:
        for method in methods:
            theirs, ours = there.run(method), here.run(method)
            ids = ["a", "b"] if "a" in ours.calls.columns else ["id"]
            frames = theirs.calls.toArrow().to_pandas(), ours.calls.to_arrow_table().to_pandas()
            pd.testing.assert_frame_equal(*(frame.set_index(ids).sort_index() for frame in frames), rtol=0, atol=1e-8)
            assert theirs.summary_rows == ours.summary_rows


def test_agreement_and_intervals(spark):
    model, _ = proteome(size=150, predictors=2, labelled=50)
    with pysuba.open(model, spark=spark) as there:
        theirs = there.run("agreement", intervals=True).calls.toArrow().to_pandas().set_index("id").sort_index()
    pd.testing.assert_frame_equal(theirs, run(model, "agreement", intervals=True), rtol=0, atol=1e-8)


def test_every_location_kind(spark, tmp_path):
    model = cell(
        isoforms="merge", aliases=table("id alias", ("P1", "first")), groups=table("id group", ("P1", "x"), ("P3", "x"))
    )
    model["sources"] |= {
        "many": source(
            "predictor",
            "id location score",
            ("first", "plastid;golgi", 0.5),
            ("p3.1", "Chloroplast", 0.7),
            absent="ignore",
        ),
        "sure": source("score", "id score", ("P1", 0.9), ("P3", 0.2), ("P4", 0.4), ("P7", 1.0), where="score > 0.3"),
        "seen": source("membership", "id", ("P2",), ("P8",)),
        "wide": source("probabilities", "id mTP cTP nucleus", ("P1", 70, 10, 20), ("P3", 5, None, 0), ("P4", 1, 2, 90)),
        "long": source("probabilities", "id location score", ("P1", "plastid", 0.25), ("P4", "golgi,plastid", 0.5)),
        "lopit": source("profile", "id F1 F2", *[(f"P{n % 7 + 1}", n / 4, n % 3 or None) for n in range(10)]),
        "tissue": source(
            "grade",
            "id grade",
            ("Y1", "Leaf"),
            ("Y2", "root"),
            via=table("id orthologue", ("P1", "Y1|Y2"), ("P4", "Y2")),
        ),
        "own": source(str(tmp_path / "domains.sql"), "id domain", ("P1", "PF1"), ("P3", "PF2"), ("P7", "PF1")),
        "msms": {"kind": "publications", "file": tmp_path / "msms.tsv", "header": False, "exclude_papers": [3003]},
    }
    (tmp_path / "domains.sql").write_text(DOMAINS)
    (tmp_path / "msms.tsv").write_text("P1\tplastid\tPMID:1001; 2002|3003\nP3\tplastid\t1001.0\nP4\tgolgi\t\n")
    model["sources"]["gfp"]["exclude_papers"] = [2]
    pq.write_table(model["sources"]["atted"]["file"], tmp_path / "atted [1].parquet")
    model["sources"]["atted"]["file"] = tmp_path / "atted [1].parquet"
    same(spark, model)


def test_pairs_from_untidy_text_a_catalogue_table_and_a_sample_of_labels(spark, tmp_path, monkeypatch):
    monkeypatch.setattr("pysuba.inference.training.sample.MOST_ROWS", 1000)
    model, *_ = edges()
    scores = model["sources"]["screen"]["file"].to_pandas()
    (tmp_path / "scores.csv").write_text("My screen\n\n" + scores.to_csv(sep=";", decimal=",", index=False))
    (tmp_path / "pairs.txt.gz").write_bytes(
        gzip.compress(scores.to_csv(sep=" ", columns=["b", "a"], index=False, header=False).encode())
    )
    model["universe"] = {"file": tmp_path / "pairs.txt.gz"}
    model["sources"]["screen"]["file"] = tmp_path / "scores.csv"
    spark.createDataFrame(model["sources"]["known"]["file"]).write.saveAsTable("known")
    on_spark = {
        "gold": spark.createDataFrame(model["gold"]),
        "sources": model["sources"] | {"known": {"kind": "membership", "table": "default.known"}},
    }
    same(spark, model | on_spark, on_duckdb=model)


def test_complexes_as_gold(spark):
    same(spark, network(), methods=["naive"])


def test_topology_p_values_and_whole_complexes(spark, monkeypatch):
    edges, gold = chained(giant=30)
    monkeypatch.setattr("pysuba.evidence.derived.MOST_PATHS", 12 * len(edges))  # Some counts are then estimates.
    other = {"other": {"kind": "membership", "file": chained(seed=1)[0][["a", "b"]]}}
    model = model_of(edges.assign(score=10 ** (-20 * edges.score)), gold, sources=other)
    same(spark, model, methods=["calibrated"])


def test_ids_and_labels_are_resolved_as_on_duckdb(spark):
    members = [("x", "a(2)|sp|B|B_YEAST|Cee"), ("y", "D e"), ("z", "Z1;Z2; PIP1;2"), ("7", "Total")]
    screen = [("A;C", ">B a protein", "90%", "Db:10001|Db:20002"), ("D", "P00005-2", "0.5", "Li, 2004; Wu, 2005")]
    words = [("A", "B", "PRS"), ("A", "C", "interacting"), ("A", "D", "non-interacting")]
    model = network(
        isoforms="merge",
        aliases=table("id alias", ("C", "Cee, Sea"), ("E", "P00005|Ee")),
        gold=table("a b class", *words),
        sources={
            "known": source("membership", "complex id", *members),
            "screen": source("score", "a b score paper", *screen, ("A", "D", "0.1", "17"), exclude_papers=[20002]),
        },
    )
    same(spark, model, methods=["naive"])


def test_published_tables_read_as_they_do_on_duckdb(spark, tmp_path):
    texts = {name: SCORED[name][0] for name in ("deeploc", "targetp", "signalp 5", "mitofates")} | {"atlas": ATLAS}
    texts["hgnc"] = "hgnc_id\tsymbol\tstatus\tprev_symbol\nHGNC:1\tP1\tApproved\tENSG01\n"
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    sources = {name: {"kind": "multilabel", "file": tmp_path / name} for name in texts if name != "hgnc"}
    same(spark, cell(sources=sources, aliases={"file": tmp_path / "hgnc"}), methods=["naive"])


def test_mistakes_read_as_they_do_on_duckdb(spark, tmp_path):
    (tmp_path / "long.tsv").write_text("a\tb\tscore\n" + "A\tB\t0.5\n" * 30_000 + "A\tC\t0.5\tmore\n")
    mistakes = {
        "outside its range": only("screen", network(), range=[0, 0.5]),
        "more cells than the header": only("screen", network(), file=tmp_path / "long.tsv"),
        "pysuba load": only("known", network(), file=DEMO / "interaction/irefindex.mitab.txt.gz"),
        "To convert a dump": DEMO / "location/subacon.sql.gz",
    }
    for message, model in mistakes.items():
        with pysuba.open(model, spark=spark) as study, pytest.raises(PysubaError, match=message):
            study.run()
    assert not [entry for entry in spark.sql("show tables").collect() if entry.isTemporary]
