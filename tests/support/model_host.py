"""The host of the model party, who does all that the pages allow at random moments, and keeps an eye on the list."""

import json
import re
from contextlib import nullcontext

import cv2
import numpy as np

from referee.words import languages
from tests.support.model_checks import check_bracket, check_keepsake, check_streak, ties_in
from tests.support.model_party import NAMES, OTHER, SEATINGS, Crowd, Game, colour_of, colours_in

LONGEST_RUN_S = 500  # the flight recorder keeps no more than 600
JPEG = cv2.imencode(".jpg", np.zeros((90, 160, 3), np.uint8))[1].tobytes()


class Party(Crowd):
    AFTERTHOUGHTS = ("swap", "rename", "result", "result", "undo")
    IN_AN_EVENT = 0.5

    def __init__(self, venue, seed):
        super().__init__(venue, seed)
        self.listed, self.before_edits = set(), []  # those who are on the list, in or beaten
        self.ever_left, self.ever_listed = set(), set()
        self.heirs = {}  # those who took over from a beaten player, whose place shows only if that loss is taken away
        self.actions, self.coined, self.recording_is_whole = 0, 0, True

    def deeds(self):
        """With how often each is done."""
        return {
            self.start_list: 2,
            self.edit_list: 12,
            self.undo_edit: 3,
            self.end_list: 0.3,
            self.go_on: 3,
            self.new_match: 1,
            self.swap: 3,
            self.rename: 5,
            self.respell: 1,
            self.undo: 4,
            self.meddle: 2,
            self.settle_round: 7,
            self.put_right: 6,
            self.settle_doubt: 2,
            self.delete: 1,
            self.pause: 1,
            self.rehearse: 2,
            self.change_camera: 1,
            self.power_cut: 1,
            self.change_language: 1,
        }

    def run(self, actions, film=None):
        """Holds the party. A `film` is dropped on the page at some time."""
        deeds, uploads_at = self.deeds(), self.chance.randrange(actions // 2)
        self.open_event()
        self.start_list()
        while self.actions < actions:
            if film and self.actions >= uploads_at:
                film = self.upload(film)
            for _ in range(self.chance.choice([0, 0, 0, 0, 0, 0, 0, 1, 1, 7])):
                (self.empty if self.chance.random() < self.wish_to_empty() else self.drop)()
                self.check_the_list()
            deed = self.chance.choices([*deeds], [*deeds.values()])[0]
            if self.state["paused"] and self.chance.random() < 0.4:
                deed = self.pause
            (self.power_cut if self.venue.t > LONGEST_RUN_S else deed)()
            self.check_the_list()
            if self.chance.random() < 0.1:
                self.check_the_records()
        self.power_cut()
        self.check_the_records()
        self.check_the_keepsake()
        self.venue.stop()

    def wish_to_empty(self):
        return {"watching": 0.01, "please_empty": 0.4}.get(self.state["status"], 1)

    def tap(self, method, path, **body):
        """Whether it was done. Now and then it is a double tap, of which the second must change nothing."""
        self.diary.append(f"{method} {path} {body}")
        self.actions += 1
        is_tap = method != "DELETE" and path not in ("pause", "list/next", "rehearsal", "occasions")
        body = body | {"revision": self.state["revision"]} if is_tap else body or None
        with self.venue.watched() if self.chance.random() < 0.05 else nullcontext():
            answer = self.venue.send(method, path, body)
        assert answer.status_code < 500, answer.text
        if answer.is_success and is_tap and self.chance.random() < 0.2:
            before = self.venue.state
            assert (self.venue.send(method, path, body).status_code, self.venue.state) == (409, before)
        self.diary[-1] += f": {answer.status_code}"
        return answer.is_success

    def after_the_list_has_acted(self, *, was_added=False):
        """If it changes the pair, the discs in the frame count for nobody."""
        before = self.state
        self.notice()
        if self.state["match_id"] != before["match_id"]:
            assert not (was_added and before["players"])
            if any(self.venue.columns) and not (self.state["paused"] or self.meddled):
                assert self.state["status"] == "please_empty"
                assert "play on" not in self.state["status_text"] or self.are_their_own()

    def are_their_own(self):
        return self.droppers <= self.game.people.items()

    def new_name(self):
        self.coined += 1
        return f"{self.chance.choice(NAMES)}{self.coined}"

    # The event

    def open_event(self):
        """Half of the parties are in one."""
        if self.chance.random() < self.IN_AN_EVENT:
            assert self.tap("POST", "occasions", name="Ours")
            self.notice()

    def upload(self, film):
        """In it, the first name wins one round. It is filed in the event, and the game is none the wiser."""
        self.diary.append("a film is dropped on the page")
        self.actions += 1
        names, before, event = [self.new_name(), self.new_name()], self.state, self.game.event
        query = f"name=a.mp4&modified=1600000000&players={names[0]}&players={names[1]}"
        route = f"uploads/{self.venue.send('POST', f'uploads?{query}', content=film.read_bytes()).json()['id']}"
        self.venue.run.jobs.lane("The judging of a file").finish()
        job = self.get(route)
        assert job["error"] is None
        people = dict(zip(("red", "blue"), names, strict=True))
        self.games = {job["match_id"]: Game(people, results={1: "red"}, event=event, is_film=True), **self.games}
        self.after_the_list_has_acted()
        assert [self.state[key] for key in ("grid", "player_list")] == [before[key] for key in ("grid", "player_list")]

    def check_the_keepsake(self):
        if event := self.state["event"]:
            page = self.venue.send("GET", f"occasions/{event['uid']}/keepsake").raise_for_status().text
            games = [game for game in self.games.values() if game.event == event["uid"]]
            check_keepsake(page, games, (self.state["player_list"] or {}).get("champions"))

    # The list

    def start_list(self):
        names, kind = (
            self.chance.sample(NAMES, self.chance.randint(2, 7)),
            self.chance.choice(["knockout", "winner_stays"]),
        )
        assert self.tap("PUT", "list", kind=kind, players=names, first_to=self.chance.choice([1, 1, 1, 2]))
        self.note_new_list(names)

    def note_new_list(self, names):
        self.listed, self.ever_listed, self.ever_left, self.before_edits = {*names}, {*names}, set(), []
        self.season, self.heirs = self.season + 1, {}
        self.after_the_list_has_acted()

    def edit_list(self):
        if not (player_list := self.state["player_list"]):
            return self.start_list()
        kind = self.chance.choice(["add", "add", "drop", "skip", "raise"])
        name = self.chance.choice(NAMES if kind == "add" else player_list["players"] or NAMES)
        is_won = player_list["next_text"].endswith("knockout!") and self.has_real_ties(player_list)
        if self.tap("POST", "list/edits", kind=kind, name=name):
            self.before_edits.append((kind, name))
            self.ever_listed.add(name)
            self.ever_left |= {name} if kind == "drop" else set()
            self.listed = {"add": self.listed | {name}, "drop": self.listed - {name}}.get(kind, self.listed)
        self.after_the_list_has_acted(was_added=kind == "add")
        if kind == "add" and is_won:
            assert self.state["player_list"]["next_text"] == player_list["next_text"]
        return None

    def undo_edit(self):
        words = (self.state["player_list"] or {}).get("undo_name")
        assert self.tap("POST", "list/edits", kind="undo") == bool(words)
        if words:
            (kind, _), name = self.before_edits.pop(), words.split()[1]
            self.listed = {"add": self.listed - {name}, "drop": self.listed | {name}}.get(kind, self.listed)
        self.after_the_list_has_acted()

    def end_list(self):
        self.tap("DELETE", "list")
        self.notice()

    def go_on(self):
        stalled = bool(self.state["player_list"] and self.state["player_list"]["stalled"])
        assert self.tap("POST", "list/next") == stalled
        self.after_the_list_has_acted()

    def has_real_ties(self, player_list):
        return any(tie["winner"] and not {*tie["names"]} & self.ever_left for tie in ties_in(player_list))

    def check_the_list(self):
        """Nobody is lost, somebody is playing if any can, and all that the list shows of results really happened."""
        if not (player_list := self.state["player_list"]):
            return
        players, wins = {*player_list["players"]}, self.wins_in_the_list()
        for heir in (players - self.listed) & self.heirs.keys():
            self.listed = self.listed - {self.heirs.pop(heir)} | {heir}
        assert players <= self.listed
        assert len(self.listed - players) <= sum(bool(tie["winner"]) for tie in ties_in(player_list))
        if len(players) > 1 and not (self.state["match_winner"] or player_list["stalled"]):
            assert player_list["playing"]
        check_bracket(player_list, wins, self.ever_left)
        if not player_list["is_contest"]:
            self.check_the_streak()

    def check_the_streak(self):
        all_count = all(game.called and not game.was_cut_short for game in self.games_of_the_list() if game.win)
        check_streak(self.state["player_list"], self.wins_in_the_list(), all_count=all_count)

    def follow_renaming(self, game, was, now):
        """At the frame, a stranger takes the place of whoever they replace. In a match that is over, nobody moves."""
        before, after = self.state["player_list"], self.venue.state["player_list"]
        if not before or all(was[colour] == now[OTHER[colour]] for colour in was):
            return
        if game is self.game and not game.deciding_round:
            come = self.note_places_taken(before, was)
            if before["playing"] and {*before["playing"]} <= {*before["players"]}:
                assert {*now.values()} - self.ever_listed <= come
            self.ever_listed |= come
            beaten = (colour for colour in was if was[colour] not in before["players"] and was[colour] != now[colour])
            self.heirs |= {now[colour]: self.heirs.get(was[colour], was[colour]) for colour in beaten}
        elif not any(
            now[colour] in was.values() or now[colour] in self.ever_listed
            for colour in now
            if now[colour] != was[colour]
        ):
            self.check_that_nobody_has_moved(game, before, after)

    def note_places_taken(self, before, was):
        """Only those who play the match at the frame have come on to the list, and only for those who did before."""
        after = {*self.venue.state["player_list"]["players"]}
        come, gone = after - self.listed, {*before["players"]} - after
        assert come <= {*self.game.people.values()}
        self.listed = (
            self.listed - (gone & {name for people in (was, *self.game.seatings) for name in people.values()}) | come
        )
        return come

    def notice(self, **terms):
        """If a win is taken back, whoever stood in is playing at the frame after all."""
        before = self.state
        super().notice(**terms)
        is_reopened = before["match_winner"] and not self.state["match_winner"] and self.game.seatings
        if is_reopened and before["player_list"] and self.state["player_list"]:
            self.ever_listed |= self.note_places_taken(before["player_list"], {})

    def check_that_nobody_has_moved(self, game, before, after):
        if game.called and len(game.seatings) == 1:  # else the stand-in may be for another stand-in, from another list
            for key in ("players", "playing", "waiting", "champions", "next_text"):
                assert before[key] == after[key]

    # Matches

    def new_match(self):
        names = self.chance.choice([[], *[self.chance.sample(NAMES, 2)] * 3])
        first = self.chance.choice(["A", "B", None]) if all(colours_in(self.state).values()) else None
        assert self.tap("POST", "matches", players=names, first=first, first_to=self.chance.choice([None, 1, 2]))
        self.notice(colours_stay=False)
        self.meddled |= any(self.venue.columns)  # the host may have them play on from any discs

    def reseat(self, game, people):
        game.seatings.append(was := game.people)
        self.seat(game, was, people)

    def seat(self, game, was, now):
        game.people = now
        if game is self.game:
            self.droppers = {
                (colour, now.get(colour) if was.get(colour) == name else name) for colour, name in self.droppers
            }
        self.follow_renaming(game, was, now)

    def swap(self):
        if self.game.people and self.tap("POST", "corrections", kind="swap"):
            self.reseat(self.game, {OTHER[colour]: name for colour, name in self.game.people.items()})
        self.after_the_list_has_acted()

    def renamed(self, people):
        """One or both are respelt by way of a rename, or someone else steps in."""
        people = dict(people)
        for colour in self.chance.sample([*people], self.chance.choice([1, 1, 2])):
            others = [name for name in sorted(self.listed or NAMES) if name not in people.values()]
            people[colour] = self.chance.choice([self.new_name(), *self.chance.sample(others, min(1, len(others)))])
        return people

    def rename(self):
        if not (was := self.game.people):
            return
        people = self.renamed(was)
        order = self.chance.sample([*people], 2)
        side = next(side for side in "AB" if colour_of(side, colours_in(self.state)) == order[0])
        stayers = {*was.values()} & {*people.values()}
        is_plain = bool(stayers) and stayers == {name for colour, name in was.items() if people[colour] == name}
        first = None if is_plain and self.chance.random() < 0.5 else side
        if self.tap("POST", "corrections", kind="rename", players=[people[each] for each in order], first=first):
            self.reseat(self.game, people)
        self.after_the_list_has_acted()

    def respell(self):
        if not (names := sorted({*self.state["players"], *self.listed} - {*NAMES})):
            return
        old, new = self.chance.choice(names), self.new_name()
        if self.tap("POST", "names/respell", name=old, to=new):

            def respelt(people):
                return {colour: new if name == old else name for colour, name in people}

            for game in self.games.values():
                game.people, game.seatings = (
                    respelt(game.people.items()),
                    [respelt(each.items()) for each in game.seatings],
                )
            self.droppers = {(colour, new if name == old else name) for colour, name in self.droppers}
            for names in (self.listed, self.ever_listed, self.ever_left):
                names.symmetric_difference_update({old, new} if old in names else ())
        self.after_the_list_has_acted()

    def undo(self):
        what = self.state["undo_name"]
        if self.tap("POST", "corrections", kind="undo"):
            self.take_back(self.game, what)
            self.meddled |= what not in SEATINGS
        self.after_a_correction()

    def take_back(self, game, what):
        if what in SEATINGS:
            self.seat(game, game.people, game.seatings.pop())
        elif what == "the change of result" and game.rulings:
            self.rule(game, *game.rulings.pop())
        elif what == "the change of result":  # it came with a round from the match before, which is as the discs lay
            match_id = next(number for number, each in self.games.items() if each is game)
            match = self.get(f"matches/{match_id}/rounds/{max(game.results)}")
            (round_,) = match["rounds"]
            colour = round_["winner"] and colour_of(round_["winner"], match["colours"])
            self.rule(game, max(game.results), colour or {"draw": "draw"}.get(round_["result"]))
        elif game is not self.game:  # an award
            del game.results[max(game.results)]

    def meddle(self):
        column = self.chance.randint(1, 7)
        kinds = [
            {"kind": "accept"},
            {"kind": "enter", "column": column},
            {"kind": "change", "number": 1, "column": column},
        ]
        if all(colours_in(self.state).values()):
            self.meddled |= self.tap("POST", "corrections", **self.chance.choice(kinds))
            self.after_a_correction()

    def settle_round(self):
        if not self.state["plies"]:
            self.drop()
        side = self.chance.choice("AB")
        kinds = [{"kind": "restart"}, {"kind": "resign", "player": side}, {"kind": "award", "player": side}]
        self.tap("POST", "corrections", **self.chance.choice(kinds))
        self.after_a_correction()

    def after_a_correction(self):
        """The list may call another pair, if the correction has left this one's match unbegun."""
        game, match_id, number = self.game, self.match_id, self.state["round"]
        self.notice()
        if self.game is game:
            self.note_result()
        elif not self.has_ended(match_id, number):
            game.results.pop(number, None)

    def has_ended(self, match_id, number):
        rounds = self.venue.send("GET", f"matches/{match_id}/rounds/{number}").json().get("rounds", [])
        return any(each["result"] in ("win", "draw") for each in rounds)

    def put_right(self):
        """Any of the latest matches, in History."""
        if not (matches := [each for each in self.get("matches?limit=4") if not self.games[each["id"]].is_film]):
            return None
        match = self.chance.choice(matches)
        game, path = self.games[match["id"]], f"matches/{match['id']}/corrections"
        colours = {side: colour_of(side, match["colours"]) for side in "AB"}
        kind = self.chance.choice(self.AFTERTHOUGHTS)
        if kind == "undo":
            what = self.get(f"matches/{match['id']}/rounds/1")["undo_name"]
            assert self.tap("POST", path, kind="undo") == bool(what)
            self.meddled |= game is self.game and what not in (None, *SEATINGS)
            if what:
                self.take_back(game, what)
                return self.after_a_correction() if game is self.game else self.after_the_list_has_acted()
        elif kind == "result":
            self.decide(match, self.chance.randint(1, match["round_count"]))
        elif game.people:
            people = self.renamed(game.people) if kind == "rename" else {OTHER[c]: n for c, n in game.people.items()}
            names = {"players": [people[colours[side]] for side in "AB"], "first": "A"} if kind == "rename" else {}
            assert self.tap("POST", path, kind=kind, **names)
            self.reseat(game, people)
        return self.after_the_list_has_acted()

    def decide(self, match, number):
        game, word = self.games[match["id"]], self.chance.choice(["A", "B", "A", "B", "draw", "void"])
        if self.tap("POST", f"matches/{match['id']}/corrections", kind="result", number=number, result=word):
            game.rulings.append((number, game.results.get(number)))
            self.rule(game, number, colour_of(word, match["colours"]) if word in OTHER else {"draw": word}.get(word))
            self.meddled |= game is self.game

    def settle_doubt(self):
        """The host answers a check card, maybe long after its round; or gives an earlier round of this match."""
        if checks := self.get("checks"):
            check = self.chance.choice(checks)
            self.decide(self.get(f"matches/{check['match_id']}/rounds/{check['round']}"), check["round"])
        elif self.state["round"] > 1:
            self.decide(self.get(f"matches/{self.match_id}/rounds/1"), self.chance.randrange(1, self.state["round"]))
        self.after_the_list_has_acted()

    def rule(self, game, number, result):
        game.results = {n: each for n, each in (game.results | {number: result}).items() if each}

    def delete(self):
        numbers = [each["id"] for each in self.get("matches?limit=4") if each["id"] != self.match_id]
        if numbers and self.tap("DELETE", f"matches/{(number := self.chance.choice(numbers))}"):
            del self.games[number]
            self.recording_is_whole = False
            self.venue.look()
        self.after_the_list_has_acted()

    def pause(self):
        assert self.tap("PUT", "pause", paused=not self.state["paused"])
        self.after_a_correction()

    def change_language(self):
        """And back. The game is none the wiser, and all that is said of it meanwhile has its places filled."""
        language, before = self.chance.choice(languages()[1:]), self.state
        self.diary.append(f"the language is {language} for a moment")
        self.actions += 1
        said = self.venue.send("PUT", f"language?language={language}", {"language": language}).raise_for_status().text
        assert not re.search(r"\{\w+\}", said), said
        self.venue.send("PUT", "language", {"language": "en"}).raise_for_status()
        game = ("revision", "match_id", "grid", "players", "paused", "language")
        assert [self.state[key] for key in game] == [before[key] for key in game]
        self.after_the_list_has_acted()

    def rehearse(self):
        """Or finish the one that is under way. Nothing that is dropped meanwhile counts."""
        under_way, was_paused = (self.state["rehearsal"] or {}).get("asked"), self.state["paused"]
        done = self.tap("DELETE" if under_way else "POST", "rehearsal")
        self.after_a_correction()
        assert self.state["paused"] == (was_paused or done) or under_way

    def change_camera(self):
        """To a phone, which may never come. The game is none the wiser."""
        comes, game = self.chance.random() < 0.5, ("revision", "match_id", "grid", "players", "paused", "player_list")
        self.diary.append(f"a phone is asked for, and comes: {comes}")
        self.actions += 1
        self.venue.look()
        self.after_the_list_has_acted()
        before = self.state
        assert self.venue.send("POST", "phone/use").is_success
        answer = (
            self.venue.send("POST", "phone/frames", content=JPEG)
            if comes
            else self.venue.send("DELETE", "cameras/awaited")
        )
        self.venue.look()
        self.notice()
        assert (answer.is_success, self.state["source"]) == (True, "phone" if comes else before["source"])
        assert [self.state[key] for key in game] == [before[key] for key in game]

    def power_cut(self):
        """The list, the pause and the pair are as they were, and a replay of the run has made the same calls."""
        self.diary.append("power cut")
        self.actions += 1
        before = self.state
        self.venue.kill()
        if self.recording_is_whole and self.venue.keeps_flight:
            assert self.venue.replayed() == json.loads(json.dumps(self.venue.calls))
        self.venue.start()
        self.recording_is_whole = True
        self.notice()
        if before["match_id"] == self.state["match_id"] and before["plies"] == self.state["plies"] and not self.meddled:
            assert [self.state[key] for key in ("paused", "players")] == [before[key] for key in ("paused", "players")]
        assert bool(self.state["player_list"]) == bool(before["player_list"])
