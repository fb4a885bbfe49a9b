"""Works out which names an undo or a take-back makes secret again, by comparing who knew what before and after."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from sidespeak_rules.engine import aspects
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.audience import EVERYONE, GM, Viewer
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest
from sidespeak_rules.state.documents import Document
from sidespeak_rules.state.journal import Entry
from sidespeak_rules.state.preparation import Note
from sidespeak_rules.state.scene import Backdrop, Scene


class Known(NamedTuple):
    name: str
    kind: Literal["npc", "npc on stage", "npc's gear", "scene", "zone", "note", "aspect", "word on a sheet"]


def secret_again(entry: Entry, now: Collection[Document], restored: Collection[Document], gm: int) -> set[str]:
    """Return the names that an entry told someone, and that they may not know once it is undone.

    `now` holds the documents that it changed, and `restored` the same ones as the undo leaves them. Whatever the
    entry introduced counts too, since it may have been meant to stay hidden. What was won or suffered in play does not.
    """
    could_be_secret = _known(restored, GM) | (_known(now, GM) - _from_play(now))
    lost = (each for viewer in _readers(entry, gm) for each in _known(now, viewer) - _known(restored, viewer))
    return {each.name for each in lost if each in could_be_secret}


def withdraw_findings(table: Table, contest: Contest) -> frozenset[str]:
    """After a card is taken back: withdraw the entries that told what is now hidden again, and return those names."""
    now = [each for each in table.docs.held.values() if isinstance(each, Character | Scene)]
    was = [document for each in now if (document := table.docs.keeper.load(each.id))]
    hidden = _known(now, GM) - _known(now, contest.room)
    secrets = frozenset(each.name for each in hidden & _known(was, contest.room))
    for entry in table.docs.keeper.entries(contest.number) if secrets else ():
        if any(event.card == contest.id and mentions(event.text, secrets) for event in entry.events):
            table.withdrawn.append(entry)
    return secrets


def mentions(text: str, names: Iterable[str]) -> bool:
    """Say whether a text has any of these names, as whole words. A sentence may have given one a capital."""
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE) for name in names)


def _readers(entry: Entry, gm: int) -> set[Viewer]:
    """Return whom an entry told anything: the whole table, or single people and threads."""
    apart = {key for event in entry.events for key in event.audience or ()} - {entry.user, gm}
    everyone = {EVERYONE for event in entry.events if event.audience is None}
    return everyone | {Viewer(frozenset([key])) for key in apart}


def _known(documents: Iterable[Document], viewer: Viewer) -> set[Known]:
    return {each for document in documents for each in _known_of(document, viewer) if each.name}


def _known_of(document: Document, viewer: Viewer) -> Iterator[Known]:
    if isinstance(document, Character | Scene | Backdrop):
        yield from (Known(each.name, "aspect") for each in aspects.on(document) if each.seen_by(viewer))
    match document:
        case Note() if viewer.knows(document.known_to):
            yield Known(document.title, "note")
        case Scene() if not document.secret or viewer.knows([document.id]):
            yield Known(document.name, "scene")
            yield from (Known(zone.name, "zone") for zone in document.zones)
        case Character() if document.seen_by(viewer):
            yield from _known_of_a_character(document, viewer)


def _known_of_a_character(one: Character, viewer: Viewer) -> Iterator[Known]:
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
