"""How far the judging of a file has got. The command's lines are English, so all that they say is worded afresh."""

from __future__ import annotations

from pydantic import BaseModel, Field, PrivateAttr, field_serializer

from referee import clock
from referee.records.record import MatchSummary
from referee.rules import Side
from referee.rules.verdict import verdict_on
from referee.sheet import ColoursSeen, Scoresheet
from referee.sheet.colour_words import say_colour
from referee.sheet.commentary import say
from referee.sheet.lines import Json
from referee.sheet.parsing import read_line
from referee.sheet.verdict_words import say_verdict
from referee.words import Listed, Message, Plural, Sentences, Words, all_worded


class Job(BaseModel):
    id: int
    name: str
    progress: float = 0  # from 0 to 1
    done: bool = False
    text: Words = Field(default_factory=lambda: Message("Waiting its turn…"))  # the latest call, or how it ended
    error: Words | None = None
    photo: Json | None = None  # as `referee read` gives it, with the `colour_texts` of its `colours`
    match_id: int | None = None
    _sheet: Scoresheet = PrivateAttr(default_factory=Scoresheet)  # of a film's match, so far

    def note(self, fields: Json) -> None:
        """Takes in one of the JSON lines that the command has printed."""
        match fields:
            case {"type": "progress", "share": share}:
                self.progress = share
            case {"type": kind} if kind != "status":
                self._note_call(fields)
            case {"file": _, "grid": _}:
                self.photo = _photo(fields)
            case {"imported": added, "known": known}:
                self.text = Message("Matches imported: {added}. Here already: {known}.", added=len(added), known=known)
                if conflicts := fields.get("conflicts"):
                    self.error = Sentences(self.text, _say_conflicts(conflicts))

    def _note_call(self, fields: Json) -> None:
        entry = read_line(fields | {"at": clock.now()}).entry
        self._sheet = self._sheet.after(entry)
        if not isinstance(entry, ColoursSeen):
            self.text = say(entry, self._sheet)

    @field_serializer("photo", when_used="json")
    def _worded_photo(self, photo: Json | None) -> Json | None:
        return all_worded(photo)


def say_result(match: MatchSummary) -> Words:
    """Says who has won a match or leads it, and by what score."""
    first, second = sorted(Side, key=match.score.__getitem__, reverse=True)
    winners, losers = match.names(first), match.names(second)
    score = f"{match.score[first]}\N{EN DASH}{match.score[second]}"
    values = {"first": Listed(winners), "second": Listed(losers), "score": score}
    if match.score[first] == match.score[second]:
        return Message("{first} and {second} are level, {score}.", **values)
    # Translators: The second form is for a team of two.
    return Plural("{first} beat {second}, {score}.", "{first} beat {second}, {score}.", len(winners), **values)


def _photo(reading: Json) -> Json:
    colours = reading["colours"]
    words = {
        "text": say_verdict(verdict_on(reading["grid"]), colours),
        "colour_texts": {side: say_colour(name) for side, name in colours.items()},
    }
    return {key: value for key, value in reading.items() if key != "file"} | words


def _say_conflicts(match_ids: list[int]) -> Words:
    return Plural(
        "Left out, since it is here with another log: match {numbers}. "
        "To take the file's, delete yours and import again.",
        "Left out, since they are here with other logs: matches {numbers}. "
        "To take the file's, delete yours and import again.",
        len(match_ids),
        numbers=Listed(match_ids),
    )
