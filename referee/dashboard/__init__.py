"""The dashboard: a web server in a thread of its own, and the pages in `static/`, which need no build step."""
