"""A whole character as plain data: the shape of the character file, in both directions."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial

from sidespeak.english import quote, series
from sidespeak.errors import Explained
from sidespeak.reading import catalog, companions, exceptions, frames, lists, phrases, ratings, sheets
from sidespeak.reading.data import Reader, items, mapping, number, one_of, spelled, text, truth
from sidespeak.reading.names import candidates, match
from sidespeak_rules import limits
from sidespeak_rules.maths import ladder
from sidespeak_rules.phrases import writing
from sidespeak_rules.rulesets import leftovers
from sidespeak_rules.state.character import (
    CONFLICT_KINDS,
    HULL,
    SEVERITIES,
    Character,
    ConflictKind,
    Consequence,
    LedgerLine,
    Role,
)
from sidespeak_rules.state.effects import Used
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Gear, Sheet, Stunt
from sidespeak_rules.text import among, clean, tidy

_KINDS: tuple[Role, ...] = ("player", "npc", "minions", "vehicle")
_KEYS = (*sheets.KEYS, "kind", "hidden", "quality", "count", "companions", "state", *frames.KEYS)
_COMPANION_KEYS = (*sheets.KEYS, "quality", "advances", "scope", "attached", "state")
OWN_STATE_KEYS = (
    *("fate-points", "advances", "consequences", "taken-out", "pieces", "preparations-left", "stunts-used"),
    *("advance-history", "treated"),
)
STATE_KEYS = (*OWN_STATE_KEYS, "standing", "stress")  # those two are for minions, so a track may have either name
WAY_ON = (
    "A character file is YAML or JSON with keys like name, aspects and skills, and /character export writes one to "
    "copy. From any other format, send its text as a .txt file, or as the GM use /npc paste."
)


@dataclass(frozen=True)
class Record:
    character: Character
    companions: list[Character]
    state: object = field(compare=False)  # as the file gave it, or None


def is_one(data: object) -> bool:
    """Say whether some data has a name, and only the keys of a character file."""
    return isinstance(data, Mapping) and among("name", data) and all(among(spelled(key), _KEYS) for key in data)


def name_in(data: object) -> str:
    return str(Reader().keys(data, _KEYS).get("name", ""))


def read(data: object, rules: Ruleset, here: Sequence[Character] = ()) -> Record:
    """Read a character file's data, or refuse with every error in it.

    `here` is who it would replace, with their companions. It may name whatever they keep from earlier rules.
    """
    rules = leftovers.widened(rules, *here)
    blank = Sheet("", aspects={phase: [] for one in here for phase in one.sheet.aspects})
    if not isinstance(data, Mapping):
        raise Explained(f"That is not a character file. {WAY_ON}")
    unknown = [key for key in data if not candidates(spelled(key), _KEYS)]
    if len(unknown) > max(2, len(data) // 2):
        keys = series(map(quote, unknown[:3]))
        raise Explained(f"That file is in another format: I don't know keys like {keys}. {WAY_ON}")
    reader = Reader()
    given = reader.keys(data, _KEYS)
    character = Character(0, sheets.sheet(reader, rules, given, blank))
    character.sheet.exceptions = exceptions.recognised(rules, character.sheet)
    with reader.at("kind"):
        character.role = match(text(given.get("kind", "player")), _KINDS, "kind")
    with reader.at("hidden"):
        character.hidden = truth(given.get("hidden", False))
        if character.hidden and character.role == "player":
            raise Explained("Only an NPC or a group of minions can be hidden. Add kind: npc.")
    if character.role == "minions":
        character.quality = character.count = 1
        with reader.at("quality"):
            character.quality = number(ratings.rank(given.get("quality", 1)), ladder.AVERAGE, ladder.GOOD)
        with reader.at("count"):
            character.count = number(given.get("count", 1), 1, limits.MINIONS)
    elif character.role == "vehicle":
        frames.read(reader, rules, given, character)
    else:
        reader.errors += [f"{key}: This is for kind: minions." for key in ("quality", "count") if key in given]
        character.fate_points = rules.refresh(character.sheet)
    if character.role != "vehicle":
        reader.errors += [f"{key}: This is for kind: vehicle." for key in frames.KEYS if key in given]
    read_state(reader, given.get("state", ""), character, rules)
    company = reader.each(
        given.get("companions", ""), "companions", lambda one: _companion(reader, one, rules, blank), limits.COMPANIONS
    )
    if sum(companion.attached for companion in company) > 1:
        reader.errors.append("companions: Only one may be attached at a time.")
    fix = "Fix these and send it again:"
    reader.finish(f"I can't use that file yet. {WAY_ON} {fix}" if unknown else f"I can't use that file yet. {fix}")
    return Record(character, company, given.get("state"))


def laid_over(filed: Record, existing: Character, rules: Ruleset) -> Character:
    """Over a character who is already here, only the parts of the state that the file gives are changed."""
    new, rules = filed.character, leftovers.widened(rules, existing)
    state = replace(deepcopy(existing), sheet=new.sheet, quality=new.quality, count=new.count, hidden=new.hidden)
    rules.fit_marks(state)
    read_state(Reader(), filed.state, state, rules)
    return state


def _companion(reader: Reader, data: object, rules: Ruleset, blank: Sheet) -> Character:
    given = reader.keys(data if isinstance(data, Mapping) else {"name": data}, _COMPANION_KEYS, "companions")
    quality = number(ratings.rank(given.get("quality", 1)), ladder.AVERAGE, ladder.GREAT)
    advances = companions.advances(reader, given.get("advances", ""), "companions")
    sheet = sheets.sheet(reader, rules, given, blank, companions.usual_ranks(quality, advances))
    companion = Character(0, sheet, "companion", quality=quality)
    companions.set_advances(rules, companion, advances)
    companion.scope = one_of(given.get("scope", "physical"), CONFLICT_KINDS)
    companion.attached = truth(given.get("attached", False))
    read_state(reader, given.get("state", ""), companion, rules)
    return companion


def scope(rules: Ruleset, character: Character, data: object) -> ConflictKind:
    if character.role != "companion" or rules.companions != "classic":
        raise Explained(f"Only a classic companion has a scope, and in {rules.name} {character.name} is not one.")
    return one_of(data, CONFLICT_KINDS)


def tracks_of(rules: Ruleset, character: Character) -> list[str]:
    return [HULL] if character.role == "vehicle" else list(rules.tracks)


def read_state(reader: Reader, data: object, character: Character, rules: Ruleset) -> None:
    """Change the parts of a character's state that the data gives."""
    given = reader.keys(data, list(dict.fromkeys([*STATE_KEYS, *map(str.lower, tracks_of(rules, character))])), "state")
    if character.role == "vehicle":
        frames.require_none(reader, given, ("fate-points", "advances", "pieces", "advance-history"))
    for key in ("fate-points", "advances"):
        if key in given:
            with reader.at(key):
                setattr(character, key.replace("-", "_"), number(given[key], 0, limits.POINTS))
    _read_wounds(reader, given, character, rules)
    if "pieces" in given:
        pieces = reader.worded(given["pieces"], "pieces", "piece")
        character.pieces = reader.texts(pieces, "pieces", limits.ASPECT, limits.PIECES)
        character.prepared = len(character.pieces)
    if "preparations-left" in given:
        with reader.at("preparations-left"):
            left = number(given["preparations-left"], 0, limits.RANK)
            character.prepared = max(0, rules.free_pieces(character.sheet) - left)
    if "stunts-used" in given:
        used = items(given["stunts-used"], ";", [source.name for source in character.sheet.sources])
        character.stunts_used = reader.each(used, "stunts-used", partial(_use, character.sheet), limits.USED)
    if "advance-history" in given:
        character.ledger = reader.each(given["advance-history"], "advance-history", _ledger_line, limits.LEDGER, "")


