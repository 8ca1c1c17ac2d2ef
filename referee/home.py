"""The folder for records, calibration and settings."""

import os
from pathlib import Path


def home() -> Path:
    if named := os.environ.get("REFEREE_HOME"):
        return Path(named).expanduser()
    from platformdirs import user_data_path  # noqa: PLC0415 (start-up is much of a short film)

    return user_data_path("giant-four-referee", appauthor=False)
