"""The commands for what a character has with them: gear and companions."""

from copy import deepcopy
from dataclasses import fields
from typing import Literal

from sidespeak.asking import who
from sidespeak.asking.asker import Asker
from sidespeak.commands.characters import sheets as character
from sidespeak.commands.declaring import slash
from sidespeak.commands.options import As, ItemName, Owned, Skill, Who
from sidespeak.reading import checking, companions, phrases, sheets
from sidespeak.reading.data import Reader
from sidespeak_rules.characters import pricing
from sidespeak_rules.characters.belongings import GiveItem, HandItem, TakeItem
from sidespeak_rules.characters.keeping import BuildCompanion
from sidespeak_rules.engine import people
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.character import Character, ConflictKind
from sidespeak_rules.state.sheet import Gear, Sheet
from sidespeak_rules.text import among, key


@slash(
    "give",
    character,
    character="Who gets it",
    item="One of your own; or as the GM, anything",
    dice="GM: its bonus dice",
    skill="GM: the skill that it attacks with",
    range_="GM: its range in zones",
    armor="GM: its dice go on defence",
    remove="GM: take it away instead",
    as_="Who hands it over, if not your usual character",
)
def give(
    ask: Asker,
    character: Who,
    item: ItemName,
    dice: int | None = None,
    skill: Skill | None = None,
    range_: int | None = None,
    armor: bool | None = None,
    remove: bool = False,
    as_: As | None = None,
) -> GiveItem | TakeItem | HandItem:
    """Hand someone an item of yours, for the GM to approve. The GM can give anything."""
    given = {"dice": dice, "skill": ask.skill_if_any(skill), "range": range_, "armor": armor}
    traits = {trait: value for trait, value in given.items() if value is not None}
    if remove or traits:
        ask.table.require_gm(GiveItem.__name__)
    subject = ask.character(character)
    if remove:
        return TakeItem(subject.id, ask.item(subject, item))
    if as_ is not None or not ask.table.is_gm:
        giver = who.acts(ask, as_)
        return HandItem(giver.id, subject.id, ask.item(giver, item))
    typed = phrases.read_gear(ask.table.rules, item)
    if not traits and typed == Gear(typed.name):  # a bare name means the thing that the party knows by it
        carried = (each for one in people.party(ask.table) for each in one.sheet.gear)
        if known := next((each for each in carried if among(each.name, [typed.name])), None):
            return GiveItem(subject.id, known)
    # Traits for an item that they hold change that one.
    held = next((each for each in subject.sheet.gear if traits and among(each.name, [typed.name])), None)
    usual = {each.name: value for each in fields(Gear)[1:] if (value := getattr(held or typed, each.name))}
    made = phrases.make_gear(ask.table.rules, typed.name, **(usual | traits))
    checking.require_working(ask.table.rules, [made], subject.sheet.gear)
    return GiveItem(subject.id, made, key(held.name) if held else None)


@slash(
    "companion",
    character,
    name="Their name; one that you already have is changed",
    quality="By default Average. Each step up is an advance",
    skills="Best first, split by commas; or with ranks",
    advances="Like Independent, Skilled, Keeping Up; or none",
    stunts="Up to two, split by |. Each is an advance",
    scope="A classic companion's kind of conflict; by default physical",
    leader="Whose companion, if not your usual character's",
)
def companion(
    ask: Asker,
    name: str,
    quality: Literal["Average", "Fair", "Good", "Great"] | None = None,
    skills: str | None = None,
    advances: str | None = None,
    stunts: str | None = None,
    scope: ConflictKind | None = None,
    leader: Owned | None = None,
) -> BuildCompanion:
    """Build a companion of your own, or change one, for the GM to approve."""
    rules, reader, chief = ask.table.rules, Reader(), who.is_owned(ask, leader)
    wanted = deepcopy(pricing.companion_named(ask.table, chief.id, name))
    wanted = wanted or Character(0, Sheet(""), "companion", quality=ladder.AVERAGE)
    wanted.quality = ladder.RANKS[quality] if quality else wanted.quality
    if advances is not None:
        wanted.companion_advances = companions.advances(reader, advances, strictly=rules.companions == "reloaded")
    listed = None if stunts is None else reader.option(stunts, "stunt", "|")
    parts = {"name": wanted.name or name, "skills": skills, "stunts": listed}
    given = {part: value for part, value in parts.items() if value is not None}
    ranks = companions.usual_ranks(wanted.quality, wanted.companion_advances)
    wanted.sheet = sheets.sheet(reader, rules, given, wanted.sheet, ranks)
    reader.finish("Nothing was sent, because of these:")
    wanted.scope = companions.scope(rules, wanted, scope) if scope else wanted.scope
    return BuildCompanion(chief.id, wanted)
