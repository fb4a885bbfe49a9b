"""The taps and actions that are carried by the buttons for scenes."""

from sidespeak.ui.taps import Tap, allow
from sidespeak_rules.moves.scenes import ending, entering, prepared_scenes


class ListScenes(Tap):
    page: int = 0
    search: str = ""


class ReadPlan(Tap):
    """Show a prepared scene to the GM."""

    plan: int
    page: int | None = None  # of its full text, or None for the page that changes it


class OpenPlan(Tap):
    """Start a prepared scene."""

    plan: int


class EndFromList(Tap, subject=lambda tap: tap.scene, fresh=True):
    """End a scene from the GM's list of scenes."""

    scene: int


class OpenBeats(Tap):
    """Show the GM all the notes and beats of the scene that is under way."""


class OnBeat(Tap):
    """Play a beat, and show the GM's screen again."""

    plan: int
    beat: int
    again: bool = False


class ChooseNextScene(Tap):
    """Show the GM the scenes that could start now."""


class OpenPlanForm(Tap):
    """Open the form that writes a prepared scene."""

    plan: int = 0  # 0 for a new one


class SavePlan(Tap):
    plan: int = 0  # 0 for a new one


class RemoveFromPlan(Tap):
    """Take a beat, a counter or one of the cast out of a prepared scene."""

    plan: int
    part: int  # its key


allow(ending.EndScene, subject=lambda action: action.scene or 0)
allow(entering.Enter, prepared_scenes.RemovePlan)
