"""The demo runs, the manual's examples run in its folder, and the manual misses nothing."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from pysuba.cli import commands
from pysuba.explore.catalogue import catalogue
from pysuba.explore.published import TABLES
from pysuba.inference.evaluation import TABLES as EVALUATION_TABLES
from pysuba.model.file import Model, parse
from pysuba.model.kinds import KINDS
from pysuba.model.roles import ROLES
from pysuba.model.tasks import TASKS
from tests.support import ROOT, cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    return folder / "pysuba-demo", cli("demo", cwd=folder).stdout


def test_the_demo_ends_with_calls_and_what_to_try(demo):
    folder, printed = demo
    assert re.search(r"SYN1G00010 +\w+.*Try next", printed, re.DOTALL)
    assert all((folder / task / "report.html").stat().st_size for task in ("location", "interaction"))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if {"console", "python"} & dict(blocks(page)).keys()], ids=lambda page: page.name
)
def test_examples_run(demo, tmp_path, page):
    shutil.copytree(demo[0], tmp_path, dirs_exist_ok=True)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, text in blocks(page):
        if language == "sql":
            (tmp_path / "mine.sql").write_text(text)
        lines = [["sh", "-c", line[2:]] for line in text.splitlines() if line.startswith("$ ")]
        for command in {"console": lines, "python": [[sys.executable, "-c", text]]}.get(language, []):
            done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, (command[-1], done.stderr)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_model_examples_are_valid_and_links_lead_somewhere(page, tmp_path):
    for language, text in blocks(page):
        if language == "sql" and "family:" in text:
            (tmp_path / "domains.sql").write_text(text)
        if language == "toml" and "[" in text and not text.startswith("columns"):
            assert parse({"task": "location"} | tomllib.loads(text), tmp_path)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]


def test_everything_is_documented():
    options = [
        name
        for command in commands.commands.values()
        for option in command.params
        for name in option.opts
        if name[0] == "-"
    ]
    keys = [
        *Model.__struct_encode_fields__,
        *KINDS,
        *ROLES,
        *(key for kind in KINDS.values() for key in kind.__struct_fields__),
    ]
    names = {
        "commands.md": [*(f"pysuba {name}" for name in commands.commands), *options, *EVALUATION_TABLES],
        "model.md inputs.md": keys,
        "sql.md": [*TABLES, *(query.name for task in ("location", "interaction") for query in catalogue(TASKS[task]))],
    }
    for pages, expected in names.items():
        text = "".join((ROOT / "docs" / page).read_text() for page in pages.split())
        assert [name for name in expected if not re.search(f"`{name}[` ]", text)] == []
