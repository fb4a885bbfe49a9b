"""Works out which names an undo or a take-back makes secret again, by comparing who knew what before and after."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from sidespeak_rules.engine import aspects
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.audience import EVERYONE, GM, Viewer
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.counter import Counter
from sidespeak_rules.state.documents import Document
from sidespeak_rules.state.journal import Entry
from sidespeak_rules.state.preparation import Note
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.scene import Backdrop, Scene


class Known(NamedTuple):
    """A name that a viewer knows, with the kind of thing that it names."""

    name: str
    kind: Literal["npc", "npc on stage", "npc's gear", "scene", "zone", "note", "counter", "aspect", "word on a sheet"]


def secret_again(entry: Entry, now: Collection[Document], restored: Collection[Document], gm: int) -> set[str]:
    """Return the names that an entry told someone, and that they may not know once it is undone.

    `now` holds the documents that it changed, and `restored` the same ones as the undo leaves them. Whatever the
    entry introduced counts too, since it may have been meant to stay hidden. What was won or suffered in play does not.
    """
    could_be_secret = _known(restored, GM) | (_known(now, GM) - _from_play(now))
    lost = (each for viewer in _readers(entry, gm) for each in _known(now, viewer) - _known(restored, viewer))
    return {each.name for each in lost if each in could_be_secret}


def withdraw_findings(table: Table, roll: Roll) -> frozenset[str]:
    """After a card is taken back: withdraw the entries that told what is now hidden again, and return those names."""
    now = [each for each in table.docs.held.values() if isinstance(each, Character | Scene)]
    was = [document for each in now if (document := table.docs.store.load(each.id))]
    hidden = _known(now, GM) - _known(now, roll.room)
    secrets = frozenset(each.name for each in hidden & _known(was, roll.room))
    for entry in table.docs.store.entries(roll.number) if secrets else ():
        if any(event.card == roll.id and _mentions(event.text, name) for event in entry.events for name in secrets):
            table.record.withdrawn.append(entry)
    return secrets


def search_for(table: Table, secrets: Collection[str]) -> Callable[[str], bool]:
    """Return a function that says whether a text names any of these secrets.

    A name does not count inside a longer one that everyone still knows, or inside a line of a note that they all have.
    So the secret "Guard" is not found in "Guard Dog".
    """
    notes = table.docs.every(Note)
    documents: list[Document] = [*table.docs.every(Character), *table.docs.every(Scene), table.backdrop, *notes]
    documents += table.docs.every(Counter)
    public = {each.name for each in _known(documents, EVERYONE)}
    public |= {line.strip() for note in notes if note.known_to is None for line in note.text.splitlines()}
    longest_first = sorted(public, key=len, reverse=True)
    longer_public_names = {
        name: [each for each in longest_first if len(each) > len(name) and _mentions(each, name)] for name in secrets
    }

    def names_a_secret(text: str) -> bool:
        return any(_mentions(_without(text, longer_public_names[name]), name) for name in secrets)

    return names_a_secret


def _pattern(name: str) -> str:
    """Match a name as whole words, as it is written or with the capital that starts a sentence."""
    return rf"(?<!\w)({re.escape(name)}|{re.escape(name[:1].upper() + name[1:])})(?!\w)"


def _mentions(text: str, name: str) -> bool:
    return re.search(_pattern(name), text) is not None


def _without(text: str, phrases: Iterable[str]) -> str:
    """Return a text with a space in place of each mention of these phrases."""
    for phrase in phrases:
        text = re.sub(_pattern(phrase), " ", text)
    return text


def _readers(entry: Entry, gm: int) -> set[Viewer]:
    """Return the viewers that an entry told anything to: the whole table, or single people and threads."""
    apart = {key for event in entry.events for key in event.audience or ()} - {entry.user, gm}
    everyone = {EVERYONE for event in entry.events if event.audience is None}
    return everyone | {Viewer(frozenset([key])) for key in apart}


def _known(documents: Iterable[Document], viewer: Viewer) -> set[Known]:
    """Return every name in these documents that a viewer knows."""
    return {each for document in documents for each in _names_known_to(document, viewer) if each.name}


def _names_known_to(document: Document, viewer: Viewer) -> Iterator[Known]:
    if isinstance(document, Character | Scene | Backdrop):
        yield from (Known(each.name, "aspect") for each in aspects.on(document) if each.seen_by(viewer))
    match document:
        case Note() if viewer.knows(document.known_to):
            yield Known(document.title, "note")
        case Counter() if viewer.knows(document.known_to):
            yield Known(document.name, "counter")
        case Scene() if not document.secret or viewer.knows([document.id]):
            yield Known(document.name, "scene")
            yield from (Known(zone.name, "zone") for zone in document.zones)
        case Character() if document.seen_by(viewer):
            yield from _known_of_a_character(document, viewer)


def _known_of_a_character(one: Character, viewer: Viewer) -> Iterator[Known]:
    """Yield the words on an open sheet that a viewer may read, and an NPC's name and shown gear."""
    if not one.secret_sheet:
        yield from (Known(word, "word on a sheet") for word in one.words if one.shows(word, viewer))
    if one.player is None:
        yield Known(one.name, "npc")
        yield from (Known(name, "npc's gear") for name in one.shown.gear)
        if one.stage != "offstage":
            yield Known(one.name, "npc on stage")


def _from_play(documents: Collection[Document]) -> set[Known]:
    """Return what is on a sheet, such as a consequence, and the aspects that a roll has placed with a free tag."""
    found = {each for each in _known(documents, GM) if each.kind == "word on a sheet"}
    for bearer in (each for each in documents if isinstance(each, Character | Scene | Backdrop)):
        found |= {Known(each.name, "aspect") for each in aspects.on(bearer) if not each.placed or each.free_tags(GM)}
    return found
