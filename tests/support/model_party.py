"""A party told without the product: people who do as the page says, a restless host, and a book of who really played.

It knows the referee only by its routes, through a `venue`.
"""

import random
from collections import Counter
from dataclasses import dataclass, field

OTHER = {"red": "yellow", "yellow": "red", "A": "B", "B": "A"}
NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo"]
SEATINGS = ("the swap of colours", "the renaming")


@dataclass
class Game:
    """One match, as those who were there would tell it."""

    people: dict = field(default_factory=dict)  # by colour, once they have picked their discs up
    by_first_disc: bool = False  # nobody was told a colour
    results: dict = field(default_factory=dict)  # by round: the winner's colour, or "draw"
    seatings: list = field(default_factory=list)  # `people` before each swap or rename
    rulings: list = field(default_factory=list)  # a round and its result, before each change to that
    first_to: int | None = None
    event: str | None = None  # its uid
    is_film: bool = False
    season: int | None = None  # the number of the list that was running
    called: frozenset = frozenset()  # the pair, if the list called it
    was_cut_short: bool = False  # another match began before it was decided

    @property
    def deciding_round(self):
        wins = Counter()
        for number, result in sorted(self.results.items()):
            wins[result] += result != "draw"
            if wins[result] == self.first_to:
                return number
        return None

    @property
    def win(self):
        """The names of its winner and its loser, if it has both."""
        if not (self.people and self.deciding_round):
            return None
        colour = self.results[self.deciding_round]
        return self.people[colour], self.people[OTHER[colour]]

    def take_overrun(self):
        """Gives up the results that came after the deciding one, which are the next match's."""
        later = [number for number in sorted(self.results) if number > (self.deciding_round or number)]
        return {place: self.results.pop(number) for place, number in enumerate(later, 1)}


def has_line(columns, colour):
    cells = {(x, y) for x, column in enumerate(columns) for y, each in enumerate(column) if each == colour}
    steps = ((1, 0), (0, 1), (1, 1), (1, -1))
    return any(all((x + n * dx, y + n * dy) in cells for n in range(4)) for x, y in cells for dx, dy in steps)


def colour_of(side, colours):
    """A side whose discs have not been seen has the colour that is left."""
    own, other = (colours.get(each) and colours[each]["name"] for each in (side, OTHER[side]))
    return own or OTHER.get(other)


def colours_in(state):
    return {side: each["colour"] for side, each in state["sides"].items()}


def told_by(state):
    """Who the page says has which colour."""
    if not (state["first"] and any(colours_in(state).values())):
        return {}
    return {colour_of(side, colours_in(state)): each["names"][0] for side, each in state["sides"].items()}


