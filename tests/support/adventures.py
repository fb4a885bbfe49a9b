"""The entries of an adventure, and ways to import them at a table in memory."""

from dataclasses import replace

from sidespeak_rules.adventures.importing import AdventureImported, ImportAdventure, NothingNew
from sidespeak_rules.adventures.parts import Adventure, NpcEntry, SceneEntry
from sidespeak_rules.engine import people
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.preparation import Note, PreparedScene
from sidespeak_rules.state.sheet import Frame, Sheet, Stunt
from tests.support.rules import GM, sheet


def npc(name="Sexton", fists=1, companions=(), **fields):
    return NpcEntry(replace(Character(0, sheet(name, Fists=fists), "npc", "opposition"), **fields), companions)


def minions(name="Divers", leader=None, **fields):
    return replace(npc(name, **{"role": "minions", "quality": 1, "count": 3} | fields), leader=leader)


def boat(name="Skiff", **crew):
    return NpcEntry(Character(0, Sheet(name, frame=Frame()), "vehicle", "opposition"), **crew)


def pet(name, **fields):
    return Character(0, Sheet(name), "companion", quality=1, **fields)


def scene(*cast, **parts):
    return SceneEntry(PreparedScene(name="Belfry", **parts), tuple((name, None) for name in cast))


def note(text="Ring once.", title="Letter"):
    return Note(title=title, text=text, author=0, known_to=None)


def file(*things, name="Bell"):
    kinds = NpcEntry, SceneEntry, Note, Stunt
    return ImportAdventure(Adventure(name, *(tuple(one for one in things if type(one) is kind) for kind in kinds)))


def report(table, *things, name="Bell"):
    """Import a file, and return what is said of each thing in it."""
    try:
        return table.play(GM, file(*things, name=name)).facts(AdventureImported)[0].items
    except NothingNew as refusal:
        return refusal.items


def send(table, *things, name="Bell"):
    """Import a file, and return what became of each thing in it."""
    return [item.outcome for item in report(table, *things, name=name)]


def named(table, name="Sexton"):
    return people.named(table.seen(), name)


def every(table, kind):
    return table.seen().docs.every(kind)