def _use(sheet: Sheet, data: object) -> Used:
    """One use is a name, with the number of its clause if the limit is not the whole's."""
    numbered = re.fullmatch(r"(.+), clause (\d{1,2})", text(data))
    source = match(numbered[1] if numbered else text(data), sheet.sources, "stunt", lambda each: each.name)
    limited = [at for at, clause in enumerate(source.effects.clauses) if clause.limit]
    usual = limited[0] if limited and not source.effects.limit else None
    return Used(source.name, int(numbered[2]) - 1 if numbered else usual)


def _write_use(use: Used) -> str:
    return use.name if use.clause is None else f"{use.name}, clause {use.clause + 1}"


def _read_wounds(reader: Reader, given: Mapping[str, object], character: Character, rules: Ruleset) -> None:
    wounds, given = character.wounds, dict(given)
    for track in tracks_of(rules, character):
        key = track.lower()
        if key in given and not (character.is_a_group and key in STATE_KEYS):
            read_box = partial(_box, rules.track(character, track).size)
            wounds.set_marks(track, list(set(reader.each(given.pop(key), key, read_box, 30, ",; "))))
    if "consequences" in given:
        wounds.consequences = []
        # A slot lent by a stunt that has since gone stays filled until it heals.
        room = 1 + limits.EXTRA_SLOTS if rules.empty_slots(character) else 0
        slots = {_slot(each, track): (each, track) for track in (None, *rules.tracks) for each in rules.consequences}
        for slot, names in reader.keys(given["consequences"], list(slots), "consequences").items():
            severity, tie = slots[slot]
            listed = [names] if _is_wording(names) else names
            worded = reader.texts(listed, f"{severity} consequence", limits.ASPECT, room)
            wounds.consequences += [Consequence(severity, name, tie) for name in worded]
        wounds.consequences.sort(key=lambda consequence: SEVERITIES.index(consequence.severity))
    held = [each.name for each in wounds.consequences]
    wounds.treated = {name: steps for name, steps in wounds.treated.items() if name in held}
    if "treated" in given:
        with reader.at("treated"):
            pairs = mapping(given["treated"]).items() if given["treated"] else ()
            wounds.treated = {match(name, held, "consequence"): number(steps, 0, 2) for name, steps in pairs}
    if "taken-out" in given:
        with reader.at("taken-out"):
            wounds.taken_out = truth(given["taken-out"])
    if "standing" in given or "stress" in given:
        with reader.at("standing"):
            if not character.is_a_group:
                raise Explained("Only minions have a number standing.")
            up = number(given.get("standing", character.standing), 0, character.count)
            hurt = number(given.get("stress", 0), 0, character.quality - 1 if up else 0)
            wounds.group_stress = (character.count - up) * character.quality + hurt


