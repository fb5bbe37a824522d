"""The commands. Those whose process matters run in one of their own."""

import gc
import gzip
import io
import json
import os
import runpy
import shutil
import signal
import subprocess
import sys

import pandas as pd
import pexpect
import pytest

from pysuba.cli import main
from tests.support import PYSUBA, ROOT, cli
from tests.worlds import DEMO, SIX

DUMP = DEMO / "location/subacon.sql.gz"


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs the program in this process, less its changes to the interpreter. Gives stdout, or the error's message."""
    monkeypatch.setattr(gc, "set_threshold", lambda *_: None)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def printed(*arguments, cwd=ROOT, fails=False):
        monkeypatch.chdir(cwd)
        monkeypatch.setattr(sys, "argv", ["pysuba", *map(str, arguments)])
        if not fails:
            main()
            return capsys.readouterr().out
        with pytest.raises(SystemExit, match=r"^Error: ") as stopped:
            main()
        return str(stopped.value)

    return printed


def test_data_goes_to_stdout_and_the_summary_to_stderr():
    done = cli("run", DUMP, "--format", "tsv")
    assert list(pd.read_csv(io.StringIO(done.stdout), sep="\t").columns) == ["id", "call", "probability", *SIX]
    assert "partner has no gold location" in done.stderr
    assert "Prior (the gold standard's)" in done.stderr
    assert "\x1b" not in done.stderr


