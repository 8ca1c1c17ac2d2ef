"""The `referee` command with no flight recorder at work, as a baseline."""

import sys

from referee.cli import main
from referee.flight.recorder import FlightRecorder

if __name__ == "__main__":
    FlightRecorder.show = lambda *_: None  # type: ignore[method-assign]
    sys.exit(main())
