"""Two more model parties, each in an event: a wedding with a walk-up line, and a league over many evenings."""

import re
from collections import Counter

from tests.support.model_checks import check_table, results_in
from tests.support.model_host import Party
from tests.support.model_party import NAMES

PHONES = {name: f"phone{number // 3}" for number, name in enumerate(NAMES)}  # three to a family


class InAnEvent(Party):
    IN_AN_EVENT = 1

    def deeds(self):
        usual = (self.swap, self.rename, self.undo, self.meddle, self.settle_round, self.put_right, self.settle_doubt)
        usual += (self.delete, self.pause, self.power_cut)
        return {deed: often for deed, often in super().deeds().items() if deed in usual} | {self.next_run: 1}

    def wait(self, seconds):
        self.diary.append(f"{seconds} s go by")
        self.venue.wait(seconds)
        self.recording_is_whole = False
        self.after_the_list_has_acted()

    def next_run(self):
        """Ctrl-C, and the frame is put away. The event and its list are as they were."""
        self.diary.append("Ctrl-C")
        self.actions += 1
        before = self.state
        self.venue.stop()
        for column in self.venue.columns:
            column.clear()
        self.venue.start()
        self.droppers, self.meddled, self.recording_is_whole = set(), False, True
        self.notice(colours_stay=False)
        assert (self.state["event"], self.state["paused"]) == (before["event"], False)
        for key in ("players", "league", "open"):
            assert self.state["player_list"][key] == before["player_list"][key]


class Wedding(InAnEvent):
    def __init__(self, venue, seed):
        super().__init__(venue, seed)
        self.waiting, self.asked = [], set()  # those who have yet to be called; and who have not taken their name back

    def deeds(self):
        guests = {self.join: 22, self.leave: 4, self.no_show: 3, self.all_go_home: 1, self.dispute: 4}
        return super().deeds() | guests | {self.remove: 1, self.close_for_a_moment: 1, self.new_match: 1}

    def start_list(self):
        assert self.tap("PUT", "list", kind="walk_up", first_to=self.chance.choice([1, 1, 2]))
        self.note_new_list([])

    @property
    def line(self):
        return self.state["player_list"]["players"]

    def from_phone(self, name, method, path, body=None):
        self.actions += 1
        answer = self.venue.send(method, path, body, phone=PHONES[name])
        self.diary.append(f"{name}: {method} {path} {body}: {answer.status_code}")
        assert answer.status_code in (200, 409), answer.text
        return answer

    def place_of(self, name):
        places = self.venue.send("GET", "queue", phone=PHONES[name]).json()["places"]
        return next((each for each in places if each["name"] == name), None)

    def join(self):
        name, before = self.chance.choice(NAMES), self.state
        family = [each for each in self.line if PHONES.get(each) == PHONES[name]]
        may = name in family or (before["player_list"]["open"] and len(family) < 2)
        assert self.from_phone(name, "POST", "queue", {"name": name}).is_success == may
        if may:
            self.asked.add(name)
            self.waiting += [name] * (name not in family)
        self.after_the_list_has_acted(was_added=not before["player_list"]["stalled"])
        assert (name in self.line) == may
        assert self.state["match_id"] == before["match_id"] or not before["plies"] or before["result"]

    def leave(self):
        name, before = self.chance.choice([each for each in self.line if each in PHONES] or NAMES), self.state
        others = [each for each in self.line if each != name]
        assert self.from_phone(name, "DELETE", f"queue?name={name}").is_success
        self.after_the_list_has_acted()
        assert [each for each in self.line if each != name] == others
        if name in before["player_list"]["playing"] and before["plies"]:
            assert self.state["match_id"] == before["match_id"]
        self.forget(name)

    def remove(self):
        if self.line and self.tap("POST", "list/edits", kind="drop", name=(name := self.chance.choice(self.line))):
            self.after_the_list_has_acted()
            assert name not in PHONES or "host" in self.place_of(name)["note"]
            self.forget(name)

    def forget(self, name):
        self.ever_left.add(name)
        self.waiting = [each for each in self.waiting if each != name]
        self.asked -= {name} - {*self.line}

    def close_for_a_moment(self):
        for is_open in (False, True):
            assert self.venue.send("PATCH", "list", {"open": is_open}).is_success
            self.notice()
            self.chance.choice([self.join, self.power_cut])()

    def renamed(self, people):
        """A stranger has played for one of them."""
        return people | {self.chance.choice([*people]): self.new_name()}

    def follow_renaming(self, game, was, now):
        """A stranger at the frame is in the line from then on, and whoever's turn that was is not."""
        if game is self.game and not game.deciding_round:
            self.note_places_taken(self.state["player_list"], was)
        elif len(game.seatings) == 1 and {*was.values()} != {*now.values()} and game.called:
            assert self.venue.state["player_list"]["players"] == self.line
        self.reconsider(game)
        self.check_the_phones()

    def rule(self, game, number, result):
        super().rule(game, number, result)
        self.reconsider(game)

    def delete(self):
        before = dict(self.games)
        super().delete()
        for number in before.keys() - self.games.keys():
            self.reconsider(before[number])

    def reconsider(self, game):
        """Whoever has joined again after a loss is at the front after all, once that is a loss no more."""
        self.waiting = [each for each in self.waiting if each not in game.called]

    def note_places_taken(self, before, was):
        names = {name for people in (was, self.game.people, *self.game.seatings) for name in people.values()}
        self.asked |= names
        self.waiting = [each for each in self.waiting if each not in names]
        return names

    def check_the_phones(self):
        """A phone has only the names that it put down, and is told only of matches that they really played."""
        phone, wins = PHONES[self.chance.choice(NAMES)], [game.win for game in self.games.values()]
        for place in self.venue.send("GET", "queue", phone=phone).json()["places"]:
            assert PHONES.get(place["name"]) == phone
            for own, verb, rival in (
                re.fullmatch(r"(\w+) (.*) (\w+)\.", each["text"]).groups() for each in place["results"]
            ):
                assert (own, ((own, rival) if verb == "beat" else (rival, own)) in wins) == (place["name"], True)

    def no_show(self):
        state = self.state
        if (
            not (pair := state["player_list"]["playing"])
            or state["paused"]
            or state["round"] > 1
            or any(self.venue.columns)
        ):
            return
        if self.meddled:
            return
        self.wait(185)
        for name in pair:
            assert name not in self.line
            assert name not in PHONES or "lost your turn" in self.place_of(name)["note"]
            self.forget(name)

    def all_go_home(self):
        """Whatever was going on, the strangers who come much later find no names on the frame."""
        if self.state["paused"]:
            return
        for _ in range(2 + len(self.line)):
            self.wait(305)
        self.empty()
        assert self.state["players"] == []
        self.wait(1800)
        assert self.line == []
        self.waiting = []

    def dispute(self):
        """It changes nothing, but that the host hears of it."""
        name, before = self.chance.choice(NAMES), self.get("standings")
        if results := (self.place_of(name) or {}).get("results"):
            body = {"name": name, "match": results[0]["match"]}
            assert self.venue.send("POST", "queue/disputes", body, phone="stranger").status_code == 409
            assert self.from_phone(name, "POST", "queue/disputes", body).is_success
            assert any(f"{name} says" in each["text"] for each in self.get("disputes"))
            assert self.get("standings") == before
            self.notice()
            if self.chance.random() < 0.5:
                self.take_names_off(self.get("disputes")[-1]["match_id"])

    def take_names_off(self, match_id):
        """Neither guest has had their game, so each is in the line, unless they have been called again or have left."""
        game, later = self.games[match_id], [each for number, each in self.games.items() if number > match_id]
        owed = game.called - {name for each in later for name in each.called} - self.ever_left
        assert self.tap("POST", f"matches/{match_id}/corrections", kind="rename", players=[])
        was_as_called = {*game.people.values()} == game.called
        game.seatings.append(game.people)
        game.people, game.was_cut_short = {}, True
        self.asked |= {*game.called, *(name for people in game.seatings for name in people.values())}
        self.after_the_list_has_acted()
        self.waiting = [each for each in self.waiting if each not in game.called]
        assert owed <= {*self.line} or not was_as_called

    def check_the_list(self):
        """Only those who asked are in the line, and nobody loses their place, or is passed, before they are called."""
        called = {*self.state["players"], *(each["name"] for each in self.state["player_list"]["called"])}
        self.waiting = [each for each in self.waiting if each not in called]
        assert len(self.line) == len({*self.line})
        assert {*self.line} <= self.asked | {*self.state["players"]}
        assert [each for each in self.line if each in self.waiting] == self.waiting
        self.check_the_streak()


