"""Bringing in a whole adventure, off stage. Bringing it in again changes only what play and the GM have not."""

import zlib
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Literal

from sidespeak_rules import limits
from sidespeak_rules.characters import condition
from sidespeak_rules.engine import integrity, people
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.moves import followers, notes, preparing
from sidespeak_rules.rulesets import BUILT_IN
from sidespeak_rules.state.card import number_of
from sidespeak_rules.state.character import Character, Filed, Wounds
from sidespeak_rules.state.preparation import Note, Part, PreparedScene
from sidespeak_rules.state.sheet import Stunt
from sidespeak_rules.text import fold

Arrival = Literal["added", "updated", "unchanged", "kept"]  # kept: the file differs, and so does the campaign's own
_FILED = ("npc", "minions", "vehicle")


@dataclass(frozen=True)
class FiledNpc:
    """An NPC, a group of minions or a vehicle, as an adventure has them."""

    character: Character
    companions: tuple[Character, ...] = ()
    leader: str | None = None
    helm: str | None = None
    crew: tuple[str, ...] = ()


@dataclass(frozen=True)
class FiledScene:
    """A scene, with its cast by name, each with any zone."""

    plan: PreparedScene
    cast: tuple[tuple[str, str | None], ...] = ()


@dataclass(frozen=True)
class Adventure:
    name: str
    npcs: tuple[FiledNpc, ...] = ()
    scenes: tuple[FiledScene, ...] = ()
    notes: tuple[Note, ...] = ()
    stunts: tuple[Stunt, ...] = ()


@dataclass(frozen=True)
class Imported:
    kind: Literal["npc", "scene", "note", "stunt"]
    name: str
    outcome: Arrival


class NotInTheCast(Refused):
    name: str
    where: str


class NothingNew(Refused):
    items: tuple[Imported, ...]


class AdventureImported(Fact):
    name: str
    items: tuple[Imported, ...]


def _print(*parts: object) -> int:
    return zlib.crc32(repr(parts).encode())


def _prints(one: Character) -> Filed:
    return Filed(_print(one.sheet), _print(one.quality, one.count, one.fate_points, one.wounds, one.side, one.unmet))


def _written(plan: PreparedScene) -> int:
    return _print(plan.text, plan.aspects, plan.hidden, plan.zones, plan.cast)


class ImportAdventure(Action):
    gm_only = where_typed = True
    adventure: Adventure

    def apply(self, table: Table) -> None:
        adventure = self.adventure
        things = sum(1 + len(npc.companions) for npc in adventure.npcs) + len(adventure.scenes) + len(adventure.notes)
        limits.within(things, "number of NPCs, scenes and notes in one file", 0, limits.ADVENTURE)
        table.openly = True  # so that nobody is made known to the thread where it is typed
        items = _cast(table, adventure.npcs)
        items += [Imported("scene", each.plan.name, _scene(table, each)) for each in adventure.scenes]
        written = {fold(note.title): note for note in reversed(table.docs.every(Note)) if _is_the_gms(table, note)}
        items += [
            Imported("note", note.title, _note(table, note, written.get(fold(note.title)))) for note in adventure.notes
        ]
        items += _stunts(table, adventure.stunts)
        if all(item.outcome in ("unchanged", "kept") for item in items):
            raise NothingNew(tuple(items))
        table.whisper(AdventureImported(adventure.name, tuple(items)))


def _cast(table: Table, npcs: Sequence[FiledNpc]) -> list[Imported]:
    """Everyone arrives before anyone is tied to another, since a file has them in any order."""
    outcomes = {npc.character.name: _npc(table, npc) for npc in npcs}
    to_tie = []
    for npc in npcs:
        name = npc.character.name
        ties = "added" if outcomes[name] == "added" else _state_of_ties(table, npc)
        if ties in ("added", "updated"):
            to_tie.append((npc, _in_the_cast(table, name, name)))
        if outcomes[name] == "unchanged" or ties == "updated":
            outcomes[name] = ties
    for _, one in to_tie:
        _untie(table, one)
    for npc, one in to_tie:
        _tie(table, one, npc)
    return [Imported("npc", name, outcome) for name, outcome in outcomes.items()]


