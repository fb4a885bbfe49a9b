"""Recording where a character was last seen, for each audience that saw them there.

A sighting is written only as someone leaves a scene or is hidden. That action changes them anyway, so the record
prevents no undo, and costs other actions nothing.
"""

from sidespeak_rules import limits
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import Character, Sighting
from sidespeak_rules.state.scene import Scene


def record(table: Table, character: Character) -> None:
    """Record that a character was seen in the scene where this action found them, if anyone there could see them."""
    was = table.docs.store.load(character.id)
    if not isinstance(was, Character) or was.stage == "offstage":
        return
    scene = table.docs.store.load(was.scene)  # as stored, since a scene that is ending has lost its name by now
    if not isinstance(scene, Scene) or not scene.is_up or not was.seen_by(scene.room):
        return
    if not scene.secret:
        character.sightings = [Sighting(scene.name, table.number)]
        return
    audience = tuple(sorted({scene.id, *table.secrecy.inside(scene.id)} - {table.campaign.gm}))
    public = [each for each in character.sightings if each.known_to is None]
    private = [each for each in character.sightings if each.known_to not in (None, audience)]
    private.append(Sighting(scene.name, table.number, audience))
    character.sightings = [*public, *private[1 - limits.SIGHTINGS :]]
