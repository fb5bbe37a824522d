"""What a released version stored still opens, and gives the answers that it gave then."""

import json
import lzma

import pytest

from tests.released import RELEASED, WORLDS, answers

# These are fitted anew from the stored evidence, by the method of today, which has more steps and ranks scores.
FITTED_ANEW = ("evaluation", "calibrated", "calibrated calls")
REFITTED = {"location": 0.01, "interaction": 0.15, "naive-interaction": 0.15}  # how far a probability may move


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize("release", sorted(folder.name for folder in RELEASED.iterdir() if folder.is_dir()))
def test_kept_runs_and_saved_weights_open_whole(release, world, tmp_path):
    for file in (RELEASED / release).glob(f"{world}.*"):
        (tmp_path / file.stem.removeprefix(f"{world}.")).write_bytes(lzma.decompress(file.read_bytes()))
    now = answers(world, tmp_path)
    then = json.loads((tmp_path / "answers.json").read_text())
    now["calibrated"], then["calibrated"] = ([steps[-1][4:5]] for steps in (now["calibrated"], then["calibrated"]))
    for name, rows in then.items():
        tolerance = REFITTED[world] if name in FITTED_ANEW else 1e-7
        assert [list(row) for row in now[name]] == [pytest.approx(row, abs=tolerance) for row in rows], name
