"""The limits that an export must keep to before it is restored.

None may be lower than what play can reach, or a real campaign's export would be refused.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import is_dataclass
from typing import Any

from sidespeak_rules import limits
from sidespeak_rules.maths import falls
from sidespeak_rules.maths.zones import Zone
from sidespeak_rules.state.approval_request import ApprovalRequest, Draft
from sidespeak_rules.state.aspects import Aspects, FreeTag, Learned, Placed, Spell
from sidespeak_rules.state.campaign import Campaign
from sidespeak_rules.state.character import SEVERITIES, Character, Consequence, LedgerLine
from sidespeak_rules.state.effects import Clause, Effect, Effects, Limit, Price
from sidespeak_rules.state.offer import CompelTerms, ConcessionTerms, GuessTerms, Offer
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.state.preparation import AdventureEntry, AdventureStunts, Note, PreparedScene
from sidespeak_rules.state.roll import Invoked, Penalty, Roll, Side, StandingBlock
from sidespeak_rules.state.roll_call import RollCall
from sidespeak_rules.state.roll_data import (
    Alarm,
    AttackData,
    BlockData,
    Blow,
    DeclarationData,
    FallData,
    ManeuverData,
    PlainRollData,
    SpellData,
)
from sidespeak_rules.state.ruleset import Languages, Ruleset
from sidespeak_rules.state.scene import Hazard, Scene
from sidespeak_rules.state.settings import Settings
from sidespeak_rules.state.sheet import Frame, Gear, Sheet, Stunt

# Some limits can be passed: an undo, or taking a card back, restores a thing even if its place has been filled since.
_LEEWAY = 2
_LONGEST_TEXT = 16_000  # well over what a form's field holds
_LONGEST_LIST = 15_000  # a scene's end can close every card of every character
_MOST_VALUES = 60_000  # in one record

# How many documents of each kind there may be. Of any other kind there is at most one.
DOCUMENTS: dict[type, int] = {
    Character: limits.CHARACTERS,
    Roll: limits.CHARACTERS * limits.OPEN_CARDS,
    Offer: limits.WAITING_OFFERS * _LEEWAY,
    ApprovalRequest: limits.WAITING_OFFERS * _LEEWAY,
    Scene: (limits.SCENES + 1) * _LEEWAY,
    PreparedScene: limits.PREPARED * _LEEWAY,
    Note: limits.NOTES * _LEEWAY,
    RollCall: (limits.CALLS + limits.SCENES) * _LEEWAY,
    Draft: limits.DRAFTS * 10,  # in 1.0.0, a sheet that was sent back became a draft however many there were
}
# How many items a field may hold.
COUNTS: dict[type, dict[str, int]] = {
    Sheet: {
        "wild_talents": limits.ASPECTS,
        "powers": limits.POWERS,
        "gear": limits.GEAR,
        "languages": limits.LANGUAGES,
        "stunts": limits.STUNTS,
        "skills": limits.SHEET_SKILLS,
    },
    Character: {
        "ledger": limits.LEDGER,
        "pieces": limits.PIECES,
        "cards": limits.OPEN_CARDS,
        "companion_advances": limits.STUNTS,
        "followers": limits.CHARACTERS,
        "stunts_used": limits.USED + 1,
    },
    Aspects: {"placed": limits.PLACED_ASPECTS * _LEEWAY},
    Scene: {"zones": limits.ZONES, "alarms": limits.ALARMS * _LEEWAY, "hazards": limits.HAZARDS},
    Hazard: {"victims": limits.CHARACTERS},
    Zone: {"borders": limits.ZONES},
    PreparedScene: {"aspects": limits.PLACED_ASPECTS, "hidden": limits.PLACED_ASPECTS, "cast": limits.CHARACTERS},
    AdventureStunts: {"entries": limits.LIBRARY},
    RollCall: {"asked": limits.CALLED, "answers": limits.CALLED},
    Side: {"invokes": limits.INVOKES, "penalties": limits.PENALTIES, "rolled": limits.DICE + limits.BONUS_DICE},
    **{kind: {"companions": limits.COMPANIONS} for kind in (ApprovalRequest, Draft)},
}
# How long a field's text may be, or each of its texts.
LENGTHS: dict[type, dict[str, int]] = {
    Campaign: {"name": limits.NAME},
    Ruleset: {"name": limits.NAME, "skills": limits.SENTENCE, "ordinary_people": limits.SENTENCE},
    Languages: {"everyone": limits.NAME, "peoples": limits.NAME},
    Sheet: {
        **dict.fromkeys(["name", "people", "homeland", "languages"], limits.NAME),
        **dict.fromkeys(["aspects", "wild_talents"], limits.ASPECT),
        "background": limits.TEXT,
        "powers": limits.SENTENCE,
    },
    Gear: {"name": limits.NAME, "text": limits.STUNT_TEXT},
    Stunt: {"name": limits.NAME, "text": limits.STUNT_TEXT},
    Effect: {"words": limits.ASPECT},
    Clause: dict.fromkeys(["against_words", "when_words"], limits.ASPECT),
    Effects: {"requires": limits.NAME},
    Penalty: {"name": limits.NAME},
    Character: {"pieces": limits.ASPECT, "companion_advances": limits.NAME},
    LedgerLine: {"reason": limits.SENTENCE},
    Scene: {"name": limits.ASPECT},
    Zone: {"name": limits.NAME},
    PreparedScene: {**dict.fromkeys(["name", "aspects", "hidden"], limits.ASPECT), "text": limits.TEXT},
    Note: {"title": limits.ASPECT, "text": limits.TEXT},
    AdventureEntry: dict.fromkeys(["adventure", "name"], limits.ASPECT),
    Picture: {"key": limits.NAME},
    Alarm: {"name": limits.NAME},
    Hazard: {"name": limits.NAME, "zones": limits.NAME},
    PlainRollData: {"comment": limits.NOTATION * 3},  # it is measured as typed, and tidying can treble a character
    CompelTerms: {"complication": limits.SENTENCE, "name": limits.ASPECT},
    ConcessionTerms: {"terms": limits.SENTENCE},
    ApprovalRequest: {"buying": limits.ASPECT},
    **{kind: {"name": limits.ASPECT} for kind in (Placed, Learned, Consequence, Invoked)},
    **{kind: {"aspect": limits.ASPECT} for kind in (FreeTag, ManeuverData, DeclarationData, GuessTerms)},
    **{kind: {"action": limits.ASPECT} for kind in (StandingBlock, BlockData)},
    **{kind: {"place": limits.ASPECT, "item": limits.NAME} for kind in (Spell, SpellData)},
}
# The least and the most that a field's number may be, or each of its numbers.
RANGES: dict[type, dict[str, tuple[int, int]]] = {
    Campaign: {"deadline_hours": (1, limits.DEADLINE_HOURS)},
    Settings: {"stunts": (0, limits.STUNTS), "tinkerer_refresh": (2, 3)},
    Sheet: {"skills": (-limits.RANK, limits.RANK)},
    Gear: {"dice": (0, limits.BONUS_DICE), "range": (0, limits.ZONES)},
    Effect: {"number": (-limits.RANK, limits.RANK)},
    Price: {"points": (0, limits.COST)},
    Limit: {"times": (1, limits.USES)},
    Penalty: {"size": (1, limits.RANK)},
    Frame: {"boxes": (1, limits.BOXES), **dict.fromkeys(["speed", "quality"], (-limits.RANK, limits.RANK))},
    Hazard: {"size": (-limits.RANK, limits.RANK)},
    FallData: {"height": (1, falls.FATAL)},
    Character: {"fate_points": (0, limits.POINTS), "advances": (0, limits.POINTS), "count": (0, limits.MINIONS)},
    Zone: {"borders": (0, limits.RANK)},
    Picture: {"size": (1, limits.PICTURE_BYTES)},
    Side: {"modifier": (-limits.NUMBER, limits.NUMBER)},
}
# The only words that a field may be. Skills, tracks and phases may be any, since a sheet outlasts a ruleset.
CHOICES: dict[type, dict[str, Collection[str]]] = {
    Consequence: {"severity": SEVERITIES},
    **{kind: {"forces": SEVERITIES} for kind in (AttackData, FallData, Blow)},
}


def count_values(record: object, *, texts: bool = True) -> int:
    """Count the values in a record's plain JSON, and refuse a record that is too large to decode safely."""
    values, waiting = 0, [record]
    while waiting:
        value = waiting.pop()
        values += 1
        if isinstance(value, list | dict):
            if len(value) > _LONGEST_LIST or values + len(waiting) > _MOST_VALUES:
                raise ValueError("one of its records holds far more than any campaign's could")
            waiting += [*value, *value.values()] if isinstance(value, dict) else value
        elif isinstance(value, str):
            if texts and (len(value) > _LONGEST_TEXT or "\0" in value):
                raise ValueError("it holds a text that no campaign could")
        elif isinstance(value, int) and abs(value) >= 2**63:
            raise ValueError("it holds a number that no campaign could")
    return values


