"""The command with which the GM calls for a roll."""

from sidespeak.formats.typed import rungs
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.slash.options import Rung, Skill, Who
from sidespeak_rules.moves.calls import CallForRolls


@slash(
    "call",
    skill="The skill that they roll",
    who_="Who rolls, split by ; and by default every player character in the scene",
    secret="Each result is for its roller and you, and the difficulty for you alone",
)
def call(
    lookup: Lookup, skill: Skill, vs: Rung | None = None, who_: Who | None = None, secret: bool = False
) -> CallForRolls:
    """GM: ask for a roll from everyone, on one card."""
    lookup.named_a_secret |= secret
    # The call takes place in the first character's scene, so those in the user's scene go first.
    asked = sorted(lookup.several(who_), key=lambda key: not lookup.table.character(key).is_in(lookup.table.user_scene))
    return CallForRolls(lookup.skill(skill), rungs.read_if_any(vs), tuple(asked), secret)
