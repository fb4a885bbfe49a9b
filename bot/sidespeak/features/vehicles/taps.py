"""The taps that are carried by the buttons on a vehicle's sheet."""

from typing import Literal

from sidespeak.ui.taps import Tap


class OnVehicle(Tap):
    """Board, steer, leave or repair a vehicle."""

    vehicle: int
    what: Literal["board", "helm", "leave", "repair"]
