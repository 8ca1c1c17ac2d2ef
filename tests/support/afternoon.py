"""Scripted play at a `Venue`, by people who do as the page says."""

from tests.support.model_party import OTHER, colour_of, colours_in, told_by
from tests.support.served import until
from tests.support.venue import Venue


class Afternoon(Venue):
    def __init__(self, folder, kind=None, names="", **terms):
        super().__init__(folder)
        if kind:
            self.ask("PUT", "list", kind=kind, players=names.split(), **terms)

    def ask(self, method, path, **body):
        answer = self.send(method, path, body or None)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def refusal(self, method, path, **body):
        answer = self.send(method, path, body or None)
        assert answer.is_client_error
        return answer.text

    def edit(self, kind, name=None):
        self.ask("POST", "list/edits", kind=kind, **({"name": name} if name else {}))

    def correct(self, kind, match=None, **fields):
        self.ask("POST", f"matches/{match}/corrections" if match else "corrections", kind=kind, **fields)

    @property
    def shown(self):
        return self.state["player_list"]

    @property
    def pair(self):
        return " ".join(self.state["players"])

    @property
    def colours(self):
        return {name: colour for colour, name in told_by(self.state).items()}

    @property
    def standings(self):
        """Of those who have won or lost."""
        table = {each["name"]: (each["wins"], each["losses"]) for each in self.ask("GET", "standings")}
        return {name: score for name, score in table.items() if any(score)}

    @property
    def latest_match(self):
        return self.ask("GET", "matches")[0]["id"]

    def play(self, moves, colour=None):
        """In turn, from `colour`, or else from whoever the page says."""
        state = self.state
        colour = colour or (state["turn"] and colour_of(state["turn"], colours_in(state))) or "red"
        for column in moves:
            self.columns[int(column) - 1].append(colour)
            self.look()
            colour = OTHER[colour]

    def empty(self):
        self.columns = [[] for _ in self.columns]
        self.look()

    def win(self, name):
        """Before any colour has been seen, the first name starts."""
        self.play(
            "1212121" if name in (*self.colours, self.state["players"][0]) else "71212121", self.colours.get(name)
        )

    def wins(self, name):
        """Then the frame is emptied. Gives the next pair."""
        self.win(name)
        self.empty()
        return self.pair


class Wedding(Afternoon):
    """Each guest's phone goes by their name."""

    def __init__(self, folder, names="", **terms):
        super().__init__(folder, "walk_up", **terms)
        for name in names.split():
            self.join(name).raise_for_status()

    def join(self, name, phone=None):
        return self.send("POST", "queue", {"name": name}, phone=phone or name)

    def place(self, name):
        return self.send("GET", "queue", phone=name).json()["places"][-1]

    @property
    def line(self):
        return " ".join(self.shown["players"])


def in_event(home, title, kind=None, names=""):
    """Gives an afternoon within a new event, with a list if a kind is named."""
    host = Afternoon(home)
    host.event = host.ask("POST", "occasions", name=title)["uid"]
    if kind:
        host.ask("PUT", "list", kind=kind, players=names.split())
    return host


def wanted(host):
    """Waits for the column in which the referee, as a player, wants its disc."""
    return until(lambda: host.look() or host.state["wanted_column"])
