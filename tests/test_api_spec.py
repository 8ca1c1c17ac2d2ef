"""Schemathesis against the referee's own OpenAPI spec. Set REFEREE_FUZZ for more examples."""

import os
import subprocess
import sys

from tests.garden_party import party

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Or else it would get little but 404s from the routes of a match.
KNOWN_IDS = '[[operations]]\ninclude-path-regex = "evidence|analysis"\nparameters = { id = 1 }'


def test_no_request_breaks_the_server_or_its_spec(tmp_path):
    with party("--players", "Ann", "Ben") as game:
        game.play("4455")
        options = ["--checks", CHECKS, "--max-examples", os.environ.get("REFEREE_FUZZ", "5"), "--seed", "1"]
        (tmp_path / "schemathesis.toml").write_text(KNOWN_IDS)
        options += ["--suppress-health-check", "too_slow"]
        # Those would open devices or ports, send frames to made-up addresses, or end the run.
        options += ["--exclude-path-regex", "/cameras|/phone/use|/switches|/lights$|/stop"]
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{game.served.url}/openapi.json", *options]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert (done.returncode, "passed" in done.stdout) == (0, True), done.stdout + done.stderr
        assert game.served.process.poll() is None
