"""Keeps the hypotheses up with the evidence, and gives out the events that they agree on."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from referee.judge.board import PLACES, Board, Event, Kind, Unclear
from referee.judge.tracking.beam import Hypothesis, ranked, search
from referee.judge.tracking.clarity import Clarity
from referee.judge.tracking.colours import DiscColours
from referee.judge.tracking.commit_rule import CommitRule
from referee.judge.tracking.explaining import Explainer
from referee.judge.tracking.history import History
from referee.judge.tracking.likelihood import Likelihood
from referee.judge.tracking.places import NOWHERE, codes, index_of
from referee.judge.tracking.proposals import Proposer
from referee.judge.tracking.sightings import Sightings
from referee.judge.tracking.spells import Spells
from referee.judge.tracking.story import BEFORE
from referee.rules import Cell, Side, Variant
from referee.sheet.lineup import Colours
from vision import Observation
from vision.reading.palette import Palette


class Tracker:
    def __init__(self, variant: Variant, colours: Colours = (None, None)) -> None:
        self.given = History(variant)  # since the last emptying or correction
        # What the rulings expect.
        self.starter: Side | None = None
        self.round_over = False
        self._sightings = Sightings()
        self._spells = Spells(self._sightings)
        self._colours, self._likelihood = (
            DiscColours(self._spells, Palette.of_colours(colours)),
            Likelihood(self._spells),
        )
        self._commit_rule = CommitRule(self._sightings, self._spells, self.is_new_colour)
        self._last_round, self.clarity = self._colours.palette, Clarity(self._likelihood)
        self._hypotheses = [Hypothesis(self.given, 0)]
        self._searched: tuple[object, ...] = ()
        self._odds = self._likelihood.latest()
        self._proposer, self._weighed = Proposer(), (b"", b"")

    @property
    def leader(self) -> History:
        return self._hypotheses[0].history

    @property
    def colours(self) -> Colours:
        return self._colours.remembered.colours

    def see(self, observation: Observation) -> Iterator[History]:
        """Each account that is now ready. It tells more than the last, or tells it otherwise."""
        evidence, sightings = observation.evidence, self._sightings
        sightings.note(observation)
        if evidence is None:
            return
        self._spells.note(evidence)
        self._colours.note(
            evidence.readings, codes(self.given.board), codes(self.leader.board), int(self.starter is Side.B)
        )
        self._search()
        passed_s = np.inf if observation.settled else sightings.passed_s
        while ready := self._commit_rule.ready(self._hypotheses, self.given, passed_s, round_over=self.round_over):
            yield self._give_out(ready)
            passed_s = passed_s if observation.settled else 0

    def start_from(self, board: Board, turn: Side | None, overruled: Collection[Cell], variant: Variant) -> None:
        """What a person or the record says outweighs all that was seen before."""
        # Any other cell that the camera has otherwise is still to be explained.
        self._spells.forget(codes(board) != codes(self.leader.board), np.array([cell in overruled for cell in PLACES]))
        self.clarity.forget()
        stated = Event(Kind.FOUND, Board().changes_to(board), -np.inf, -np.inf, stated=True)
        found = History(variant).after(stated)
        self.given = replace(found, turn=turn, stored=found.stored or self.round_over)
        self._hypotheses, self._searched = [Hypothesis(self.given, 0)], ()

    def start_afresh(self, variant: Variant) -> None:
        """As at first sight. But a board that was last seen empty may have had a first disc dropped in it since."""
        last, t = self.leader, self._sightings.t
        self.given = History(variant)
        self._spells.forget(NOWHERE, NOWHERE)
        self._hypotheses, self._searched = [Hypothesis(self.given, 0)], ()
        if last.events and not last.board.count():
            self._hypotheses.insert(0, Hypothesis(self.given.after(Event(Kind.FOUND, (), t, t)), 0))

    def is_new_colour(self, event: Event) -> bool:
        """Whether it is one of a round's first two discs, and unlike its side's in the last round."""
        if event.kind is not Kind.LANDED or event not in self.leader.events[1:3]:
            return False
        other = self._last_round.are_other_colours(self._colours.embeddings[[index_of(event.cell)]])
        return bool(other[0, int(event.side is Side.B)])

    def overruled(self) -> list[Cell]:
        """The cells in which a person has overruled the camera, and the camera still sees otherwise."""
        latest = self._spells.latest
        seen = (latest["look"] > 0) * (1 + latest["gaps"].argmin(axis=1))
        return [PLACES[index] for index in np.flatnonzero(latest["overruled"] & (seen != codes(self.given.board)))]

    def unclear(self) -> Unclear:
        return self.clarity.of(self.given, self._sightings.unseen)

    def unexplained(self) -> int:
        """How many cells have changed to something that the history does not hold."""
        latest = self._spells.latest
        changed = latest["settled"] & (latest["mean_change"] > 0) & self._sightings.in_view
        return int(np.count_nonzero(changed & ((latest["look"] > 0) != (codes(self.leader.board) > 0))))

    def hidden_s(self) -> float:
        """For how long a disc could have landed unseen."""
        seen_t = self._sightings.seen_t
        return self._sightings.t - min((seen_t[index_of(cell)] for cell in self.given.board.landings()), default=np.inf)

    def _search(self) -> None:
        """Only when there is something new to go by, since it is most of the cost."""
        likelihood, sightings = self._likelihood, self._sightings
        if self._searched and self._weighed == (self._spells.gist(), sightings.unseen.tobytes()):
            return
        self._weighed = (self._spells.gist(), sightings.unseen.tobytes())
        likelihood.weigh()
        grounds = (self._spells.latest["before_t"].tobytes(), sightings.unseen.tobytes())
        if grounds != self._searched or abs(likelihood.latest() - self._odds).max() > 1:
            self._searched, self._odds = grounds, likelihood.latest()
            explainer = Explainer(sightings, likelihood, self.given, self.starter, self.round_over)
            self._hypotheses = search([history for history, _ in self._hypotheses], explainer, self._proposer)
        if self.leader.events == self.given.events:
            self.clarity.note(self.leader)

    def _give_out(self, history: History) -> History:
        """No further than an emptying, at which the histories start afresh."""
        fresh = [n for n, event in enumerate(history.events) if n and event.kind is Kind.EMPTIED]
        told = history.up_to(fresh[0] + 1) if fresh else history
        self.clarity.note_given(told, told.shared_length(self.given))
        self._spells.keep(told.story[BEFORE, :, 0] >= self._spells.latest["before_t"])
        if self.given.events and not history.events[0].changes and self.given.events[0].changes:
            self._colours.remembered = self._last_round  # discs that were never there have no colour to teach
        self.given, histories = told, [history for history, _ in self._hypotheses]
        if fresh:
            self._last_round = self._colours.remembered
            start = History(told.variant, story=told.up_to(fresh[0]).story)
            histories = [start.after(*each.events[fresh[0] :]) for each in histories if each.extends(told)]
            self.given = histories[0].up_to(1)
        self._colours.remember(codes(self.given.board))
        self._hypotheses = ranked(histories, self._likelihood, self.given)
        return told
