#!/bin/sh
# Double-click this to start the referee. It finds a Python or fetches one, sets up, and opens the dashboard.
cd "$(dirname "$0")" || exit 1

fail() {
    printf '\n%s\nPress Return to close this window.\n' "$1" >&2
    read -r _
    exit 1
}

find_python() {
    for name in .python/cpython-*/bin/python3 python3 python3.14 python3.13 python3.12 python3.11; do
        python=$(command -v "$name") || continue
        # Apple's own is too old, and even to ask it would offer to install the developer tools.
        [ "$python" != /usr/bin/python3 ] && "$python" scripts/start.py --check-python 2>/dev/null && return
    done
    return 1
}

[ -f scripts/start.py ] || fail "This file must stay in the referee's folder. Put it back, and make an alias of it."
if ! find_python; then
    echo "This computer has no Python that suits, so one is being fetched into this folder." >&2
    curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$PWD/.python/uv" sh >&2
    [ -x .python/uv/uv ] && .python/uv/uv python install 3.13 --install-dir .python --no-bin
    find_python || fail "No Python could be fetched. Check the internet connection, and double-click this file again.
Or install Python 3.13 from python.org first."
fi
"$python" scripts/start.py "$@" ||
    fail "The referee has stopped, for the reason above. Put that right, and double-click this file again."
