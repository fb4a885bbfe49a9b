"""The guided builder's fields: what each holds, and the sheet that they add up to."""

from sidespeak_rules import catalog
from sidespeak_rules.request import Draft
from sidespeak_rules.sheet import PHASES, Sheet
from sidespeak_rules.sheets import phrases, reading
from sidespeak_rules.sheets.reader import Reader
from sidespeak_rules.text import split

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
    listed = [item.name for item in dict.fromkeys(sheet.gear) if item in catalog.GEAR]
    own = list(sheet.gear)
    for name in listed:
        own.remove(next(item for item in own if item in catalog.GEAR and item.name == name))
    stunts = [phrases.write_stunt(stunt) for stunt in sheet.stunts]
    fields = {
        "name": sheet.name,
        "people": sheet.people,
        "homeland": sheet.homeland,
        "talents": "\n".join(sheet.talents),
        "languages": ", ".join(sheet.languages),
        "wild-talents": "\n".join(sheet.wild_talents),
        "catalog": "\n".join(sorted(listed)),
        "gear": "\n".join(map(phrases.write_gear, own)),
        "stunts": "\n".join(stunts[:_STUNTS_PER_FIELD]),
        "more-stunts": "\n".join(stunts[_STUNTS_PER_FIELD:]),
    }
    fields |= {f"{phase}-aspects": "\n".join(sheet.aspects.get(phase, ())) for phase in PHASES}
    for key, rank in RANK_FIELDS.items():
        # The end fields also hold what lies beyond them, each with its own rank.
        here = {skill: at for skill, at in sheet.skills.items() if min(max(at, 1), 5) == rank}
        fields[key] = ", ".join(skill if at == rank else f"{skill} {at:+}" for skill, at in here.items())
    return fields


def fields(draft: Draft) -> dict[str, str]:
    return fields_of(draft.base) | draft.typed


def sheet_of(draft: Draft) -> tuple[Sheet, list[str]]:
    """Return the sheet so far, and whatever could not be read. Parts not retyped stay exactly as they were."""
    was, now = fields_of(draft.base), fields(draft)
    retyped = {key for key in now if now[key].split() != was.get(key, "").split()}
    given: dict[str, object] = {
        key: now[key] for key in ("name", "people", "homeland", "talents", "languages") if key in retyped
    }
    if any(key.endswith(("-aspects", "wild-talents")) for key in retyped):
        given["aspects"] = {
            phase: now[f"{phase}-aspects"] if f"{phase}-aspects" in retyped else draft.base.aspects.get(phase, [])
            for phase in PHASES
        }
        given["wild-talents"] = now["wild-talents"]
    if retyped & RANK_FIELDS.keys():
        given["skills"] = [
            reading.with_rank(skill, rank) for key, rank in RANK_FIELDS.items() for skill in split(now[key], ",;")
        ]
    if retyped & {"catalog", "gear"}:
        kept = {phrases.write_gear(item) for item in draft.base.gear}
        typed = [item for line in split(now["gear"], "") for item in ([line] if line in kept else split(line, ",;"))]
        given["gear"] = [*split(now["catalog"]), *typed]
    if retyped & {"stunts", "more-stunts"}:
        given["stunts"] = f"{now['stunts']}\n{now['more-stunts']}"
    reader = Reader()
    return reading.sheet(reader, given, draft.base), reader.errors
