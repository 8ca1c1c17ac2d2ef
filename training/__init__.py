"""Makes the nets in `vision/models`. README.md here says how."""
