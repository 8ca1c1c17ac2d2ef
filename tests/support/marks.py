"""Marks for the tests that can't run everywhere. Each says why."""

import os
import sys

import pytest

from referee.analysis.solver import solver_is_installed

ON_WINDOWS = sys.platform == "win32"
UNDER_QEMU = os.environ.get("REFEREE_EMULATOR") == "qemu"  # .ci/systems/pi says so


def not_on_windows(why):
    return pytest.mark.skipif(ON_WINDOWS, reason=why)


def only_on_linux(why):
    return pytest.mark.skipif(sys.platform != "linux", reason=why)


def not_under_qemu(why):
    return pytest.mark.skipif(UNDER_QEMU, reason=why)


needs_solver = pytest.mark.skipif(not solver_is_installed(), reason="bitbully has no wheel for this computer")
needs_terminals = not_on_windows("Windows has no pseudo-terminals")
needs_signals = not_on_windows("Windows sends no such signals")
needs_shell = not_on_windows("it runs a shell script")
needs_second_address = only_on_linux("it comes from the network by way of 127.0.0.2")
