"""What the tests share is in `tests/support`, so that any test file or benchmark can change without breaking a test."""

import re

from tests.support.paths import ROOT


def files_that_import(module):
    statement = re.compile(rf"^\s*(from|import) {module}", re.MULTILINE)
    paths = [path for path in ROOT.glob("tests/**/*.py") if statement.search(path.read_text(encoding="utf-8"))]
    return [path.relative_to(ROOT).as_posix() for path in paths]


def test_no_file_imports_from_a_test_file():
    assert files_that_import(r"tests\b.*\btest_") == []


def test_only_the_test_of_the_fit_imports_the_benchmarks_whose_games_it_replaces():
    assert files_that_import("benchmarks") == ["tests/training/test_fit.py"]
