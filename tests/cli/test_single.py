"""A second double click opens the page of the referee that is running, and starts no other."""

import subprocess
import sys

import httpx

from referee.cli.running.single import SingleStart
from tests.support.command import referee
from tests.support.garden_party import Hurried
from tests.support.runs import next_run

SECOND_START = ("dashboard", "--single", "--port", "0")
PRINTING_BROWSER = "import os, webbrowser\nos.environ['DISPLAY'], webbrowser.open = ':0', print"


def test_a_second_start_opens_the_first_ones_page_as_the_host(patched):
    with Hurried("dashboard", "--single", "--lan") as first:
        done = referee(*SECOND_START, module=patched(PRINTING_BROWSER))
        assert (done.returncode, done.stdout.split()) == (0, [f"{first.url}/?key={first.key}"])
        with httpx.Client(trust_env=False, timeout=60) as browser:
            browser.get(done.stdout.strip())
            assert browser.get(f"{first.url}/api/visitor").json()["host"]


def test_it_finds_the_first_in_the_demo_too_and_opens_no_browser_that_is_not_wanted(patched):
    with Hurried("dashboard", "--single") as first:
        with next_run(first):
            first.api.post("demo").raise_for_status()
        done = referee(*SECOND_START, "--no-browser", module=patched(PRINTING_BROWSER))
    assert (done.returncode, done.stdout, f"running already, in another window: {first.url}/" in done.stderr) == (
        0,
        "",
        True,
    )


def test_it_waits_for_one_that_is_still_starting(home):
    command, first = [sys.executable, "-m", "referee", *SECOND_START, "--no-browser"], SingleStart(home)
    with first.turn(), subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as second:
        said = second.stderr.readline()
        with first.serving(12345):
            said += second.stderr.read()
    assert (second.returncode, "is starting in another window" in said, ":12345/" in said) == (0, True, True)


def test_one_that_was_killed_holds_up_no_other_and_a_start_without_the_flag_is_its_own():
    with Hurried("dashboard", "--single") as killed:
        killed.process.kill()
    with Hurried("dashboard", "--single") as first, Hurried("dashboard") as second:
        assert first.state["setup"]["run"] != second.state["setup"]["run"]
