"""Helpers shared by the tests."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "data"
PYSUBA = [sys.executable, "-m", "pysuba"]


def require(available, what):
    """Skips for a user who lacks something. CI must have it all."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def cli(*arguments, fails=False, **options):
    """Runs the command in its own process, as a user would."""
    done = subprocess.run([*PYSUBA, *map(str, arguments)], capture_output=True, text=True, **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert (done.returncode != 0) == fails, done.stderr
    return done
