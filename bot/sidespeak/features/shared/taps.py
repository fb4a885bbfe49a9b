"""The taps of `characters` that features below it also put on their buttons."""

from sidespeak.ui.taps import Tap


class OpenSheet(Tap):
    character: int


class OpenEditor(Tap):
    character: int | None = None


class OpenDraft(Tap):
    draft: int
