"""`referee watch` referees a game from a camera, a film or a folder of photos."""

from __future__ import annotations

import os
from argparse import Namespace
from dataclasses import replace

from referee.cli.running.plan import plan_of
from referee.cli.running.refereeing import asks_for_dashboard, asks_for_speech, referee_source
from referee.cli.running.sequels import go_on
from referee.home import home
from referee.live.modes import Mode
from referee.log_file import log_everything
from referee.settings import load_settings
from vision import open_source
from vision.sources.phone import Phone


def run(args: Namespace) -> int:
    settings = load_settings(home()).overridden(vars(args))
    if settings.source is None:
        raise args.usage_error("give a SOURCE, such as 0 for the first camera")
    plan = plan_of(args, settings)
    if not (os.path.isfile(settings.source) or os.path.isdir(settings.source)):
        log_everything()
    with open_source(settings.source, *args.chapters) as source:
        if isinstance(source, Phone) and args.dashboard is False:
            raise args.usage_error("a phone sends its pictures to the dashboard, so leave --no-dashboard out")
        if args.walk_up is not None and args.dashboard is False:
            raise args.usage_error("guests join the line on the dashboard, so leave --no-dashboard out")
        asked = asks_for_dashboard(args) or isinstance(source, Phone) or (source.live and args.walk_up is not None)
        settings = replace(settings, dashboard=asked or (source.live and settings.dashboard))
        if not source.live:  # a file opens no port, makes no sound and keeps no clip, unless a flag asks for it
            settings = replace(
                settings,
                leds=args.leds,
                webhook=args.webhook,
                browser=bool(args.browser),
                speak=asks_for_speech(args),
                clips=bool(args.clips),
            )
        ending = referee_source(args, settings, source, home(), plan, Mode())
    return go_on(args, ending)
