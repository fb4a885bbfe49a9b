"""The rank that someone rolls: their own or a companion's, and the spells on it."""

from collections.abc import Collection

from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.maths import magic
from sidespeak_rules.state.aspects import Spell
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Term


def helper(table: Table, character: Character, rolled: str) -> Character | None:
    """Return the companion who helps with a skill by having it too."""
    companion = people.attached(table, character, "companion") if table.rules.companions == "reloaded" else None
    return companion if companion and companion.rank(rolled) > 0 else None


def terms(table: Table, character: Character, rolled: str, room: Viewer) -> list[Term]:
    own, companion = Term("skill", character.rank(rolled), skill=rolled), helper(table, character, rolled)
    if not companion:
        return [own]
    name = companion.name_for(room)
    lent = Term("lent", companion.rank(rolled), name, rolled)
    return [lent if lent.value > own.value else own, Term("helps", 1, name)]


def helped(table: Table, character: Character, rolled: str) -> int:
    return sum(term.value for term in terms(table, character, rolled, table.room))


def spells_on(table: Table, character: Character, skills: Collection[str], room: Viewer) -> list[Spell]:
    """Return the spells that bear on a roll. One on a place in a private thread is for the rolls made there."""
    around = [spell for spell in table.scene.spells if room.knows(spell.known_to)]
    return [spell for spell in (*character.spells, *around) if spell.skill in skills and spell.rolls_left != 0]


def enchantment(table: Table, character: Character, skills: Collection[str]) -> int:
    return sum(magic.strongest([spell.size for spell in spells_on(table, character, skills, table.room)]))
