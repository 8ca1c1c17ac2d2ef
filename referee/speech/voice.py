"""The system's own voice, as a program that reads its words from standard input, so that a name is never a command."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from collections.abc import Callable

from referee.words import Message

Voice = tuple[str, ...]  # a command

_LONGEST_S = 30
_SYSTEM_SPEECH = (
    "Add-Type -AssemblyName System.Speech;"
    "$speaker = New-Object System.Speech.Synthesis.SpeechSynthesizer;"
    "$voices = @($speaker.Voice) + ($speaker.GetInstalledVoices() | Where-Object Enabled).VoiceInfo;"
    "$voice = $voices | Where-Object {{ $_.Culture.TwoLetterISOLanguageName -eq '{language}' }}"
    " | Select-Object -First 1;"
    "if (-not $voice) {{ exit 1 }};"
    "$speaker.SelectVoice($voice.Name);"
)
_SPEAK_THE_INPUT = (
    "$speaker.Speak([IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd())"
)
# A Mac also lists joke voices, such as Bad News and Grandpa, which must not be the first choice.
_PLAIN_MAC_VOICES = ("Daniel", "Samantha", "Anna", "Thomas", "Amélie", "Mónica", "Paulina", "Xander", "Ellen")

HOW_TO_GET_ONE = Message("No voice is installed, so nothing is said. On Debian or a Pi: sudo apt install espeak-ng")
NONE_FOR_THE_LANGUAGE = Message(
    "This computer has no voice for the TV's language, so nothing is said. "
    "Add one in the computer's speech settings, or tap Speak calls on a phone."
)
NO_SOUND = Message(
    "No sound device can be reached, so nothing is heard. Connect a speaker, or tap Speak calls on a phone."
)


class VoiceError(Exception):
    """Nothing can be heard. The message says why, and what to try."""


def find_voice(language: str) -> Voice:
    """Finds a voice that speaks this language, which takes a moment. Raises `VoiceError` if there is none."""
    programs: dict[str, Callable[[str, str], Voice | None]] = {}
    if sys.platform == "darwin":
        programs["say"] = _mac_voice
    if sys.platform == "win32":
        programs["powershell"] = _windows_voice
    programs |= {"espeak-ng": _espeak_voice, "espeak": _espeak_voice}
    installed = [program for program in programs if shutil.which(program)]
    for program in installed:
        if voice := programs[program](program, language):
            return voice
    raise VoiceError(NONE_FOR_THE_LANGUAGE if installed else HOW_TO_GET_ONE)


def say(voice: Voice, words: str) -> None:
    """Speaks, and returns when the words have been said. Raises `VoiceError`."""
    plain = re.sub(r"[\[\]]", " ", words)  # both `say` and eSpeak take what is in [[ ]] for instructions
    done = _run(voice, plain)
    if done.returncode:
        raise _could_not_speak(voice)
    # With no sound device eSpeak still exits with 0. So it does with a sound server that plays to nowhere.
    if re.search(rb"^error: ", done.stderr, re.MULTILINE) or _plays_to_nowhere():
        raise VoiceError(NO_SOUND)


def try_silently(voice: Voice) -> None:
    """Tries the voice without a sound. Raises `VoiceError` if words would not be heard."""
    say(voice, " ")


def _espeak_voice(program: str, language: str) -> Voice | None:
    voice = (program, "-v", language, "-b", "1", "-s", "160", "--stdin")  # UTF-8, slowly
    return None if _run((*voice, "-q")).returncode else voice


def _mac_voice(program: str, language: str) -> Voice | None:
    listing = _run((program, "-v", "?")).stdout.decode(errors="replace")
    names: list[str] = re.findall(rf"^(.+?) +{language}_\w+ +#", listing, re.MULTILINE)
    plain = [name for name in names if name.startswith(_PLAIN_MAC_VOICES)]
    return (program, "-v", (plain or names)[0]) if names else None


def _windows_voice(program: str, language: str) -> Voice | None:
    command = (program, "-NoProfile", "-NonInteractive", "-Command")
    choosing = _SYSTEM_SPEECH.format(language=language)
    return None if _run((*command, choosing)).returncode else (*command, choosing + _SPEAK_THE_INPUT)


def _plays_to_nowhere() -> bool:
    """Whether PulseAudio or PipeWire has only the "Dummy Output" that they make up when they have no device."""
    return bool(shutil.which("pactl")) and _run(("pactl", "get-default-sink")).stdout.strip() == b"auto_null"


def _run(command: tuple[str, ...], words: str = "") -> subprocess.CompletedProcess[bytes]:
    text = words.encode(errors="replace")
    try:
        return subprocess.run(command, input=text, capture_output=True, timeout=_LONGEST_S, check=False)
    except (OSError, subprocess.SubprocessError) as error:
        raise _could_not_speak(command) from error


def _could_not_speak(command: tuple[str, ...]) -> VoiceError:
    return VoiceError(Message("{program} could not speak. Check the speaker; the game goes on.", program=command[0]))
