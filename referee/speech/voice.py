"""The system's own voice, as a program that reads its words from standard input, so that a name is never a command."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys

Voice = tuple[str, ...]  # a command

_ESPEAK: list[Voice] = [(name, "-b", "1", "-s", "160", "--stdin") for name in ("espeak-ng", "espeak")]  # UTF-8, slowly
_SYSTEM_SPEECH = (
    "Add-Type -AssemblyName System.Speech;"
    "$words = [IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd();"
    "(New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak($words)"
)
_OWN: dict[str, list[Voice]] = {
    "darwin": [("say",)],
    "win32": [("powershell", "-NoProfile", "-NonInteractive", "-Command", _SYSTEM_SPEECH)],
}
_LONGEST_S = 30
HOW_TO_GET_ONE = "No voice is installed, so nothing is said. On Debian or a Pi: sudo apt install espeak-ng"


class VoiceError(Exception):
    pass


def find_voice() -> Voice | None:
    return next((command for command in _OWN.get(sys.platform, []) + _ESPEAK if shutil.which(command[0])), None)


def say(voice: Voice, words: str) -> None:
    """Returns when they have been said. Raises `VoiceError`."""
    plain = re.sub(r"[\[\]]", " ", words)  # both `say` and eSpeak take what is in [[ ]] for instructions
    try:
        subprocess.run(voice, input=plain.encode(errors="replace"), capture_output=True, timeout=_LONGEST_S, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        raise VoiceError(f"{voice[0]} could not speak. Check the speaker; the game goes on.") from error
