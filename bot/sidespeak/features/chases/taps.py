"""The taps and actions that are carried by a chase's buttons."""

from sidespeak.ui.taps import Tap, allow
from sidespeak_rules.extras import chase_hits, chases
from sidespeak_rules.state.campaign import MAIN_SCENE


class OpenRun(Tap):
    """Show the choices for the next run in a chase."""

    scene: int = MAIN_SCENE
    helper: int | None = None
    skill: int | None = None  # the helper's, by its key


allow(chases.Run, chase_hits.CutOff)
