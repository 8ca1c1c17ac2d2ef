"""`--webhook`, against a listener on this computer."""

import socket
from contextlib import closing

import httpx
import pytest

from referee import webhook
from referee.jobs import Runner
from referee.judge import Status
from referee.settings import load_settings
from referee.webhook import Webhook
from tests.support.command import assert_refused, calls, referee
from tests.support.garden_party import Hurried
from tests.support.listeners import Hook
from tests.support.served import Served, until
from tests.support.table import Table, report_of


def test_each_line_that_json_prints_is_posted_in_order(film, patched):
    patient = patched("import referee.webhook as hook\nhook.LAST_CALLS_S = hook.STALE_S = hook._ANSWER_S = 600")
    with Hook() as hook:
        done = referee("watch", film, "--json", "--players", "Łukasz", "Zoë", "--webhook", hook.url, module=patient)
    assert (hook.bodies, hook.types, done.stderr) == (done.stdout.splitlines(), {"application/json"}, "")
    assert calls(done)[-1]["names"] == ["Łukasz"]


def test_a_listener_that_never_answers_holds_up_neither_a_call_nor_the_end_of_a_film(film):
    with Hook() as hook:
        hook.may_answer.clear()
        done = referee("watch", film, "--json", "--webhook", hook.url)
    assert (done.returncode, calls(done)[-1]["result"]) == (0, "win")
    assert len(hook.bodies) < len(done.stdout.splitlines())


def test_a_dead_address_is_a_warning_for_the_host_alone_and_its_secret_stays_out_of_the_log(home):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/api/webhook/hunter2"
        with Served("dashboard", "--lan", "--webhook", url) as served:
            assert "The webhook can't be reached" in until(lambda: served.state["warnings"])[0]
            assert httpx.get(f"{served.url}/api/state", trust_env=False, timeout=60).json()["warnings"] == []
    assert "hunter2" not in (home / "referee.log").read_text(encoding="utf-8") + served.complaints


def test_a_refusal_is_told_of_until_a_call_is_taken_and_stale_calls_are_dropped(monkeypatch):
    monkeypatch.setattr(webhook, "_ANSWER_S", 600)
    statuses = iter([Status.BLOCKED, Status.WATCHING, Status.TOO_DARK])

    def send():
        output.show(report_of(Table(), 0, next(statuses)))
        jobs.lane("The webhook").finish()
        return output.trouble

    with Hook(404) as hook, closing(Runner()) as jobs, Webhook(hook.url, jobs, live=True) as output:
        assert "status 404" in send()
        hook.status = 204
        assert send() is None
        monkeypatch.setattr(webhook, "STALE_S", -1)
        assert ("not answering" in send(), len(hook.bodies)) == (True, 2)


def test_the_setting_is_for_live_games_and_not_for_a_film(film, home):
    with Hook() as hook:
        (home / "settings.toml").write_text(f'webhook = "{hook.url}"')
        assert (referee("watch", film, "--json").returncode, hook.bodies) == (0, [])
        with Served("dashboard"):
            until(lambda: hook.bodies)


def test_the_host_gives_an_address_tests_it_and_takes_it_out_and_a_restart_remembers_each(home):
    with Hook() as hook:
        with Hurried("dashboard") as served:
            assert served.api.post("webhook/test").status_code == 409
            assert served.api.put("webhook", json={"url": f" {hook.url} "}).json() == {"url": hook.url}
            served.api.post("corrections", json={"kind": "enter", "column": 4}).raise_for_status()
            until(lambda: any('"type": "move"' in body for body in hook.bodies))
            assert served.api.post("webhook/test").json() == {"trouble": None}
            hook.status = 404
            assert "status 404" in served.api.post("webhook/test").json()["trouble"]
        with Hurried("dashboard") as served:
            assert served.api.get("webhook").json() == {"url": hook.url}
            assert "status 404" in until(lambda: served.state["warnings"])[0]
            served.api.put("webhook", json={"url": None}).raise_for_status()
            assert (served.state["warnings"], load_settings(home).webhook) == ([], None)


def test_the_address_is_the_hosts_alone_and_a_wrong_one_changes_nothing(home):
    with Hook() as hook, Hurried("dashboard", "--lan") as served:
        served.api.put("webhook", json={"url": hook.url}).raise_for_status()
        served.api.post("webhook/test").raise_for_status()
        with httpx.Client(base_url=served.api.base_url, trust_env=False, timeout=60) as guest:
            tries = [guest.get("webhook"), guest.put("webhook", json={"url": None}), guest.post("webhook/test")]
            assert [answer.status_code for answer in tries] == [403] * 3
            assert "hunter2" not in guest.get("state").text + guest.get("visitor").text
        refusal = served.api.put("webhook", json={"url": "file:///hunter2"})
        assert (refusal.status_code, "Give a whole address" in refusal.json()["detail"]) == (422, True)
        assert served.api.get("webhook").json()["url"] == load_settings(home).webhook == hook.url
    assert "hunter2" not in (home / "referee.log").read_text(encoding="utf-8") + served.complaints


def test_calls_that_wait_for_the_old_address_go_to_neither_and_its_trouble_is_not_the_new_ones(monkeypatch):
    monkeypatch.setattr(webhook, "_ANSWER_S", 600)
    with Hook(404) as old, Hook() as new, closing(Runner()) as jobs, Webhook(old.url, jobs, live=True) as output:
        old.may_answer.clear()
        for status in (Status.BLOCKED, Status.WATCHING):
            output.show(report_of(Table(), 0, status))
        until(lambda: old.bodies)
        output.send_to(new.url)
        old.may_answer.set()
        jobs.lane("The webhook").finish()
        assert (len(old.bodies), new.bodies, output.trouble) == (1, [], None)


@pytest.mark.parametrize("url", ["192.168.1.9/hook", "file:///etc/hosts", "http://", "http://a b/"])
def test_what_is_no_web_address_is_refused(url):
    assert_refused(referee("dashboard", "--webhook", url), "give a whole address", status=2)
