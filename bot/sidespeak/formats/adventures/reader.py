"""Converting between an adventure and the plain data of its file.

Each error is listed under the NPC, scene or note that it is in.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TypeVar, get_args

from sidespeak.english import shorten
from sidespeak.errors import Explained, in_words
from sidespeak.formats.characters import reader as character_reader
from sidespeak.formats.characters import sheets
from sidespeak.formats.typed import zones_and_cast
from sidespeak.formats.typed.names import candidates, match
from sidespeak.formats.typed.plain_data import Reader, boolean, items, one_of, text
from sidespeak_rules import Refused, limits
from sidespeak_rules.adventures.parts import NAMELESS, Adventure, NpcEntry, SceneEntry
from sidespeak_rules.limits import within
from sidespeak_rules.moves import notes
from sidespeak_rules.rulesets import leftovers
from sidespeak_rules.state.character import Allegiance, Character
from sidespeak_rules.state.preparation import Note, PreparedScene
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Sheet, Stunt
from sidespeak_rules.text import among, clean, clean_lines, fold, tidy

FORMAT_ADVICE = (
    "An adventure file is YAML with keys like npcs, scenes and notes, and /adventure export writes one to copy."
)
_HEADINGS = {"npcs": "name", "scenes": "name", "notes": "title"}  # each list, and the key that names its entries
_KEYS = ("name", "exported", *_HEADINGS, "stunts")
_EXTRA_NPC_KEYS = ("side", "leader", "helm", "crew")  # which a character file does not have
_SCENE_KEYS = ("name", "text", "aspects", "hidden", "zones", "cast")
T = TypeVar("T")
Namesakes = Mapping[str, Sequence[Character]]


def read(data: object, rules: Ruleset, existing: Sequence[Character], held: Sequence[Stunt] = ()) -> Adventure:
    """Read an adventure file's data, or refuse with every error in it.

    `existing` is the campaign's characters, and `held` is the stunts of its adventures. An entry for one of those may
    name whatever it still has from earlier rules.
    """
    if not isinstance(data, Mapping) or not any(
        candidates(key, list(_HEADINGS)) or fold(key) == "stunts" for key in data
    ):
        raise Explained(f"That is not an adventure file. {FORMAT_ADVICE}")
    reader, name, exported = Reader(), NAMELESS, False
    given = reader.keys(data, _KEYS)
    with reader.at("name"):
        name = clean(text(given.get("name", name)), "name", limits.ASPECT)
    with reader.at("exported"):
        exported = boolean(given.get("exported", _is_an_old_export(data)))
    stunts = sheets.stunts(reader, _with_room_for(rules, held), given.get("stunts", ""), limits.LIBRARY)
    reader.check_unique("stunts", [stunt.name for stunt in stunts])
    rules = replace(rules, stunts=(*stunts, *rules.stunts))

    listed = {key: _named_entries(reader, given.get(key, ""), key, heading) for key, heading in _HEADINGS.items()}
    if (things := sum(map(len, listed.values()))) > limits.ADVENTURE:
        raise Explained(
            f"That file has {things} NPCs, scenes and notes, and the limit is {limits.ADVENTURE}. Split it."
        )
    names = list(dict.fromkeys([*(title for title, _ in listed["npcs"]), *chain(*map(_names_of, existing))]))
    npcs = _read_each(reader, listed["npcs"], "npcs", partial(_npc, rules, names, _namesakes(existing)))
    if not reader.has_errors_at("npcs"):
        reader.check_unique("npcs", [one.name for npc in npcs for one in (npc.character, *npc.companions)])
    plans = _read_each(reader, listed["scenes"], "scenes", partial(_scene, names))
    written = _read_each(reader, listed["notes"], "notes", _note)
    reader.finish("I can't use that adventure yet. Fix these and send it again:")
    return Adventure(name, tuple(npcs), tuple(plans), tuple(written), tuple(stunts), exported)


def _is_an_old_export(data: Mapping[str, object]) -> bool:
    """Say whether some data was exported by version 2.0.0.

    That version wrote no `exported` key, so this looks for details that it always wrote and a person would not.
    """
    if list(data) != ["name", "npcs", "scenes", "notes", "stunts"]:
        return False
    npcs, stunts = data["npcs"], data["stunts"]
    if not (isinstance(npcs, list) and isinstance(stunts, list)):
        return False
    has_states = any(isinstance(npc, Mapping) and "state" in npc for npc in npcs)
    has_effects = all(isinstance(stunt, Mapping) and "effects" in stunt for stunt in stunts)
    return has_effects and (has_states or [] in data.values())


def _with_room_for(rules: Ruleset, stunts: Sequence[Stunt]) -> Ruleset:
    """Return the rules, widened to accept whatever these stunts still name from earlier rules."""
    return leftovers.widened(rules, Character(0, Sheet("", stunts=list(stunts))))


def _names_of(one: Character) -> list[str]:
    """List what a file may call someone: their name now, and the one that their adventure gave them."""
    return [one.name, one.origin.name] if one.origin else [one.name]


def _namesakes(existing: Sequence[Character]) -> Namesakes:
    """Return, for each name, the characters that an entry of that name could be, with their companions."""
    found: dict[str, list[Character]] = defaultdict(list)
    by_id = {one.id: one for one in existing}
    for one in existing:
        entry = by_id.get(one.leader or 0, one) if one.role == "companion" else one
        for name in _names_of(entry):
            found[fold(name)].append(one)
    return found


def _named_entries(reader: Reader, data: object, where: str, heading: str) -> list[tuple[str, Mapping[str, object]]]:
    """List the entries of one section, each with its name.

    They may be written as a list, or as a mapping from each name to its entry.
    """
    if isinstance(data, Mapping) and not among(heading, data):
        data = [{key: value} for key, value in data.items()]
    found = []
    with reader.at(where):
        for at, entry in enumerate(items(data, ""), start=1):
            fields = entry if isinstance(entry, Mapping) else {heading: entry}
            if len(fields) == 1 and not among(heading, fields):
                ((title, rest),) = fields.items()
                fields = {heading: title, **(rest if isinstance(rest, Mapping) else {"text": rest} if rest else {})}
            title = next((tidy(str(value)) for key, value in fields.items() if fold(key) == heading), "")
            if title:
                found.append((title, fields))
            else:
                reader.errors.append(f"{where}: Number {at} has no {heading}.")
    reader.check_unique(where, [title for title, _ in found])
    return found


def _read_each(
    reader: Reader,
    listed: Iterable[tuple[str, Mapping[str, object]]],
    where: str,
    read_one: Callable[[Reader, Mapping[str, object]], T],
) -> list[T]:
    """Read each entry with `read_one`, and record its errors under the entry's name."""
    found = []
    for title, fields in listed:
        entry_reader = Reader()
        try:
            found.append(read_one(entry_reader, fields))
        except Refused as refused:
            entry_reader.errors += (
                refused.details if isinstance(refused, Explained) and refused.details else [in_words(refused)]
            )
        reader.errors += [f"{where}.{shorten(title, 40)}: {error}" for error in entry_reader.errors]
    return found


