"""The flight recorder: the last minutes of a live run, packed into a report, and judged again."""
