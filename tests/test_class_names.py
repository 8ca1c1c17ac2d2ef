"""A class's name means one thing in all that is shipped."""

import re
from collections import defaultdict

from tests.support.paths import ROOT

SHIPPED = ("calibration", "hardware", "referee", "vision")


def test_no_class_name_is_defined_twice():
    files_by_name = defaultdict(list)
    for package in SHIPPED:
        for path in (ROOT / package).rglob("*.py"):
            for name in re.findall(r"^class (\w+)", path.read_text(encoding="utf-8"), re.MULTILINE):
                files_by_name[name].append(path.relative_to(ROOT).as_posix())
    assert files_by_name["Referee"] == ["referee/watching.py"]
    assert {name: files for name, files in files_by_name.items() if len(files) > 1} == {}
