"""The rank that someone rolls: their own or a companion's, and the spells on it."""

from collections.abc import Collection

from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.maths import spell_formulas
from sidespeak_rules.state.aspects import Spell
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Term
from sidespeak_rules.state.sheet import Gear


def helper(table: Table, character: Character, rolled: str) -> Character | None:
    """Return the companion who helps with a skill by having it too."""
    companion = people.attached(table, character, "companion") if table.rules.companion.lends_skills else None
    return companion if companion and companion.rank(rolled) > 0 else None


def terms(table: Table, character: Character, rolled: str, room: Viewer) -> list[Term]:
    """Return the terms for a skill: the higher of the character's rank and a helping companion's, and +1 for help."""
    own, companion = Term("skill", character.rank(rolled), skill=rolled), helper(table, character, rolled)
    if not companion:
        return [own]
    name = companion.name_for(room)
    lent = Term("lent", companion.rank(rolled), name, rolled)
    return [lent if lent.value > own.value else own, Term("helps", 1, name)]


def helped(table: Table, character: Character, rolled: str) -> int:
    """Return a character's rank in a skill, with any companion's help."""
    return sum(term.value for term in terms(table, character, rolled, table.secrecy.room))


def spells_on(
    table: Table, character: Character, skills: Collection[str], room: Viewer, in_use: Gear | None = None
) -> list[Spell]:
    """Return the spells that apply to a roll.

    A spell cast on a place in a private thread applies only to the rolls made in that thread.
    """
    around = [spell for spell in table.scene.spells if room.knows(spell.known_to)]
    lasting = [spell for spell in (*character.spells, *around) if not spell.is_spent]
    return [spell for spell in lasting if _spell_applies(table, character, spell, skills, in_use)]


def is_for_fighting(table: Table, item: Gear) -> bool:
    """Say whether an item is armor or a weapon."""
    return item.armor or item.skill in table.rules.attacks


def _spell_applies(
    table: Table, character: Character, spell: Spell, skills: Collection[str], in_use: Gear | None
) -> bool:
    """Say whether a spell on a character, or on one of their items, counts for a roll of these skills."""
    if spell.item is None:
        return spell.skill in skills
    item = next((each for each in character.sheet.gear if each.name == spell.item), None)
    if item and is_for_fighting(table, item):
        return in_use is not None and in_use.name == item.name and spell.skill in (None, *skills)
    return item is not None and spell.skill in skills


def enchantment(table: Table, character: Character, skills: Collection[str], in_use: Gear | None = None) -> int:
    """Return the total that spells add to a roll."""
    return sum(
        spell_formulas.strongest(
            [spell.size for spell in spells_on(table, character, skills, table.secrecy.room, in_use)]
        )
    )
