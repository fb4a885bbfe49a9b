"""Converting between a whole character and the plain data of its file."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace

from sidespeak.errors import Explained
from sidespeak.formats.characters import broken_rules, companions, play_state, sheets, vehicle_parts
from sidespeak.formats.typed import ratings
from sidespeak.formats.typed.names import match
from sidespeak.formats.typed.plain_data import (
    Reader,
    boolean,
    number,
    one_of,
    refuse_other_format,
    text,
    unknown_keys,
    usual_spelling,
)
from sidespeak_rules import limits
from sidespeak_rules.maths import ladder
from sidespeak_rules.rulesets import leftovers
from sidespeak_rules.state.character import CONFLICT_KINDS, Character
from sidespeak_rules.state.kinds import Role
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Sheet
from sidespeak_rules.text import among

_KINDS: tuple[Role, ...] = ("player", "npc", "minions", "vehicle")
_KEYS = (*sheets.KEYS, "kind", "hidden", "quality", "count", "companions", "state", *vehicle_parts.KEYS)
_COMPANION_KEYS = (*sheets.KEYS, "quality", "advances", "scope", "attached", "state")
FORMAT_ADVICE = (
    "A character file is YAML or JSON with keys like name, aspects and skills, and /character export writes one to "
    "copy. From any other format, send its text as a .txt file, or as the GM use /npc paste."
)


@dataclass(frozen=True)
class ParsedCharacter:
    """A character and its companions, as read from a file."""

    character: Character
    companions: list[Character]
    state: object = field(compare=False)  # as the file gave it, or None


def is_character_file(data: object) -> bool:
    """Say whether some data is a character file: it has a name, and no unknown keys."""
    return isinstance(data, Mapping) and among("name", data) and all(among(usual_spelling(key), _KEYS) for key in data)


def name_in(data: object) -> str:
    """Return the name in a character file's data, without reading the rest."""
    return str(Reader().keys(data, _KEYS).get("name", ""))


def read(data: object, rules: Ruleset, existing: Sequence[Character] = ()) -> ParsedCharacter:
    """Read a character file's data, or refuse with every error in it.

    `existing` is the character that it would replace, with their companions. The file may name whatever they still have
    from earlier rules.
    """
    rules = leftovers.widened(rules, *existing)
    blank = Sheet("", aspects={phase: [] for one in existing for phase in one.sheet.aspects})
    if not isinstance(data, Mapping):
        raise Explained(f"That is not a character file. {FORMAT_ADVICE}")
    refuse_other_format(data, _KEYS, FORMAT_ADVICE)
    reader = Reader()
    given = reader.keys(data, _KEYS)
    character = Character(0, sheets.sheet(reader, rules, given, blank, saved=True))
    character.sheet.exceptions = broken_rules.matched_exceptions(rules, character.sheet)
    with reader.at("kind"):
        character.role = match(text(given.get("kind", "player")), _KINDS, "kind")
    with reader.at("hidden"):
        character.hidden = boolean(given.get("hidden", False))
        if character.hidden and character.role == "player":
            raise Explained("Only an NPC or a group of minions can be hidden. Add kind: npc.")
    if character.role == "minions":
        character.quality = character.count = 1
        with reader.at("quality"):
            character.quality = number(ratings.rank(given.get("quality", 1)), ladder.AVERAGE, ladder.GOOD)
        with reader.at("count"):
            character.count = number(given.get("count", 1), 1, limits.MINIONS)
    elif character.role == "vehicle":
        vehicle_parts.read(reader, rules, given, character)
    else:
        reader.errors += [f"{key}: This is for kind: minions." for key in ("quality", "count") if key in given]
        character.fate_points = rules.refresh(character.sheet)
    if character.role != "vehicle":
        reader.errors += [f"{key}: This is for kind: vehicle." for key in vehicle_parts.KEYS if key in given]
    play_state.read(reader, given.get("state", ""), character, rules)
    company = reader.each(
        given.get("companions", ""), "companions", lambda one: _companion(reader, one, rules, blank), limits.COMPANIONS
    )
    reader.check_unique("companions", [one.name for one in company if one.name])
    if sum(companion.attached for companion in company) > 1:
        reader.errors.append("companions: Only one may be attached at a time.")
    advice = f"{FORMAT_ADVICE} " if unknown_keys(data, _KEYS) else ""
    reader.finish(f"I can't use that file yet. {advice}Fix these and send it again:")
    return ParsedCharacter(character, company, given.get("state"))


def updated_from_file(filed: ParsedCharacter, existing: Character, rules: Ruleset) -> Character:
    """Return a copy of an existing character, updated from a file.

    The sheet is replaced. Of the state, only the parts that the file gives are changed.
    """
    new, rules = filed.character, leftovers.widened(rules, existing)
    state = replace(deepcopy(existing), sheet=new.sheet, quality=new.quality, count=new.count, hidden=new.hidden)
    rules.fit_marks(state)
    play_state.read(Reader(), filed.state, state, rules)
    return state


def _companion(reader: Reader, data: object, rules: Ruleset, blank: Sheet) -> Character:
    given = reader.keys(data if isinstance(data, Mapping) else {"name": data}, _COMPANION_KEYS, "companions")
    quality = number(ratings.rank(given.get("quality", 1)), ladder.AVERAGE, ladder.GREAT)
    advances = companions.advances(reader, given.get("advances", ""), "companions")
    sheet = sheets.sheet(reader, rules, given, blank, companions.usual_ranks(quality, advances), saved=True)
    companion = Character(0, sheet, "companion", quality=quality)
    companions.set_advances(rules, companion, advances)
    companion.scope = one_of(given.get("scope", "physical"), CONFLICT_KINDS)
    companion.attached = boolean(given.get("attached", False))
    play_state.read(reader, given.get("state", ""), companion, rules)
    return companion


def write(character: Character, company: Sequence[Character], rules: Ruleset) -> dict[str, object]:
    """Return a character and its companions as the plain data of a file."""
    classic = rules.companions == "classic"
    rules = leftovers.widened(rules, character, *company)
    data = sheets.write(character.sheet, rules)
    if character.sheet.frame:
        data = {key: value for key, value in data.items() if value} | vehicle_parts.write(character)
    if character.role in ("npc", "minions", "vehicle"):
        data = {"name": character.name, "kind": character.role, "hidden": character.hidden} | data
    if character.role == "minions":
        data |= {"quality": ladder.word(character.quality), "count": character.count}
    if company:
        data["companions"] = [
            sheets.write(one.sheet, rules)
            | {"quality": ladder.word(one.quality), "advances": one.companion_advances, "attached": one.attached}
            | ({"scope": one.scope} if classic or one.scope != "physical" else {})
            | {"state": play_state.write(one, rules)}
            for one in company
        ]
    return data | {"state": play_state.write(character, rules)}
