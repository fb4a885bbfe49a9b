"""The taps and actions that are carried by the buttons and forms for speech."""

from sidespeak.ui.taps import Tap, allow
from sidespeak_rules.moves.story import speech


class SaveSpeech(Tap):
    speaker: int = 0  # 0 in the GM's form, which asks for a name


class OpenSpeechForm(Tap):
    card: int


class SaveEditedSpeech(Tap):
    card: int


allow(speech.DeletePassage, fresh=False)
