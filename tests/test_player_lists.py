"""Lists of players, with the moves entered by hand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.dashboard.list_state import list_state
from referee.party.bouts import Bout
from referee.party.knockout import Knockout
from referee.party.schedule import Schedule, list_of
from referee.party.scheduler import Scheduler
from referee.records.archive import Archive
from referee.records.recorder import Recorder
from referee.rules import Side
from referee.sheet import Enter, MatchStart, RefusedError, Restart, SwapSides, make_teams
from referee.watching import Referee
from tests.command import assert_refused, lines, referee
from tests.matches import WEBCAM
from vision import Frame

SIX = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay"]


class Afternoon:
    def __init__(self, folder, kind=None, names=()):
        self.recorder = Recorder(Archive(folder), WEBCAM)
        self.referee = Referee(self.recorder.take_up(lambda _: True))
        self.referee.outputs.append(self.recorder)
        self.scheduler = Scheduler(self.referee, self.recorder, Schedule())
        self.referee.outputs.append(self.scheduler)
        if kind:
            self.scheduler.begin(Schedule(list_of(kind, names)))

    @property
    def pair(self):
        for _ in range(2):  # one picture to notice a corrected result, and one to act on it
            self.referee.see(Frame(0, None))
        return " ".join(team.names[0] for team in self.referee.report.sheet.lineup.teams)

    @property
    def shown(self):
        return list_state(self.scheduler.schedule)

    def wins(self, name):
        """The first of the pair starts. Then the frame is emptied."""
        lineup = self.referee.report.sheet.lineup
        first = lineup.first or Side.A
        for turn, column in enumerate("1212121" if name in lineup.teams[0].names else "71212121"):
            self.referee.correct(Enter(int(column), player=first.other if turn % 2 else first))
        self.referee.correct(Restart())
        return self.pair


def test_the_winner_stays_on_in_their_colour_and_the_loser_goes_to_the_back(home):
    party = Afternoon(home, "winner_stays", SIX[:4])
    assert [party.wins(name) for name in ("Ben", "Ben", "Dan")] == ["Ben Cat", "Ben Dan", "Dan Ann"]
    assert [match.players[Side.B] for match in Archive(home).summaries()] == [("Ben",)] * 3
    assert (party.shown.waiting, party.shown.next_text) == (("Cat", "Ben"), "Next: Cat plays the winner")


def test_a_knockout_gives_the_first_names_the_byes_and_credits_nobody_after_the_final(home):
    party = Afternoon(home, "knockout", SIX)
    pairs = [party.pair, *map(party.wins, ["Dan", "Eve", "Ann", "Eve", "Eve"])]
    assert pairs == ["Cat Dan", "Eve Fay", "Ann Ben", "Dan Eve", "Ann Eve", ""]
    assert party.shown.next_text == "Eve wins the knockout!"


@given(st.integers(2, 64), st.randoms(use_true_random=False))
def test_a_bracket_of_any_size_ends_with_one_unbeaten_player(count, chance):
    knockout, bouts = Knockout.of([f"p{number}" for number in range(count)]), []
    while ready := knockout.ready(bouts):
        bouts.append(Bout(ready[0], winner=chance.choice(ready[0])))
    assert {knockout.champion(bouts)} == set(knockout.names) - {bout.loser for bout in bouts}
    assert len(bouts) == count - 1


@pytest.mark.parametrize(
    ("kind", "was", "now"), [("winner_stays", "Ann Cat", "Ben Cat"), ("knockout", "Ann Cat", "Ben Cat")]
)
def test_a_result_that_is_corrected_from_the_terminal_changes_the_pair_that_is_waiting(home, kind, was, now):
    party = Afternoon(home, kind, SIX[:4] if kind == "knockout" else SIX[:3])
    party.wins("Ann")
    assert (party.wins("Cat") if kind == "knockout" else party.pair) == was
    assert referee("matches", "result", 1, 1, "B").returncode == 0
    assert party.pair == now


def test_a_corrected_semi_final_has_the_final_played_again(home):
    party = Afternoon(home, "knockout", SIX[:4])
    assert [*map(party.wins, ["Ann", "Cat", "Ann"])][-1] == ""
    Archive(home).amend(1, SwapSides())
    assert party.pair == "Ben Cat"


def test_the_host_adds_drops_skips_and_reorders_a_line(home):
    party = Afternoon(home, "winner_stays", SIX[:4])
    for edit, name in [("add", " Eve"), ("raise", "eve"), ("skip", "Cat"), ("drop", "Ben")]:
        party.scheduler.edit(edit, name)
    assert (party.pair, party.shown.waiting) == ("Ann Eve", ("Dan", "Cat"))
    party.scheduler.edit("skip", "Ann")
    assert (party.pair, party.wins("Dan")) == ("Eve Dan", "Dan Cat")
    with pytest.raises(ValueError, match="same name"):
        party.scheduler.edit("add", "DAN")


def test_the_host_adds_drops_skips_and_reorders_a_bracket(home):
    party = Afternoon(home, "knockout", SIX)
    party.scheduler.edit("skip", "Cat")
    assert party.pair == "Eve Fay"
    party.scheduler.edit("raise", "Ben")
    party.scheduler.edit("add", "Gus")
    party.scheduler.edit("drop", "Dan")
    assert [party.wins(name) for name in ("Eve", "Gus")] == ["Ann Gus", "Ben Gus"]
    with pytest.raises(RefusedError, match="no bye left"):
        party.scheduler.edit("add", "Hal")


def test_a_friendly_match_is_not_the_lists_and_the_list_goes_on_after_it(home):
    party = Afternoon(home, "winner_stays", SIX[:3])
    party.wins("Ben")
    party.referee.correct(MatchStart(first_to=1, teams=make_teams(["Mum", "Dad"])))
    assert (party.wins("Dad"), party.shown.stalled) == ("Mum Dad", True)
    party.scheduler.go_on()
    assert party.pair == "Ben Cat"


def test_the_list_and_a_pause_outlast_a_power_cut_but_not_the_end_of_the_match(home):
    party = Afternoon(home, "winner_stays", SIX[:4])
    party.wins("Ben")
    party.referee.pause(paused=True)
    party.recorder.close(finished=False)
    again = Afternoon(home)
    assert (again.shown, again.referee.report.paused, again.wins("Cat")) == (party.shown, True, "Cat Dan")
    again.recorder.close(finished=True)
    assert Afternoon(home).shown is None


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--knockout", "Ann"], "2 to 64 names"),
        (["--knockout", *map(str, range(65))], "not 65"),
        (["--winner-stays", "Ann", "Ben", "ann"], "same name"),
        (["--winner-stays", "Ann", "Ben", "--players", "Cat", "Dan"], "not allowed with"),
    ],
)
def test_a_bad_list_is_wrong_usage(film, flags, cause):
    assert_refused(referee("watch", film, *flags), cause, status=2)


def test_a_list_is_given_to_a_film_too(film):
    told = lines(referee("watch", film, "--json", "--knockout", *SIX[:3]))
    assert [line["text"] for line in told if line["type"] == "match_end"] == ["Ben wins the match!"]