def check_document_counts(kinds: Counter[type]) -> None:
    """Refuse an export that has too many documents of one kind."""
    for kind, held in kinds.items():
        _require(held, DOCUMENTS.get(kind, 1), f"{kind.__name__.lower()} records")


def check(record: Any) -> None:
    """Refuse a decoded dataclass if it, or anything inside it, is beyond a limit."""
    for name, value in vars(record).items():
        check_field(type(record), name, value)
    if isinstance(record, Sheet):
        _require(sum(map(len, record.aspects.values())), limits.ASPECTS, "aspects on a sheet")
    if isinstance(record, Effects):
        _require(
            max(len(record.clauses), *(len(each.effects) for each in record.clauses), 0), limits.CLAUSES, "clauses"
        )
        if not set(record.severities) <= set(SEVERITIES):
            raise ValueError("it holds an unknown word for a consequence")


def check_field(owner: type, name: str, value: object, *, besides: int = 0) -> None:
    """Refuse one field's value if it is beyond a limit.

    An undo patch may hold only part of a list. `besides` is then the number of items that it leaves in place.
    """
    if isinstance(value, list | dict) and name in COUNTS.get(owner, ()):
        _require(len(value) + besides, COUNTS[owner][name], f"items in a list of {_worded(name)}")
    if name == "spells" and isinstance(value, list):  # spent ones stay until the scene ends
        _require(sum(1 for spell in value if spell.rolls_left != 0), limits.SPELLS * _LEEWAY, "spells in one place")
    if name in CHOICES.get(owner, ()) and value is not None and value not in CHOICES[owner][name]:
        raise ValueError(f"it holds an unknown word, {value}, for {_worded(name)}")
    for part in _flatten(value):
        if isinstance(part, str):
            if name in LENGTHS.get(owner, ()):
                _require(len(part), LENGTHS[owner][name], f"characters in one {_worded(name)}")
        elif isinstance(part, int):
            least, most = RANGES.get(owner, {}).get(name, (part, part))
            if not least <= part <= most:
                raise ValueError(f"it holds an impossible number, {part}, for {_worded(name)}")
        elif is_dataclass(part):
            check(part)


def _flatten(value: object) -> Iterable[object]:
    """Flatten nested lists, tuples and dicts into the values that they hold."""
    if isinstance(value, dict):
        value = list(value.values())
    return [part for each in value for part in _flatten(each)] if isinstance(value, list | tuple) else [value]


def _worded(name: str) -> str:
    return name.replace("_", " ")


def _require(held: int, limit: int, things: str) -> None:
    if held > limit:
        raise ValueError(f"it holds {held} {things}, and the limit is {limit}")