class Crowd:
    """The people at the frame, and the book."""

    def __init__(self, venue, seed):
        self.venue, self.chance, self.diary = venue, random.Random(seed), []
        self.games, self.match_id, self.game = {}, None, Game()
        self.droppers = set()  # (colour, name) for the discs in the frame. Nobody's name is None.
        self.meddled = False  # the host has said otherwise than the discs, in this round
        self.season = 0
        self.state, venue.hazy = venue.state, {(column, 4) for column in (2, 4, 6)}
        self.notice()

    def get(self, path):
        return self.venue.send("GET", path).raise_for_status().json()

    def notice(self, *, colours_stay=True):
        """Everyone looks at the page, and any who are newly called take the colour that it gives them."""
        self.state = state = self.venue.state
        assert not state["warnings"]
        if state["match_id"] not in (None, self.match_id):
            last, self.match_id, overrun = self.game.people, state["match_id"], self.game.take_overrun()
            self.game.was_cut_short = not self.game.deciding_round
            event = state["event"] and state["event"]["uid"]
            self.game = self.games[self.match_id] = Game(results=overrun, first_to=state["first_to"], event=event)
            stayers = {name: colour for colour, name in last.items() if name in state["players"]}
            if colours_stay and stayers:
                assert {name: colour for colour, name in told_by(state).items() if name in stayers} == stayers
        if state["player_list"]:
            self.game.season = self.game.season or self.season
            self.game.called = self.game.called or frozenset(state["player_list"]["playing"])
        self.game.by_first_disc |= not state["first"]
        is_denied = self.meddled or not (state["opener"] or self.droppers)  # by the host, or as a second thought
        if is_denied and self.game.by_first_disc and not self.game.seatings:
            self.game.people = {}
        self.game.people = self.game.people or told_by(state)
        assert told_by(state) == self.game.people

    def note_result(self):
        """The discs must be the players' own, unless the host has had a say."""
        state = self.state
        result = colour_of(state["winner"], colours_in(state)) if state["winner"] else state["result"]
        if result in (None, "abandoned"):
            self.game.results.pop(state["round"], None)
        elif result != self.game.results.get(state["round"]):
            assert self.meddled or state["paused"] or not self.game.people or self.droppers <= self.game.people.items()
            self.game.results[state["round"]] = result

    def drop(self):
        state, columns = self.state, self.venue.columns
        may_play_on = "play on" in state["status_text"] and state["status"] == "please_empty" and self.game.people
        if may_play_on and not state["paused"]:
            self.droppers = {*self.game.people.items()}
        counts = not state["paused"] and (state["status"] == "watching" or may_play_on)
        if (
            not counts
            and (state["status"] != "please_empty" or "play on" in state["status_text"])
            and not state["paused"]
        ):
            return self.empty()
        tally = Counter(colour for column in columns for colour in column)
        colour = colour_of(state["turn"], colours_in(state)) if state["turn"] else None
        colour = colour or min(self.chance.sample(["red", "yellow"], 2), key=tally.__getitem__)
        if counts and state["players"] and not self.game.people and not tally:
            self.game.people = dict(zip((colour, OTHER[colour]), state["players"], strict=True))
        open_ = [column for column in columns if len(column) < 6]
        if len(open_) < 3:
            return self.empty()
        favourites = [column for column in open_ if column[-1:] == [colour]] * 6
        self.chance.choice(open_ + favourites * 8).append(colour)
        self.droppers.add((colour, self.game.people.get(colour) if counts else None))
        self.diary.append(f"{colour} drops")
        self.venue.look()
        self.notice()
        if counts and not self.meddled:
            winner = self.state["winner"] and colour_of(self.state["winner"], colours_in(self.state))
            assert winner == (colour if has_line(columns, colour) else None)
        if self.state["result"] != state["result"]:
            self.note_result()
        return None

    def empty(self):
        state = self.state
        self.diary.append("emptied")
        for column in self.venue.columns:
            column.clear()
        self.droppers, self.meddled = set(), self.meddled and (state["paused"] or not self.droppers)
        self.venue.look()
        self.notice()
        next_text = (state["player_list"] or {}).get("next_text", "")
        if state["match_winner"] and "against" in next_text and self.state["match_id"] != state["match_id"]:
            assert state["player_list"]["stalled"] or next_text == "Next: {} against {}.".format(*self.state["players"])

    def check_the_records(self):
        """Every stored result is under the people who played it, and no result is missing."""
        stored, wins = {}, Counter()
        for match in self.get("matches?limit=200&event=all"):
            colours = {side: colour_of(side, match["colours"]) for side in "AB"}
            results = {n: colours.get(each["winner"], each["result"]) for n, each in enumerate(match["rounds"], 1)}
            if results := {n: each for n, each in results.items() if each not in (None, "abandoned")}:
                people = {colours[side]: names[0] for side, names in match["names"].items() if match["named"]}
                stored[match["id"]] = (people, results)
        assert stored == {number: (game.people, game.results) for number, game in self.games.items() if game.results}
        for game in self.games.values():
            wins.update(game.people[each] for each in game.results.values() if each in game.people)
        for each in self.get("standings?event=all"):
            wins[each["name"]] -= each["wins"]
        assert not any(wins.values())

    def games_of_the_list(self):
        return [game for game in self.games.values() if game.season == self.season]

    def wins_in_the_list(self):
        return [game.win for game in self.games_of_the_list() if game.win]
