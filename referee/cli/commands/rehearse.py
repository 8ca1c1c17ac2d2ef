"""`referee rehearse` watches a short trial, and says whether the referee can be left alone."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator

from referee.cli.printing.json_lines import print_line
from referee.cli.printing.overlays import Overlays
from referee.home import home
from referee.jobs import Runner
from referee.profiles import Profiles
from referee.rehearsal import Assessment, Rehearsal, RehearsalStep
from referee.speech.loudspeaker import Loudspeaker
from vision import Frame, Observation, Reader, open_source
from vision.sources.phone import Phone
from vision.sources.source import Source


def run(args: Namespace) -> int:
    try:
        overlays = Overlays(args.overlay, [args.source]) if args.overlay else None
    except ValueError as error:
        raise args.usage_error(f"--overlay: {error}") from None
    rehearsal = Rehearsal()
    with open_source(args.source) as source, Loudspeaker(lambda: None, Runner(), drops=False) as voice:
        if isinstance(source, Phone):
            raise args.usage_error("to rehearse through a phone, use the Camera page of: referee dashboard")
        voice.switch(on=source.live if args.speak is None else args.speak)
        try:
            _watch(source, rehearsal, voice, as_json=args.json)
        finally:  # Ctrl-C, or a film that breaks off, still gets a verdict on what was seen
            picture_bgr = rehearsal.picture()
            drawn = overlays is None or picture_bgr is None or overlays.save("rehearsal", picture_bgr)
            assessment = rehearsal.assess()
            _tell(assessment, as_json=args.json)
            voice.say(assessment.verdict.words)
    return 0 if drawn else 1


def _watch(source: Source, rehearsal: Rehearsal, voice: Loudspeaker, *, as_json: bool) -> None:
    """Feeds the rehearsal, and asks for each step in turn. A film is only watched to its end."""
    asked = None
    ticked = set[RehearsalStep]()
    for frame, observation in _observed(source):
        rehearsal.see(frame, observation)
        for step in (step for step in RehearsalStep if step in rehearsal.steps.done - ticked):
            ticked.add(step)
            _tell_step(step, frame.t, done=True, as_json=as_json)
        if source.live and rehearsal.is_over:
            return
        if source.live and asked is not rehearsal.steps.asked:
            asked = rehearsal.steps.asked
            if asked:
                _tell_step(asked, frame.t, done=False, as_json=as_json)
                voice.say(asked.words)


def _observed(source: Source) -> Iterator[tuple[Frame, Observation]]:
    reader = Reader(Profiles(home()).load(source.identity).hint)
    for frame in source:
        if frame.image_bgr is None or frame.t >= source.wanted_t:
            observation = reader.observe(frame)
            source.wanted_t = observation.next_look_t
            yield frame, observation


def _tell_step(step: RehearsalStep, t: float, *, done: bool, as_json: bool) -> None:
    if as_json:
        print_line({"t": round(t, 3), "type": "step", "step": step, "done": done, "text": step.words})
    else:
        print(f"[{'x' if done else ' '}] {step.words}", flush=True)


def _tell(assessment: Assessment, *, as_json: bool) -> None:
    advice = list(assessment.advice.values())
    if as_json:
        measured = {"margin": assessment.margin, "weak_holes": assessment.weak_holes}
        print_line({"type": "verdict", "verdict": assessment.verdict, "advice": advice, **measured})
    else:
        print("", *(f"- {words}" for words in advice), assessment.verdict.words, sep="\n")
