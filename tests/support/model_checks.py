"""What must hold of any state by itself, and of a list or a keepsake beside the book of who really played."""

import re
from collections import Counter
from itertools import takewhile

from referee.keepsake.story import MOST_CHAMPIONS


def ties_in(player_list):
    return [tie for stage in player_list["stages"] for tie in stage["ties"]]


def results_in(player_list):
    """Gives each winner and loser in a league's table."""
    return [(row["name"], beaten) for row in player_list["league"]["table"] for beaten in row["beaten"]]


def check_against_itself(state):
    """Every part of a state must tell of the same moment."""
    sides, player_list = state["sides"].values(), state["player_list"]
    if state["players"]:
        assert sorted(name for side in sides for name in side["names"]) == sorted(state["players"])
    assert sum(side["wins"] for side in sides) <= state["results"]
    if state["match_winner"]:
        assert state["sides"][state["match_winner"]]["wins"] >= state["first_to"]
        assert state["winner"] in (state["match_winner"], None) or state["result"] == "abandoned"
    if (state["rehearsal"] or {}).get("asked"):
        assert state["paused"]
    if not player_list:
        return
    playing, players = {*player_list["playing"]}, player_list["players"]
    assert len(players) == len({*players})
    assert {*player_list["waiting"]} <= {*players}
    if playing:
        assert playing == {*state["players"]} == {each["name"] for each in player_list["called"]}
        assert (state["match_winner"], player_list["stalled"]) == (None, False)
    assert all({*tie["names"]} == playing for tie in ties_in(player_list) if tie["playing"])
    assert all(name in player_list["next_text"] for name in player_list["champions"])
    for row in player_list["league"]["table"] if player_list["league"] else ():
        assert row["lost"] == sum(loser == row["name"] for _, loser in results_in(player_list))


def check_bracket(player_list, wins, gone):
    """Every tie that has a winner was really won so, unless the other had `gone`."""
    for tie in ties_in(player_list):
        if tie["winner"] and not {*tie["names"]} & gone:
            assert (tie["winner"], *({*tie["names"]} - {tie["winner"]})) in wins


def check_table(player_list, wins):
    """Every result in the table is a match that those two really played, and counts once."""
    table = player_list["league"]["table"]
    assert not Counter(results_in(player_list)) - Counter(wins)
    assert [row["points"] for row in table] == sorted((3 * len(row["beaten"]) for row in table), reverse=True)


def check_streak(player_list, wins, *, all_count):
    """The streak is of matches that its holder really won. If they `all_count`, it is the book's very own."""
    told = re.fullmatch(r"(\w+) (?:won the last match|has won (\d+) in a row)", player_list["streak_text"] or "")
    winners = [winner for winner, _ in reversed(wins)]
    if all_count:
        run = [*takewhile(winners[0].__eq__, winners)] if winners else []
        assert ([told[1]] * int(told[2] or 1) if told else []) == run
    elif told:
        assert winners.count(told[1]) >= int(told[2] or 1)


def check_keepsake(page, games, champions):
    """`games` are the event's, in the order of play. `champions` are those of its list, if that has any."""
    rounds = [(game.people, game.results[number]) for game in games for number in sorted(game.results)]
    wins, running, longest = Counter(), Counter(), Counter()
    for people, result in rounds:
        for colour, name in people.items():
            wins[name] += colour == result
            running[name] = running[name] + 1 if colour == result else 0
            longest[name] = max(longest[name], running[name])
    assert re.findall(r"<b>(\d+)</b> games? played", page) == [str(len(rounds))] * bool(rounds)
    for name, count in re.findall(r"<li><bdi>(\w+)</bdi>(?:<sup>(\d+))?", page):
        assert wins[name] == int(count or 0)
    streaks = re.findall(r"<b>(\d+)</b> wins in a row for <bdi>(\w+)", page)
    assert bool(streaks) == any(count > 1 for count in longest.values())
    assert all(int(count) == longest[name] == max(longest.values()) for count, name in streaks)
    named = re.findall(r"<bdi>(\w+)", "".join(re.findall(r'<p class="name.*?</p>', page, re.DOTALL)))
    if "points</p>" in page or "who won the knockout" in page:
        assert not champions or named == (champions if len(champions) <= MOST_CHAMPIONS else [])
    else:
        assert all(wins[name] == max(wins.values()) > 0 for name in named)
