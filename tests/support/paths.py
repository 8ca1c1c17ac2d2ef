"""Where the tests find the project's files, and their own."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests/stored"  # what each released version has written
REPORTS = sorted(ROOT.glob("tests/reports/*.zip"))
