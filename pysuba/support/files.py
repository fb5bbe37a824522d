"""Where bundled files are, and how to write a file whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pysuba.errors import PysubaError

MAX_EXPANSION = 500  # of a compressed input. Real ones expand 3 to 50 times, and gzip cannot exceed 1,032
FREE_EXPANSION = 64 << 20  # below this many bytes, a file may expand as much as it likes
_SCRATCH = ".pysuba-scratch-"


def bundled(name: str) -> Path:
    """A folder that sits inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


def check_destination(path: Path, inputs: Iterable[Path]) -> None:
    """Refuses, before any work is done, a file that could not or should not be written."""
    if not path.resolve().parent.is_dir():
        raise PysubaError(f"cannot write {path}: there is no folder {path.resolve().parent}. Create it first.")
    for source in inputs:
        if path.exists() and source.exists() and path.samefile(source):
            raise PysubaError(f"writing {path} would overwrite the input {source}. Choose another name.")


def checksums(paths: Iterable[Path]) -> dict[str, str]:
    """Each file's SHA-256."""
    import hashlib

    digests = {}
    for path in filter(Path.is_file, paths):
        with path.open("rb") as file:
            digests[str(path)] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests


@contextmanager
def scratch(parent: Path | None = None) -> Iterator[Path]:
    """A private folder in `parent` or the temporary folder. Any that killed processes left there are cleared."""
    parent = parent or Path(tempfile.gettempdir())
    for folder in parent.glob(f"{_SCRATCH}*-*"):
        owner = folder.name.removeprefix(_SCRATCH).partition("-")[0]
        if owner.isdigit() and int(owner) != os.getpid():
            import psutil

            if not psutil.pid_exists(int(owner)):
                shutil.rmtree(folder, ignore_errors=True)
    folder = parent / f"{_SCRATCH}{os.getpid()}-{os.urandom(6).hex()}"
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write to, which takes the place of `path` only if the block succeeds."""
    final = path.resolve()
    if final.exists() and not final.is_file():
        raise PysubaError(f"cannot write {path}: it is not an ordinary file. Give the name of a file.")
    try:
        with scratch(final.parent) as folder:
            draft = folder / final.name
            yield draft
            if final.exists():
                shutil.copymode(final, draft)
            draft.replace(final)
    except OSError as error:
        raise PysubaError(f"cannot write {path}: {error.strerror or error}. It is left as it was.") from error
