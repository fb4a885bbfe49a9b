"""The taps that any feature may put on its buttons."""

from sidespeak.ui.taps import Tap


class OpenSheet(Tap):
    character: int


class OpenPerson(Tap):
    """Show someone's entry in who's who."""

    character: int
    page: int = 0


class OpenEditor(Tap):
    character: int | None = None


class OpenDraft(Tap):
    draft: int


class OpenGmScreen(Tap):
    """Show the GM's screen, or one of its pages."""

    page: str = ""


class OpenPlayerScreen(Tap):
    """Show a character's screen, or one of its pages."""

    actor: int = 0  # by default, the character of whoever presses
    page: str = ""


class OnFlow(Tap):
    """Go on with a flow, which fills in a command by tapping."""

    name: str
    actor: int = 0
    picked: tuple[int, ...] = ()  # the `key` of each value that has been picked, or 0 for one that was left out
