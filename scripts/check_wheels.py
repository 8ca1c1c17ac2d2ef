"""Check that the computers people have need no compiler: `python scripts/check_wheels.py`. Needs a package index."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PYTHONS = ("3.11", "3.14")
# The oldest system of each kind that has a wheel of OpenCV. Raspberry Pi OS on Debian 12 has glibc 2.36.
COMPUTERS = {
    "Raspberry Pi": ["manylinux2014_aarch64", *(f"manylinux_2_{minor}_aarch64" for minor in range(17, 37))],
    "macOS 13 on Arm": ["macosx_13_0_arm64"],
    "macOS 14 on Intel": ["macosx_14_0_x86_64"],
    "Windows": ["win_amd64"],
}


def has_wheels(computer: str, python: str) -> bool:
    needs = tomllib.loads(Path(__file__).parents[1].joinpath("pyproject.toml").read_text())["project"]["dependencies"]
    target = [f"--python-version={python}", *(f"--platform={platform}" for platform in COMPUTERS[computer])]
    with tempfile.TemporaryDirectory() as folder:
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", "--dest", folder]
        failed = subprocess.call([*download, *target, *needs])
        wheels = "a wheel is missing" if failed else f"{len(list(Path(folder).iterdir()))} wheels"
    print(f"{computer}, Python {python}: {wheels}", flush=True)
    return not failed


if __name__ == "__main__":
    sys.exit(False in [has_wheels(computer, python) for computer in COMPUTERS for python in PYTHONS])
