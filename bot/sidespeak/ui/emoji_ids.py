"""The names of the bot's emoji, and the ids that Discord has given to them and to the commands."""

from collections.abc import Mapping
from dataclasses import dataclass, field

BOXES = 9  # a longer track is written as text
_FACES = {1: "plus", 0: "blank", -1: "minus"}


# If an emoji's picture changes it needs a new name, because only missing names are uploaded.
def die(face: int, *, kept: bool) -> str:
    """Return the name of the emoji for a die's face."""
    return f"fudge_{_FACES[face]}{'' if kept else '_dropped'}"


def box(number: int, *, marked: bool) -> str:
    """Return the name of the emoji for a stress box."""
    return f"box_{number}{'_marked' if marked else ''}"


EMOJI = (
    *(die(face, kept=kept) for kept in (True, False) for face in _FACES),
    *(box(number, marked=marked) for marked in (False, True) for number in range(1, BOXES + 1)),
)


@dataclass(frozen=True)
class DiscordIds:
    """The ids of the application's emoji and commands. Plain text is shown for any that has no id."""

    emoji: Mapping[str, int] = field(default_factory=dict)
    commands: Mapping[str, int] = field(default_factory=dict)  # by their whole names, such as "scene start"

    def row_of(self, names: list[str]) -> str | None:
        """Write some emoji side by side, or return None unless all of them are there."""
        if not self.emoji.keys() >= set(names):
            return None
        return "".join([f"<:{name}:{self.emoji[name]}>" for name in names])

    def mention(self, text: str) -> tuple[str, str] | None:
        """Split text that starts with a command into a clickable mention of it and the rest, or return None."""
        words = text.removeprefix("/").split(" ")
        for length in (2, 1) if text.startswith("/") else ():
            if (name := " ".join(words[:length])) in self.commands:
                return f"</{name}:{self.commands[name]}>", text[len(name) + 1 :]
        return None
