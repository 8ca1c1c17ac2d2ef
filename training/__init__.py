"""Makes the nets in `vision/models`. docs/training.md says how."""