def _slot(severity: str, track: str | None) -> str:
    return f"{severity} {track.lower()}" if track else severity


def _box(boxes: int, data: object) -> int:
    if not boxes:
        raise Explained("In these rules a companion has no boxes.")
    return number(data, 1, boxes)


def _is_wording(data: object) -> bool:
    """One consequence is text rather than a list, so it has no bullet to lose."""
    return isinstance(data, str) and len(data.splitlines()) == 1 and not among(data, lists.NOTHING)


def _ledger_line(data: object) -> LedgerLine:
    amount, _, reason = tidy(text(data)).partition(" ")
    if not reason:
        raise Explained(f"Write {quote(text(data))} as an amount and a reason, like +1 Saved the fleet.")
    return LedgerLine(number(amount, -(10**6), 10**6), clean(reason, "reason", limits.SENTENCE))


def write(character: Character, company: Sequence[Character], rules: Ruleset) -> dict[str, object]:
    classic = rules.companions == "classic"
    rules = leftovers.widened(rules, character, *company)
    data = write_sheet(character.sheet, rules)
    if character.sheet.frame:
        data = {key: value for key, value in data.items() if value} | frames.write(character)
    if character.role in ("npc", "minions", "vehicle"):
        data = {"name": character.name, "kind": character.role, "hidden": character.hidden} | data
    if character.role == "minions":
        data |= {"quality": ladder.word(character.quality), "count": character.count}
    if company:
        data["companions"] = [
            write_sheet(one.sheet, rules)
            | {"quality": ladder.word(one.quality), "advances": one.companion_advances, "attached": one.attached}
            | ({"scope": one.scope} if classic or one.scope != "physical" else {})
            | {"state": write_state(one, rules)}
            for one in company
        ]
    return data | {"state": write_state(character, rules)}


