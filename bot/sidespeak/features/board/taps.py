"""The taps that are carried by the board's own buttons."""

from sidespeak.ui.taps import Tap
from sidespeak_rules.state.campaign import MAIN_SCENE


class OpenBoard(Tap):
    scene: int = MAIN_SCENE


class OpenVehicles(Tap):
    scene: int = MAIN_SCENE
