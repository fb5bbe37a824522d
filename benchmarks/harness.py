"""Chooses cases, keeps their inputs, and times commands as whole processes."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

REPOSITORY = Path(__file__).resolve().parent.parent
INPUTS_VERSION = 1  # raise it when a generator changes, so that kept inputs are made anew
Command = list[str | Path | int]
Result = TypeVar("Result")


class Fault(Exception):
    """A command failed, or gave a wrong answer."""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak: float  # bytes
    folder: Path  # holds what the command wrote, with its standard output as "stdout"


@dataclass
class Bench:
    folder: Path
    outputs: Path
    repeats: int
    quick: bool
    only: tuple[str, ...]
    offered: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def wants(self, name: str) -> bool:
        return not self.only or any(part in name for part in self.only)

    def each(self, cases: dict[str, Callable[[], Iterable[Result]]]) -> Iterator[Result]:
        """The results of the wanted cases. A fault is recorded, and does not stop the others."""
        self.offered += cases
        for name in filter(self.wants, cases):
            print(name, file=sys.stderr, flush=True)
            try:
                for result in cases[name]():
                    if isinstance(result, dict):  # a row, whose table may be long in coming
                        print("  " + " | ".join(map(str, result.values())), file=sys.stderr, flush=True)
                    yield result
            except Fault as fault:
                print(f"  failed: {fault}", file=sys.stderr, flush=True)
                self.faults.append(f"{name}: {fault}")

    def size(self, full: int) -> int:
        return full // 20 if self.quick else full

    def input(self, write: Callable[..., None], *settings: int | Path) -> Path:
        """The folder that `write(folder, *settings)` fills, made once."""
        words = [Path(str(setting)).name for setting in settings]
        folder = self.folder / f"v{INPUTS_VERSION}" / "-".join([write.__name__, *words])
        if not folder.exists():
            print(f"  generating {folder.name}", file=sys.stderr, flush=True)
            draft = _emptied(folder.with_name(f"{folder.name}.draft"))
            write(draft, *settings)
            draft.rename(folder)
        return folder

    def race(self, *commands: Command, before_round: Callable[[], object] = lambda: None) -> list[Run]:
        """Each command's best time and highest peak. They take turns, so that a busy spell slows them alike."""
        rounds = []
        for _ in range(self.repeats):
            before_round()
            rounds.append([run(command, self.outputs / str(lane)) for lane, command in enumerate(commands)])
        return [
            Run(min(each.seconds for each in runs), max(each.peak for each in runs), runs[-1].folder)
            for runs in zip(*rounds, strict=True)
        ]


def run(command: Command, folder: Path) -> Run:
    """Runs a command once, in an empty folder."""
    record = _emptied(folder) / "stopwatch"
    with (folder / "stdout").open("wb") as stdout:
        done = subprocess.run(
            [sys.executable, "-IS", Path(__file__).with_name("stopwatch.py"), record, *map(str, command)],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(REPOSITORY)},
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
        )
    if done.returncode:
        raise Fault(f"{' '.join(map(str, command))} exited with {done.returncode}: {done.stderr.strip()[-600:]}")
    seconds, peak = map(float, record.read_text().split())
    return Run(seconds, peak, folder)


def pysuba(*arguments: str | Path | int) -> Command:
    return [sys.executable, "-m", "pysuba", *arguments]


def peer(module: str, *arguments: str | Path | int) -> Command:
    """It gets one BLAS thread, as pysuba's command takes, since more only slow matrices this small."""
    return ["env", "OPENBLAS_NUM_THREADS=1", sys.executable, "-m", f"benchmarks.peers.{module}", *arguments]


def python(code: str) -> Command:
    return [sys.executable, "-c", code]


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder
