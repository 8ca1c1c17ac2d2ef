"""A computer with the real eSpeak NG and no sound device, until one is plugged in."""

import os
import shutil

from tests.support.tools import require


class Sound:
    def __init__(self, folder, monkeypatch):
        require(shutil.which("espeak-ng"), "espeak-ng")
        self._devices, self._pactl = folder / "asound.conf", folder / "pactl"
        self._devices.touch()
        monkeypatch.setenv("ALSA_CONFIG_PATH", str(self._devices))
        monkeypatch.setenv("PULSE_SERVER", f"unix:{folder / 'no-server'}")
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def plug_in(self):
        self._devices.write_text("pcm.default { type null }")

    def serve(self, sink):
        """A sound server says that it plays to this."""
        self._pactl.write_text(f"#!/bin/sh\necho {sink}\n")
        self._pactl.chmod(0o755)
