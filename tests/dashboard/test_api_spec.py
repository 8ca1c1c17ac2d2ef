"""Schemathesis against the referee's own OpenAPI spec. Set REFEREE_FUZZ for more examples."""

import os
import subprocess
import sys

from referee.dashboard.app import ROUTERS
from referee.dashboard.web.spec import App
from tests.support.garden_party import party

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Or else it would get little but 404s from the routes of a match.
KNOWN_IDS = '[[operations]]\ninclude-path-regex = "evidence|analysis|mistakes|position"\nparameters = { id = 1 }'


def test_no_request_breaks_the_server_or_its_spec(tmp_path):
    with party("--players", "Ann", "Ben") as game:
        game.play("4455")
        options = ["--checks", CHECKS, "--max-examples", os.environ.get("REFEREE_FUZZ", "5"), "--seed", "1"]
        (tmp_path / "schemathesis.toml").write_text(KNOWN_IDS)
        options += ["--suppress-health-check", "too_slow"]
        # Those would open devices or ports, send frames or calls to made-up addresses, or end the run.
        options += ["--exclude-path-regex", "/cameras|/phone/use|/switches|/lights$|/webhook|/stop"]
        command = [
            sys.executable,
            "-Xutf8",
            "-m",
            "schemathesis.cli",
            "run",
            f"{game.served.url}/openapi.json",
            *options,
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
        assert (done.returncode, "passed" in done.stdout) == (0, True), done.stdout + done.stderr
        assert game.served.process.poll() is None


def test_every_answer_in_json_has_its_fields_in_the_spec():
    app = App()
    for router in ROUTERS:
        app.include_router(router)
    answers = {
        f"{method} {path}": answer["content"]["application/json"]["schema"]
        for path, methods in app.openapi()["paths"].items()
        for method, operation in methods.items()
        for answer in operation["responses"].values()
        if "schema" in answer.get("content", {}).get("application/json", {})
    }
    items = {route: schema.get("items", schema) for route, schema in answers.items()}
    assert "get /api/standings" in items
    assert [route for route, schema in items.items() if not schema or schema.get("type") == "object"] == []