def write_sheet(sheet: Sheet, rules: Ruleset) -> dict[str, object]:
    data: dict[str, object] = {
        "name": sheet.name,
        "people": sheet.people,
        "homeland": sheet.homeland,
        "background": sheet.background,
        "grit": sheet.grit,
        "talents": sheet.talents,
        "aspects": {
            catalog.phase_name(rules, phase): sheet.aspects[phase]
            for phase in rules.phases(sheet)
            if phase in sheet.aspects
        },
        "wild-talents": sheet.wild_talents,
        "powers": sheet.powers,
        "skills": {_rank(rank): skills for rank, skills in rules.by_rank(sheet).items()},
        "gear": [write_gear(rules, item) for item in sheet.gear],
        "languages": sheet.languages,
        "stunts": [write_stunt(stunt) for stunt in sheet.stunts],
        "raised-to": [_rank(rank) for rank in sheet.raised_to],
        "exceptions": [waiver.text for waiver in sheet.exceptions],
    }
    shown_empty = {"people": rules.free_languages, "talents": rules.talents, "wild-talents": rules.has("wild-talents")}
    shown_empty |= dict.fromkeys(
        ["homeland", "background", "grit", "powers", "stunts", "raised-to", "exceptions"], False
    )
    return {key: value for key, value in data.items() if value or shown_empty.get(key, True)}


def write_stunt(stunt: Stunt) -> dict[str, object]:
    written: dict[str, object] = {"name": stunt.name, "text": stunt.text, "effects": phrases.stunt_effects(stunt)}
    return written | ({"skill": stunt.skill} if stunt.skill else {})


def _rank(rank: int) -> str:
    return ladder.WORDS.get(rank, f"{rank:+}")


def write_gear(rules: Ruleset, item: Gear) -> object:
    listed = catalog.gear(rules, item.name)
    if item == (listed or Gear(item.name)) and "(" not in item.name:
        return item.name
    usual = vars(listed or Gear(""))
    traits = {key: value for key, value in vars(item).items() if value != usual[key]}
    if "effects" in traits:
        traits["effects"] = writing.phrases(item.effects)
    if "skill" in traits:
        traits |= {"skill": item.skill or "none", "range": item.range}
    return {"name": item.name} | traits


def write_state(character: Character, rules: Ruleset) -> dict[str, object]:
    wounds = character.wounds
    worded: dict[str, list[str]] = {}
    for each in (each for each in wounds.consequences if each.severity in rules.consequences):
        worded.setdefault(_slot(each.severity, each.track if each.track in rules.tracks else None), []).append(
            each.name
        )
    state: dict[str, object] = {
        "fate-points": character.fate_points,
        "advances": character.advances,
        **{track.lower(): character.marks(track) for track in tracks_of(rules, character)},
        "consequences": {
            word: names[0] if len(names) == 1 and _is_wording(names[0]) else names
            for word, names in worded.items()
            if names
        },
        "taken-out": character.out,
        "pieces": character.pieces,
    }
    for key, feature in (("fate-points", True), ("advances", rules.has("advances")), ("pieces", rules.has("magic"))):
        if character.role == "vehicle" or not (feature or state[key]):
            del state[key]
    if rules.is_magus(character.sheet):
        state["preparations-left"] = rules.preparations_left(character)
    held = [source.name for source in character.sheet.sources]
    # What is counted by the opponent or the exchange means nothing in another game.
    if used := [use for use in character.stunts_used if use.name in held and use == Used(use.name, use.clause)]:
        state["stunts-used"] = list(map(_write_use, used))
    if wounds.treated:
        state["treated"] = dict(wounds.treated)
    if character.ledger:
        state["advance-history"] = [f"{each.amount:+} {each.reason}" for each in character.ledger]
    if character.is_a_group:
        state |= {"standing": character.standing, "stress": wounds.group_stress % character.quality}
    return state
