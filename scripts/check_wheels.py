"""Check that a 64-bit Raspberry Pi needs no compiler: `python scripts/check_wheels.py`. Needs a package index."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

# Raspberry Pi OS on Debian 12 has Python 3.11 and glibc 2.36; on Debian 13, Python 3.13.
PYTHONS = ("3.11", "3.13")
PLATFORMS = ["manylinux2014_aarch64", *(f"manylinux_2_{minor}_aarch64" for minor in range(17, 37))]


def has_wheels(python: str) -> bool:
    needs = tomllib.loads(Path(__file__).parents[1].joinpath("pyproject.toml").read_text())["project"]["dependencies"]
    target = [f"--python-version={python}", *(f"--platform={platform}" for platform in PLATFORMS)]
    with tempfile.TemporaryDirectory() as folder:
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", "--dest", folder]
        failed = subprocess.call([*download, *target, *needs])
        print(f"Python {python}: {'a wheel is missing' if failed else f'{len(list(Path(folder).iterdir()))} wheels'}")
    return not failed


if __name__ == "__main__":
    sys.exit(not all(map(has_wheels, PYTHONS)))