def _npc(
    rules: Ruleset, names: Sequence[str], namesakes: Namesakes, reader: Reader, data: Mapping[str, object]
) -> NpcEntry:
    """Read one NPC: a character file's keys, and also its side, leader, helm and crew."""
    extra = reader.keys({key: value for key, value in data.items() if among(key, _EXTRA_NPC_KEYS)}, _EXTRA_NPC_KEYS)
    fields = {key: value for key, value in data.items() if not among(key, _EXTRA_NPC_KEYS)}
    if not among("kind", fields):
        fields["kind"] = "minions" if among("count", fields) else "npc"
    filed = character_reader.read(fields, rules, namesakes.get(fold(character_reader.name_in(fields)), ()))
    character = filed.character
    if character.role == "player":
        raise Explained(
            "kind: An adventure holds NPCs, minions and vehicles. A player's sheet goes to /character import."
        )
    character.side, leader = "opposition", None
    with reader.at("side"):
        character.side = one_of(extra.get("side", "opposition"), get_args(Allegiance))
    with reader.at("leader"):
        if "leader" in extra and character.role != "minions":
            raise Explained("Only minions have one. A companion goes under its leader's companions.")
        leader = match(text(extra["leader"]), names, "character") if "leader" in extra else None
    aboard = {
        key: reader.each(items(extra[key], ";", names), key, lambda one: match(text(one), names, "character"), most)
        for key, most in (("helm", 1), ("crew", limits.CHARACTERS))
        if key in extra
    }
    if character.role != "vehicle":
        reader.errors += [f"{key}: This is for kind: vehicle." for key in aboard]
    helm = next(iter(aboard.get("helm", ())), None)
    return NpcEntry(character, tuple(filed.companions), leader, helm, tuple(aboard.get("crew", ())))


