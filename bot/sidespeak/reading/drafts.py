"""The guided builder's fields: what each holds, and the sheet that they add up to."""

from collections.abc import Mapping

from sidespeak.reading import catalog, lists, phrases, ratings, sheets
from sidespeak.reading.data import Reader
from sidespeak.reading.lists import split
from sidespeak_rules.rulesets.islands import ISLANDS
from sidespeak_rules.state.request import Draft
from sidespeak_rules.state.sheet import Sheet
from sidespeak_rules.text import tidy

RANK_FIELDS = {"superb": 5, "great": 4, "good": 3, "fair": 2, "average": 1}
_STUNTS_PER_FIELD = 5

# Each is a full pyramid of 35 points, best skill first.
SPREADS = {
    "Swashbuckler": "Weapons, Athletics, Alertness, Endurance, Fists, Resolve, Guns, Sailing, Rapport, Might, "
    "Intimidation, Stealth, Gambling, Deceit, Survival",
    "Magus": "Art, Mystic Lore, Resolve, Empathy, Academics, Rapport, Alertness, Athletics, Crafts, Investigation, "
    "Endurance, Deceit, Contacting, Stealth, Weapons",
    "Tinkerer": "Tinkerer, Guns, Resources, Crafts, Academics, Alertness, Athletics, Burglary, Investigation, "
    "Resolve, Endurance, Sailing, Contacting, Rapport, Stealth",
    "Scoundrel": "Stealth, Burglary, Deceit, Sleight of Hand, Athletics, Alertness, Contacting, Weapons, Gambling, "
    "Empathy, Endurance, Resolve, Rapport, Fists, Guns",
    "Captain": "Sailing, Leadership, Resolve, Guns, Rapport, Alertness, Weapons, Intimidation, Resources, Endurance, "
    "Athletics, Contacting, Empathy, Survival, Academics",
}


def spread(name: str) -> dict[str, str]:
    skills = iter(split(SPREADS[name], ","))
    return {key: ", ".join(next(skills) for _ in range(6 - rank)) for key, rank in RANK_FIELDS.items()}


def fields_of(sheet: Sheet) -> dict[str, str]:
    """Write a sheet as the text of the builder's fields."""
    listed = [item for item in catalog.GEAR if item in sheet.gear]
    own = list(sheet.gear)
    for item in listed:
        own.remove(item)
    stunts = [phrases.write_stunt(stunt) for stunt in sheet.stunts]
    fields = {
        "name": sheet.name,
        "people": sheet.people,
        "homeland": sheet.homeland,
        "talents": "\n".join(sheet.talents),
        "languages": "\n".join(sheet.languages),
        "wild-talents": "\n".join(sheet.wild_talents),
        "catalog": "\n".join(item.name for item in listed),
        "gear": "\n".join(map(phrases.write_gear, own)),
        "stunts": "\n".join(stunts[:_STUNTS_PER_FIELD]),
        "more-stunts": "\n".join(stunts[_STUNTS_PER_FIELD:]),
    }
    fields |= {f"{phase}-aspects": "\n".join(sheet.aspects.get(phase, ())) for phase in ISLANDS.phases}
    for key, rank in RANK_FIELDS.items():
        # The end fields also hold what lies beyond them, each with its own rank.
        here = {skill: at for skill, at in sheet.skills.items() if min(max(at, 1), 5) == rank}
        fields[key] = ", ".join(skill if at == rank else f"{skill} {at:+}" for skill, at in here.items())
    return fields


def fields(draft: Draft) -> dict[str, str]:
    return fields_of(draft.base) | draft.typed


def sheet_of(draft: Draft) -> tuple[Sheet, list[str]]:
    """Return the sheet so far, and whatever could not be read. Parts not retyped stay exactly as they were."""
    base = draft.base
    was, now = fields_of(base), fields(draft)
    retyped = {key for key in now if _content(key, now[key]) != _content(key, was.get(key, ""))}
    given: dict[str, object] = {
        key: now[key] for key in ("name", "people", "homeland", "talents", "languages") if key in retyped
    }
    if any(key.endswith(("-aspects", "wild-talents")) for key in retyped):
        given["aspects"] = {phase: lists.lines(now[f"{phase}-aspects"], base.all_aspects) for phase in ISLANDS.phases}
        given["wild-talents"] = now["wild-talents"]
    if retyped & {"catalog", "gear"}:
        gear = {phrases.write_gear(item): item for item in base.gear}
        given["gear"] = [*lists.lines(now["catalog"]), *_entries(now["gear"], gear)]
    if retyped & {"stunts", "more-stunts"}:
        stunts = {phrases.write_stunt(stunt): stunt for stunt in base.stunts}
        given["stunts"] = _entries(f"{now['stunts']}\n{now['more-stunts']}", stunts)
    reader = Reader()
    sheet = sheets.sheet(reader, given, base)
    if retyped & RANK_FIELDS.keys():
        rated = [each for key, rank in RANK_FIELDS.items() for each in ratings.read(reader, now[key], [rank])]
        sheet.skills = ratings.on_sheet(ratings.ranks(reader, rated))
    return sheet, reader.errors


def _content(key: str, typed: str) -> list[str]:
    """Return what counts as a change to a field. Picks from a menu come back in any order."""
    lines = split(typed, "")
    return sorted(lines) if key in ("talents", "catalog") else lines


def _entries(typed: str, written: Mapping[str, object]) -> list[object]:
    """A line left as it was written stands for what it was written from."""
    return [written.get(line, line) for line in lists.lines(typed, written)]


def tidied(draft: Draft, typed: Mapping[str, str]) -> dict[str, str]:
    """Return what a form sent, as a draft keeps it."""
    known = fields(draft)
    return {key: "\n".join(map(tidy, text.splitlines())) for key, text in typed.items() if key in known}
