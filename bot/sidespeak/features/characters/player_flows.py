"""The buttons with which a player changes their own sheet, or claims another hero."""

from sidespeak.features.characters.taps import ListHeroes
from sidespeak.features.conflicts.button_registry import TurnButton, add
from sidespeak.features.shared.taps import OpenEditor
from sidespeak_rules.characters import heroes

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
add(
    TurnButton(
        None,
        "Claim another hero",
        147,
        lambda _acting: ListHeroes(),
        likely="never",
        hint="Take a ready-made hero that the GM has offered.",
        when=lambda table, actor: actor.kind.in_the_party and bool(heroes.offered(table)),
    )
)
