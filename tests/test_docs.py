"""The demo runs, the manual's examples print what it shows, and the manual misses nothing.

In a `console` block, the lines under a command are part of what it prints, in order, with any spacing. `...` stands for
any text within a line. A `pycon` block is a doctest. A `sql` block is saved as mine.sql.
"""

import doctest
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from pysuba.cli import commands
from pysuba.explore.catalogue import ABOUT_THE_RUN, catalogue
from pysuba.explore.published import TABLES
from pysuba.inference.evaluation import TABLES as EVALUATION_TABLES
from pysuba.model.file import Model, parse
from pysuba.model.kinds import KINDS
from pysuba.model.roles import ROLES
from pysuba.model.tasks import TASKS
from tests.support import ROOT, cli

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
SETTLED_BY_A_RUN = {"kind_sql", "value_names", "value_categories"}  # These keys are stored, and no user writes them.


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def transcript(text):
    """Each command of a console block, with the lines shown under it. Only a quotation may span lines."""
    parts = re.findall(r'^\$ ((?:"[^"]*"|[^"\n])*)\n((?:(?!\$ ).*\n)*)', text, re.MULTILINE)
    return [(line, shown.splitlines()) for line, shown in parts]


def first_missing(shown, printed):
    remaining = (" ".join(line.split()) for line in printed.splitlines())
    for line in filter(str.strip, shown):
        pattern = ".*".join(map(re.escape, " ".join(line.split()).split("...")))
        if not any(re.fullmatch(pattern, candidate) for candidate in remaining):
            return line
    return None


def check_command(line, shown):
    """Runs a command in this process, which spares it the start-up."""
    program, *arguments = shlex.split(line)
    assert program == "pysuba"
    arguments, redirected = (arguments[:-2], arguments[-1]) if arguments[-2:-1] == [">"] else (arguments, None)
    written = [Path(arguments[place + 1]) for place, word in enumerate(arguments) if word in ("-o", "--save")]
    for path in written:
        path.unlink(missing_ok=True)
    done = CliRunner().invoke(commands, arguments, catch_exceptions=False)
    assert done.exit_code == 0, (line, done.output)
    assert all(path.stat().st_size for path in written), line
    assert done.stdout.strip() or written or "--db" in arguments, f"{line} printed nothing"
    if redirected:
        Path(redirected).write_text(done.stdout)
    printed = done.stderr if redirected else done.output
    assert first_missing(shown, printed) is None, f"{line} printed:\n{printed}"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    return folder / "pysuba-demo", cli("demo", cwd=folder).stdout


def test_the_demo_ends_with_calls_and_what_to_try(demo):
    folder, printed = demo
    assert re.search(r"SYN1G00010 +\w+.*Try next", printed, re.DOTALL)
    assert all((example / "report.html").stat().st_size for example in folder.iterdir())


@pytest.mark.parametrize(
    ("shown", "missing"),
    [(["a  1", "c ..."], None), (["a 2"], "a 2"), (["a"], "a"), (["b 2", "a 1"], "a 1")],
)
def test_shown_lines_must_be_printed_whole_and_in_order(shown, missing):
    assert first_missing(shown, "a 1\n b    2\nc 3\n") == missing


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if {"console", "python", "pycon"} & dict(blocks(page)).keys()],
    ids=lambda page: page.name,
)
def test_examples_print_what_the_page_shows(demo, tmp_path, monkeypatch, page):
    shutil.copytree(demo[0], tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COLUMNS", raising=False)
    checked, session = 0, {}
    for language, text in blocks(page):
        if language == "sql":
            Path("mine.sql").write_text(text)
        elif language == "python":
            exec(text, {})
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, session, page.name, str(page), 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            assert not runner.run(test, clear_globs=False).failed
            checked, session = checked + sum(bool(example.want) for example in test.examples), test.globs
        elif language == "console":
            for line, shown in transcript(text):
                check_command(line, shown)
                checked += len(shown)
    assert checked, "the page shows nothing that its examples print"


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


def test_the_readme_lists_every_page():
    assert [page.name for page in MANUAL if f"(docs/{page.name})" not in (ROOT / "README.md").read_text()] == []


def test_everything_is_documented():
    parameters = [parameter for command in commands.commands.values() for parameter in command.params]
    names = {
        *(f"pysuba {name}" for name in commands.commands),
        *(name for parameter in parameters for name in parameter.opts if name[0] == "-"),
        *Model.__struct_encode_fields__,
        *KINDS,
        *ROLES,
        *(key for kind in KINDS.values() for key in kind.__struct_fields__),
        *TABLES,
        *EVALUATION_TABLES,
        *ABOUT_THE_RUN,
        *(query.name for task in TASKS.values() for query in catalogue(task)),
    }
    text = "".join(page.read_text() for page in MANUAL)
    assert sorted(name for name in names - SETTLED_BY_A_RUN if not re.search(f"`{name}[` ]", text)) == []
