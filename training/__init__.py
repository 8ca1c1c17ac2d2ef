"""Makes the nets in `vision/models`. docs/programmers/training.md says how."""