def _npc(table: Table, npc: FiledNpc) -> Arrival:
    filed, known = deepcopy(npc.character), people.named(table, npc.character.name)
    filed.stage, filed.unmet, filed.hidden = "offstage", not filed.hidden, True
    if not known:
        people.enrol(table, filed)
        filed.filed = _prints(filed)
        return "added"
    if npc.leader and known.leader:
        filed.side = known.side  # which is their leader's
    wanted, now = _prints(filed), _prints(known)
    if wanted == now or (known.filed and wanted == replace(known.filed, ties=0)):
        return "unchanged"
    if not known.filed or known.role != filed.role:
        return "unchanged" if wanted.sheet == now.sheet else "kept"
    sheet = wanted.sheet != known.filed.sheet and now.sheet == known.filed.sheet
    state = wanted.state != known.filed.state and now.state == known.filed.state and _is_unknown(known)
    if sheet:
        people.change_sheet(table, known, filed.sheet)
        known.filed = replace(known.filed, sheet=wanted.sheet)
    if state:
        condition.take(table, known, replace(filed, ledger=known.ledger, advances=known.advances))
        known.side, known.unmet = filed.side, filed.unmet
        people.share_with_followers(table, known)
        known.filed = replace(known.filed, state=wanted.state)
    return "updated" if sheet or state else "kept"


def _in_the_cast(table: Table, name: str, where: str) -> Character:
    if one := people.named(table, name):
        return one
    raise NotInTheCast(name, where)


def _is_unknown(one: Character) -> bool:
    return one.hidden and not one.known_to


def _ties(npc: FiledNpc) -> int:
    companions = [(one.sheet, one.quality, one.scope, one.companion_advances) for one in npc.companions]
    return _print(fold(npc.leader or ""), fold(npc.helm or ""), sorted(map(fold, npc.crew)), companions)


def _state_of_ties(table: Table, npc: FiledNpc) -> Arrival:
    known = _in_the_cast(table, npc.character.name, npc.character.name)
    wanted, now = _ties(npc), _ties(_as_filed(table, known))
    if wanted == now or (known.filed and wanted == known.filed.ties):
        return "unchanged"
    untouched = known.filed and now == known.filed.ties and known.role == npc.character.role
    return "updated" if untouched and known.stage == "offstage" and _is_unknown(known) else "kept"


def _untie(table: Table, one: Character) -> None:
    if one.role == "minions":
        people.detach(table, one)
        people.follow(table, one, None)
    for hand in _hands(table, one):
        hand.aboard = None
        one.helm = None if one.helm == hand.id else one.helm


def _tie(table: Table, one: Character, npc: FiledNpc) -> None:
    for companion in map(deepcopy, npc.companions):
        _accompany(table, one, companion)
    _man(table, one, npc)
    assert one.filed
    state = one.filed.state
    if npc.leader:
        _lead(table, one, _in_the_cast(table, npc.leader, one.name))
        state = _prints(one).state  # they have taken their leader's side
    one.filed = Filed(one.filed.sheet, state, _ties(npc))


def _accompany(table: Table, leader: Character, companion: Character) -> None:
    known = people.named(table, companion.name)
    if known and known.leader == leader.id and known.role == "companion":
        people.change_sheet(table, known, companion.sheet)
        condition.take(table, known, companion)
    else:
        attached, companion.attached = companion.attached, False
        followers.join_leader(table, people.enrol(table, companion, beside=leader), leader, attached=attached)


def _lead(table: Table, group: Character, chief: Character) -> None:
    """Minions wait off stage, attached only to a leader who waits there too."""
    people.known(table, chief.id, "npc", "player")
    if chief.stage == "offstage" and not people.attached(table, chief, "minions"):
        people.attach(table, group, chief)
    else:
        people.follow(table, group, chief)


