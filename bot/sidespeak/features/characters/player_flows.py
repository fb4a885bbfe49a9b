"""The button with which a player changes their own sheet."""

from sidespeak.features.conflicts.button_registry import TurnButton, add
from sidespeak.features.shared.taps import OpenEditor

add(
    TurnButton(
        None,
        "Change my sheet",
        146,
        lambda acting: OpenEditor(acting.actor.id),
        likely="never",
        hint="Edit your aspects, skills or gear. The GM must approve it.",
        when=lambda table, actor: actor.kind.in_the_party and actor.player == table.user,
    )
)