def _scene(names: Sequence[str], reader: Reader, data: Mapping[str, object]) -> SceneEntry:
    if not among("text", data):
        data = {"text" if fold(key) == "description" else key: value for key, value in data.items()}
    given = reader.keys(data, _SCENE_KEYS)
    plan = PreparedScene(name=clean(text(given["name"]), "scene's name", limits.ASPECT))
    with reader.at("text"):
        plan.text = clean_lines(text(given.get("text", "")), "text", limits.TEXT)
    plan.aspects, plan.hidden = (
        reader.texts(_aspects(reader, given.get(key, ""), key), key, limits.ASPECT, limits.PLACED_ASPECTS)
        for key in ("aspects", "hidden")
    )
    with reader.at("zones"):
        plan.zones = zones_and_cast.zones(given.get("zones", ""))
        if plan.zones and plan.zones[0][1]:
            raise Explained(f"A border lies between two zones, and {plan.zones[0][0]} has no other before it.")
        within(len(plan.zones), "number of zones", 0, limits.ZONES)
    cast = []
    with reader.at("cast"):
        for name, zone in zones_and_cast.cast(given.get("cast", ""), names):
            with reader.at("cast"):
                cast.append((match(name, names, "character"), zones_and_cast.zone_among(zone, plan.zones)))
    return SceneEntry(plan, tuple(cast))


def _aspects(reader: Reader, data: object, where: str) -> Sequence[object]:
    """List a scene's aspects.

    A single line may be split at semicolons, as the zones and the cast beside it are.
    """
    if isinstance(data, str) and ";" in data and "\n" not in data:
        return reader.option(data, "aspect")
    return reader.aspects_or_stunts(data, where, "aspect")


def _note(reader: Reader, data: Mapping[str, object]) -> Note:
    given = reader.keys(data, ("title", "text"))
    note = Note(title=text(given["title"]), text=text(given.get("text", "")), author=0, known_to=[])
    return notes.checked(note)


def write(adventure: Adventure, rules: Ruleset) -> dict[str, object]:
    """Return an adventure as the plain data of its file."""
    return {
        "name": adventure.name,
        "exported": adventure.exported,
        "npcs": [_write_npc(npc, rules) for npc in adventure.npcs],
        "scenes": [_write_scene(scene) for scene in adventure.scenes],
        "notes": [{"title": note.title, "text": note.text or "A picture."} for note in adventure.notes],
        "stunts": [sheets.write_stunt(stunt) for stunt in adventure.stunts],
    }


def _without_empty(data: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in data.items() if value}


def _write_npc(npc: NpcEntry, rules: Ruleset) -> dict[str, object]:
    one = npc.character
    written = character_reader.write(one, npc.companions, rules)
    written["state"] = (
        None
        if not one.kind.has_fate_points
        else {"fate-points": one.fate_points, **_without_empty({"pieces": one.pieces})}
    )
    usual = {"kind": "npc", "side": "opposition"}
    written |= {"side": one.side, "leader": npc.leader, "helm": npc.helm, "crew": list(npc.crew)}
    return _without_empty({key: value for key, value in written.items() if usual.get(key) != value})


def _write_scene(scene: SceneEntry) -> dict[str, object]:
    plan = scene.plan
    cast = {name: zone or "none" for name, zone in scene.cast} if plan.zones else [name for name, _ in scene.cast]
    written = {"name": plan.name, "text": plan.text, "aspects": plan.aspects, "hidden": plan.hidden}
    return _without_empty({**written, "zones": zones_and_cast.write_zones(plan.zones), "cast": cast})
