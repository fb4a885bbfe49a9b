"""The GM's corrections to a character, typed as the options of a command."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace

from sidespeak.errors import Explained
from sidespeak.reading import lists, ratings, record, rungs, sheets
from sidespeak.reading.data import Reader
from sidespeak_rules import limits
from sidespeak_rules.limits import within
from sidespeak_rules.maths import ladder
from sidespeak_rules.rulesets.islands import ISLANDS
from sidespeak_rules.rulesets.ruleset import Ruleset
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.sheet import Sheet
from sidespeak_rules.text import among, fold


def corrected(rules: Ruleset, character: Character, parts: Mapping[str, object]) -> Character:
    """Return a copy with parts of its sheet or state set, each named as in the character file. "none" empties one."""
    given: dict[str, object] = {
        key: "" if among(str(value), lists.NOTHING) and key != "name" else str(value)
        for key, value in parts.items()
        if value is not None
    }
    reader = Reader()
    state = replace(deepcopy(character), sheet=_corrected_sheet(reader, character.sheet, given))
    _correct_state(rules, reader, state, given)
    reader.finish("Nothing was changed, because of these:")
    return state


def _corrected_sheet(reader: Reader, before: Sheet, given: Mapping[str, object]) -> Sheet:
    parts = {key: value for key, value in given.items() if key in sheets.KEYS}
    if "aspects" in parts:
        typed = reader.option(str(parts["aspects"]), "aspect", known=before.all_aspects)
        parts["aspects"] = _in_phases(typed, before)
    if "stunts" in parts:
        parts["stunts"] = reader.option(str(parts["stunts"]), "stunt", "|", [stunt.name for stunt in before.stunts])
    typed_skills = parts.pop("skills", None)
    after = sheets.sheet(reader, parts, before)
    if typed_skills is not None:
        kept = before.skills if typed_skills else {}
        after.skills = ratings.on_sheet(kept | ratings.ranks(reader, ratings.read(reader, typed_skills)))
    return after


def _in_phases(typed: Sequence[str], before: Sheet) -> dict[str, list[str]]:
    """Aspects keep their phases, spelled as typed; a new one takes the place of one that went."""
    spellings = {fold(name): name for name in typed}
    fresh = (name for name in typed if not among(name, before.all_aspects))
    phases = {
        phase: [spellings.get(fold(name)) or next(fresh, "") for name in names]
        for phase, names in before.aspects.items()
    }
    for name in fresh:
        roomy = (phase for phase, room in ISLANDS.creation.aspects.items() if len(phases.get(phase, ())) < room)
        phases.setdefault(next(roomy, "other"), []).append(name)
    return phases


def _correct_state(rules: Ruleset, reader: Reader, state: Character, given: Mapping[str, object]) -> None:
    best = ladder.GOOD if state.role == "minions" else ladder.GREAT
    for part, most, roles in (("quality", best, ("minions", "companion")), ("count", limits.MINIONS, ("minions",))):
        if part not in given:
            continue
        with reader.at(part):
            if state.role not in roles:
                raise Explained(f"{state.name} has no {part}.")
            setattr(state, part, within(rungs.read(str(given[part]), part), part, 1, most))
            state.wounds.group_stress = 0
    if "companion-advances" in given:
        state.companion_advances = reader.texts(given["companion-advances"], "advances", limits.NAME, limits.STUNTS)
        if state.role != "companion":
            reader.errors.append(f"advances: {state.name} is not a companion.")
    rules.fit_marks(state)
    parts = {key: value for key, value in given.items() if key in record.STATE_KEYS}
    parts |= {key: [] for key in map(str.lower, rules.tracks) if parts.get(key) == ""}
    if "pieces" in parts:
        parts["pieces"] = reader.option(str(parts["pieces"]), "piece", known=state.pieces)
    if worded := {word: given[word] for word in rules.consequences if word in given}:
        held = record.write_state(state, rules)["consequences"]
        assert isinstance(held, dict)
        parts["consequences"] = {word: names for word, names in (held | worded).items() if names}
    if "fate-points" in parts and state.role in ("minions", "companion"):
        reader.errors.append(f"fate-points: {state.name} has none of their own.")
    record.read_state(reader, parts, state, rules)