class Season(InAnEvent):
    def deeds(self):
        return super().deeds() | {
            self.edit_list: 5,
            self.undo_edit: 1,
            self.choose_pair: 3,
            self.next_run: 2,
            self.start_again_by_mistake: 0.5,
        }

    def start_list(self):
        names = self.chance.sample(NAMES, self.chance.randint(3, 6))
        assert self.tap("PUT", "list", kind="league", players=names)
        self.note_new_list(names)

    def start_again_by_mistake(self):
        """A league with results is not replaced unasked, and a new season can be taken back."""
        before = self.state["player_list"]
        if results_in(before) and not self.state["paused"]:
            assert not self.tap("PUT", "list", kind="league", players=NAMES[:2])
            assert self.tap("PUT", "list", kind="league", players=NAMES[:2], season="new")
            self.notice()
            while self.state["player_list"]["league"] != before["league"]:
                assert self.tap("POST", "list/league")
                self.after_the_list_has_acted()

    def choose_pair(self):
        if len(self.listed) > 1:
            pair = self.chance.sample(sorted(self.listed), 2)
            rows = self.state["player_list"]["league"]["table"]
            has_met = pair[1] not in next(row["to_meet"] for row in rows if row["name"] == pair[0])
            assert self.tap("POST", "list/pair", players=pair) != has_met
            self.after_the_list_has_acted()
            assert has_met or {*self.state["players"]} == {*pair}

    def check_that_nobody_has_moved(self, game, before, after):
        """Only that match's result changes hands in the table, and the same meetings are still to be played."""
        if game.called and len(game.seatings) == 1:
            was, now = Counter(results_in(before)), Counter(results_in(after))
            assert ((was - now).total(), [*(now - was)]) in ((0, []), (1, [game.win]))
            assert [before[key] for key in ("players", "playing")] == [after[key] for key in ("players", "playing")]
            to_meet = [
                {(row["name"], row["to_meet"][0]) for row in each["league"]["table"] if row["to_meet"]}
                for each in (before, after)
            ]
            assert to_meet[0] == to_meet[1]

    def check_the_list(self):
        """The table has only what was really played, and no two who have played each other are still to meet."""
        player_list, wins = self.state["player_list"], self.wins_in_the_list()
        to_meet = {(row["name"], each) for row in player_list["league"]["table"] for each in row["to_meet"]}
        check_table(player_list, wins)
        assert {*player_list["players"]} == self.listed
        assert not to_meet & {*results_in(player_list)}
        as_called = (game for game in self.games_of_the_list() if game.win and game.called == {*game.win})
        assert not to_meet & {
            game.win for game in as_called if not (game.was_cut_short or game.called & self.ever_left)
        }
        if to_meet:
            assert player_list["playing"] or self.state["match_winner"] or player_list["stalled"]
