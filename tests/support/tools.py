"""Tests that need more than Python are skipped without it, except in CI."""

import os

import pytest


def require(found, what):
    if not found:
        (pytest.fail if os.environ.get("REFEREE_SKIP_NOTHING") else pytest.skip)(f"needs {what}; .ci/run installs it")
    return found
