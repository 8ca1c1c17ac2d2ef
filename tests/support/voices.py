"""Stands in for a browser's voices, of which a test machine has none."""

import json

_SCRIPT = """
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
speechSynthesis.getVoices = () => voices.map(([lang, localService]) => ({ lang, localService, default: false }));
window.spoken = [];
speechSynthesis.speak = (utterance) => spoken.push((window.said = utterance).text);
"""


def with_voices(*languages):
    """Gives a script after which a page has these voices. It keeps the texts in `spoken`, and the last in `said`."""
    return f"window.voices = {json.dumps([[language, True] for language in languages])};{_SCRIPT}"


LISTENING = with_voices("en-GB")