def test_evaluate_and_explain_print_tables(command):
    summary = json.loads(command("evaluate", DUMP, "--folds", "3", "--format", "json"))
    assert [row["model"] for row in summary[:3]] == ["calibrated", "naive", "vote"]
    assert json.loads(command("explain", DUMP, "SYN1G00010", "--format", "json"))[0]["source"] == "prior"
    assert "Did you mean SYN1G00010" in command("explain", DUMP, "SYN1G0001", fails=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "missing.toml"], "does not exist"),
        (["run", "edges.txt"], "pysuba init"),
        (["run", "model.toml", "-o", "edges.txt"], "would overwrite the input"),
        (["run", "model.toml", "--save", "model.toml"], "would overwrite the input"),
        (["run", "model.toml", "--db", "samples.tsv"], "not a DuckDB file"),
        (["run", "model.toml", "-o", "out.doc"], ".parquet"),
        (["run", "model.toml", "-o", "nowhere/out.tsv"], "no folder"),
        (["run", "model.toml", "--memory-limit", "plenty"], "the memory limit is plenty"),
        (["run", "model.toml", "--threads", "99999999999"], "from 1 to 4,096"),
        (["run", "model.toml", "--threshold", "80"], "between 0 and 1"),
        (["run", "notebook.toml", "--method", "calibrated"], "Add a [gold]"),
        (["evaluate", "notebook.toml"], "no labels"),
        (["explain", "model.toml", "SYNP0000"], "both proteins"),
        (["explain", "model.toml", "SYNP0000", "SYNP0000"], "not in the universe"),
        (["load", "edges.txt", "samples.tsv"], "database comes first"),
        (["sql", "model.toml", "selct 1"], "selct"),
        (["sql", "model.toml", "-f", "missing.sql"], "missing.sql"),
        (["query", "model.toml", "counts", "--param", "source"], "key=value"),
        (["embed", "edges.txt", "-o", "out.parquet"], "not FASTA"),
        (["demo", "."], "holds other files"),
    ],
)
def test_a_mistake_is_one_message_and_changes_nothing(command, tmp_path, arguments, message):
    shutil.copytree(DEMO / "interaction", tmp_path, dirs_exist_ok=True)
    (tmp_path / "location").mkdir()
    (tmp_path / "location/calls.tsv").write_text("mine")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert message in command(*arguments, cwd=tmp_path, fails=True)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_a_closed_pipe_ends_an_endless_result_quietly():
    command = [*PYSUBA, "sql", DUMP, "from range(100000000000)", "--format", "tsv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"range\n"
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"duckdb", "numpy", "rich"}),
        (["run", DEMO / "interaction/model.toml"], {"pandas", "pyspark", "sqlglot", "matplotlib"}),
    ],
)
def test_a_command_imports_only_what_it_needs(arguments, unwanted):
    done = cli(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & unwanted


def test_temporary_files_of_a_killed_run_are_cleared_by_the_next(tmp_path):
    kill = "import os, pysuba; study = pysuba.open({'task': 'location'}); os.kill(os.getpid(), 9)"
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", kill], env=environment)
    assert list(tmp_path.glob(".pysuba*"))
    cli("sql", DUMP, "select 1", env=environment)
    assert not list(tmp_path.glob(".pysuba*"))


def test_a_write_that_runs_out_of_room_leaves_the_earlier_result(tmp_path):
    import resource

    output = tmp_path / "calls.tsv"
    output.write_text("earlier")
    done = cli(
        "run",
        DUMP,
        "-o",
        output,
        fails=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    assert done.stderr.endswith("calls.tsv: File too large. It is left as it was.\n")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("calls.tsv", "earlier")]


def terminal(tmp_path, *arguments):
    environment = os.environ | {"TERM": "xterm", "XDG_CONFIG_HOME": str(tmp_path), "PROMPT_TOOLKIT_NO_CPR": "1"}
    impatient = "from pysuba import cli; from pysuba.support import progress; progress.QUIET_SECONDS = 0.3; cli.main()"
    return pexpect.spawn(
        sys.executable,
        ["-c", impatient, *map(str, arguments)],
        env=environment,
        encoding="utf-8",
        timeout=60,
        dimensions=(40, 160),
    )


def test_a_query_plan_keeps_its_lines(command):
    lines = command("sql", DUMP, "explain select locus from gold_std order by locus").splitlines()
    assert len(lines) > 4
    assert max(map(len, lines)) < 80


def test_the_shell_in_a_terminal(tmp_path):
    def enter(keys, answer):
        shell.expect("pysuba>")
        shell.send(keys)
        shell.expect(answer)

    shell = terminal(tmp_path, "sql", DUMP)
    enter("select suba_loc\t", "ation")
    shell.send(" from gold_std\rwhere suba_location = 1024 + 64 limit 1;\r")
    shell.expect("mitochondrion,plastid")
    enter(".query frequen\t", "cies")
    shell.send(" source=gfp;\r")
    shell.expect("cytosol")
    enter("select nothing;\r", "Error")
    enter("select 6 * 7 * 1001;\r", "42042")
    shell.expect("pysuba>")
    shell.sendeof()
    shell.expect(pexpect.EOF)
    assert shell.wait() == 0
    shell = terminal(tmp_path, "sql", DUMP)
    enter("\x1b[A", "1001")
    shell.close()


def test_ctrl_c_stops_one_long_task(tmp_path):
    endless = "select count(*) from range(100000) a, range(1000000000) b where a.range * b.range % 7 > b.range % 5;"
    command = terminal(tmp_path, "sql", DUMP, endless)
    command.expect("Running")
    command.sendintr()
    command.expect(pexpect.EOF)
    assert (command.wait(), "Traceback" in command.before) == (130, False)
    shell = terminal(tmp_path, "sql", DUMP)
    shell.expect("pysuba>")
    shell.send(endless + "\r")
    shell.expect("Running")
    shell.sendintr()
    shell.expect("pysuba>")
    shell.send("select 6 * 7 * 1001;\r")
    shell.expect("42042")


def test_the_catalogue_fits_a_log(command, monkeypatch):
    monkeypatch.delenv("COLUMNS", raising=False)
    assert 100 < max(map(len, command("query", DUMP).splitlines())) <= 120


def test_printed_data_is_utf8_in_any_locale():
    done = subprocess.run([*PYSUBA, "query", DUMP], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "YᵀX" in done.stdout.decode()


def test_slow_work_shows_a_bar_on_a_terminal_alone(tmp_path):
    slow = "import sys, time; from pysuba.support import progress as p; p.QUIET_SECONDS = 0.01\n"
    slow += "with p.progress('All'), p.progress('Working', 2) as done: done(1); time.sleep(float(sys.argv[1]))"
    assert subprocess.run([sys.executable, "-c", slow, "0.5"], capture_output=True).stderr == b""
    with pexpect.spawn(sys.executable, ["-c", slow, "30"], env=os.environ | {"TERM": "xterm"}, encoding="utf-8") as bar:
        bar.expect("Working.*50%")


def test_the_fixtures_are_what_their_generator_writes(tmp_path):
    for name in runpy.run_path(str(ROOT / "fixtures/generate.py"))["generate"](tmp_path):
        unpack = gzip.decompress if name.endswith(".gz") else bytes
        assert unpack((tmp_path / name).read_bytes()) == unpack((DEMO / name).read_bytes())
