# What the runs as Windows and as a Pi have in common. They need .ci/run's Debian packages, its .venv, and micromamba.
# shellcheck shell=bash
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
PATH="$root/.venv/bin:$PATH"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH PYTHONDONTWRITEBYTECODE REFEREE_SKIP_NOTHING
export REFEREE_PATIENCE_S=300
export CONDA_PKGS_DIRS=$scratch/conda # the two may run side by side, and would unpack the same packages into one cache

# Copies the project into a folder, as a download would have it.
download_to() {
    mkdir -p "$1"
    git -C "$root" ls-files -z --cached --others --exclude-standard | tar -C "$root" --null -T - -c | tar -C "$1" -x
}

# Fetches Python 3.11 for one of conda-forge's platforms into $scratch/python. Wine 8 can't run a later one.
fetch_python() {
    micromamba create --quiet --yes --prefix "$scratch/python" --platform "$1" --channel conda-forge python=3.11 >/dev/null
}

# Puts packages for another platform into a folder: `add_packages PLATFORM FOLDER PACKAGE...`.
add_packages() {
    uv pip install --quiet --no-config --python "$root/.venv/bin/python" --python-version 3.11 --only-binary :all: \
        --python-platform "$1" --target "$2" "${@:3}"
}

for_tests=(av hypothesis pillow-heif playwright pytest pytest-xdist)
[ $# = 0 ] || for_tests+=(schemathesis) # the short lists do without it
