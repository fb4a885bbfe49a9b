"""A refusal that the bot makes itself. Those of the rules have no words until `cards.words` gives them some."""

from collections.abc import Sequence

from sidespeak_rules import Refused


class Explained(Refused):
    """Nothing changed. The text gives the player the cause and a way forward."""

    text: str
    details: Sequence[str] = ()

    def __str__(self) -> str:
        return self.text
