"""The tap that turns the pages of who's who."""

from sidespeak.ui.taps import Tap


class ListPeople(Tap):
    page: int = 0
