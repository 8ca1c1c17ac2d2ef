"""Fitting the judge's numbers to the nets."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from benchmarks import corpus, garden_games
from referee.judge import fitted
from tests.support.films import played
from training import fit
from vision.nets import sigmoid


def test_a_net_that_is_twice_too_sure_is_trusted_by_half():
    rng = np.random.default_rng(0)
    log_odds = rng.uniform(-12, 12, 50_000)
    assert fit.fitted_trust(log_odds, rng.random(len(log_odds)) < sigmoid(log_odds / 2)) == pytest.approx(0.5)


def test_the_shipped_numbers_are_as_the_fit_writes_them():
    assert fit.as_source(fitted.TRUST, fitted.RISKY, fitted.POOR) == Path(fitted.__file__).read_text()


def test_the_command_goes_from_a_film_to_a_file_of_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "CORPUS", tmp_path)
    monkeypatch.setattr(corpus, "pool", ThreadPoolExecutor)
    monkeypatch.setattr(garden_games, "random_film", lambda _: played("445", frames_per_s=5))
    monkeypatch.setattr(fit, "rehearsal_film", lambda film: film)
    fit.main(["--games", "1", "--output", str(tmp_path / "fitted.py")])
    exec((tmp_path / "fitted.py").read_text(), numbers := {})
    assert 0 < numbers["POOR"] == numbers["RISKY"] < fitted.POOR
