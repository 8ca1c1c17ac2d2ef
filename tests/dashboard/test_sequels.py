"""The page stops the referee, and takes it to the demo and back, all at one address."""

from referee.records.archive import Archive
from tests.support.garden_party import party
from tests.support.runs import next_run
from tests.support.served import Served, until


def test_stop_ends_the_match_and_the_command_as_ctrl_c_does(home):
    with party() as game:
        game.play("44")
        assert game.served.api.post("demo").status_code == 409
        assert game.served.api.post("stop").status_code == 204
        assert game.served.process.wait(60) == 0
    assert (Archive(home).page()[0].rounds[0].moves, Archive(home).cut_off("")) == ("44", [])


def test_the_dashboard_leads_to_the_demo_and_back_with_the_same_key_and_no_record(home):
    with Served("dashboard", "--lan", "--event", "Fete") as served:
        assert served.state["setup"]["is_first_start"]
        with next_run(served):
            served.api.post("demo").raise_for_status()
        until(lambda: served.state["plies"])
        assert (served.state["setup"]["is_demo"], served.state["event"]) == (True, None)
        assert [served.api.post("demo").status_code, served.api.get("backup").status_code] == [204, 409]
        with next_run(served):
            served.api.delete("demo").raise_for_status()
        assert (served.state["setup"]["is_first_start"], served.state["event"]["name"]) == (True, "Fete")
        assert (served.api.post("stop").status_code, served.process.wait(60)) == (204, 0)
    assert (Archive(home).match_ids(), "fault" in served.complaints) == ([], False)