def _man(table: Table, vehicle: Character, filed: FiledNpc) -> None:
    """Give a vehicle its crew, of those who have no place on another."""
    for each in filter(None, [filed.helm, *filed.crew]):
        one = people.person(_in_the_cast(table, each, vehicle.name))
        if not one.aboard:
            one.aboard = vehicle.id
            vehicle.helm = one.id if each == filed.helm else vehicle.helm


def _hands(table: Table, vehicle: Character) -> list[Character]:
    aboard = (one for one in table.docs.every(Character) if one.aboard == vehicle.id)
    return [table.character(one.id) for one in aboard if one.role in _FILED] if vehicle.role == "vehicle" else []


def _as_filed(table: Table, one: Character) -> FiledNpc:
    """Return someone unhurt, and with no tie to a player's character."""
    leader, hands = table.docs.find(Character, one.leader or 0), _hands(table, one)
    return FiledNpc(
        replace(one, wounds=Wounds(), hidden=_is_unknown(one) and not one.unmet),
        tuple(replace(each, wounds=Wounds()) for each in people.followers(table, one, "companion")),
        leader.name if leader and leader.role in _FILED and one.role == "minions" else None,
        next((each.name for each in hands if each.id == one.helm), None),
        tuple(each.name for each in hands if each.id != one.helm),
    )


def _scene(table: Table, setting: FiledScene) -> Arrival:
    name = setting.plan.name
    cast = [Part(_in_the_cast(table, who, name).id, zone) for who, zone in setting.cast]
    plan, known = preparing.checked(table, replace(setting.plan, cast=cast)), preparing.named(table, name)
    plan.filed = _written(plan)
    if not known:
        preparing.keep(table, plan)
        return "added"
    if plan.filed in (_written(known), known.filed):
        return "unchanged"
    # Someone who was removed and has now come back is no change of the GM's.
    staying = [part for part in plan.cast if number_of(part.character) != table.number]
    if _written(known) not in (known.filed, _written(replace(plan, cast=staying))):
        return "kept"
    preparing.keep(table, replace(plan, id=known.id, picture=known.picture))
    return "updated"


def _is_the_gms(table: Table, note: Note) -> bool:
    return note.author == table.campaign.gm or note.filed is not None


def _note(table: Table, written: Note, known: Note | None) -> Arrival:
    note = notes.checked(replace(written, author=table.user, known_to=[]))
    note.filed = _print(note.text)
    if not known:
        notes.keep(table, note)
        return "added"
    if note.filed in (_print(known.text), known.filed):
        return "unchanged"
    if _print(known.text) != known.filed or known.known_to != []:  # someone has read it as it is
        return "kept"
    known.text, known.filed = note.text, note.filed
    return "updated"


def _stunts(table: Table, stunts: Sequence[Stunt]) -> list[Imported]:
    library, items = {fold(stunt.name): stunt for stunt in table.rules.stunts}, []
    for stunt in stunts:
        known = library.get(fold(stunt.name))
        items.append(Imported("stunt", stunt.name, "added" if not known else "unchanged" if known == stunt else "kept"))
        library.setdefault(fold(stunt.name), stunt)
    if len(library) > len(table.rules.stunts):
        limits.within(len(library), "number of stunts in the library", 0, limits.LIBRARY)
        rules = replace(table.rules, stunts=tuple(library.values()))
        integrity.require_sound(rules)
        table.adopt(rules)
    return items


def as_it_stands(table: Table) -> Adventure:
    """Return all that the GM has prepared or added, with every NPC unhurt."""
    table.require_gm("export the adventure")
    names = {one.id: one.name for one in table.docs.roster()}
    npcs = [_as_filed(table, one) for one in table.docs.every(Character) if one.role in _FILED]
    scenes = [
        FiledScene(plan, tuple((names[part.character], part.zone) for part in plan.cast))
        for plan in table.docs.every(PreparedScene)
    ]
    written = [note for note in table.docs.every(Note) if _is_the_gms(table, note)]
    stunts = [each for each in table.rules.stunts if each not in BUILT_IN[table.rules.based_on].stunts]
    return Adventure(table.campaign.name, tuple(npcs), tuple(scenes), tuple(written), tuple(stunts))
