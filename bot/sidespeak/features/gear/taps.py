"""The taps that are carried by the forms for gear."""

from sidespeak.ui.taps import Tap


class SaveDesign(Tap):
    """Submit the form that designs an invention."""

    character: int
