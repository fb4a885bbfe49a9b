"""The fingerprints that version 2.0.0 saved with an adventure's NPCs and scenes.

They were checksums of the `repr` of its classes. This module spells out that text, so today's classes can be renamed
and extended. Never change a quoted name or a keyword here, and never add a field.
"""

import zlib
from collections.abc import Iterable

from sidespeak_rules.adventures.parts import NpcEntry
from sidespeak_rules.state.character import Character, Wounds
from sidespeak_rules.state.effects import Clause, Effect, Effects, Limit, Price
from sidespeak_rules.state.preparation import Part
from sidespeak_rules.state.sheet import Frame, Gear, Sheet, Stunt
from sidespeak_rules.text import fold


class _Record:
    """A stand-in whose `repr` is that of a dataclass with this name and these fields."""

    def __init__(self, kind: str, /, **fields: object) -> None:
        self._text = f"{kind}({', '.join(f'{name}={value!r}' for name, value in fields.items())})"

    def __repr__(self) -> str:
        return self._text


def _of(*values: object) -> int:
    return zlib.crc32(repr(values).encode())


def of_sheet(sheet: Sheet) -> int:
    return _of(_sheet(sheet))


def of_state(one: Character, wounds: Wounds, *, unmet: bool) -> int:
    return _of(one.quality, one.count, one.fate_points, _wounds(wounds), one.side, unmet)


def of_ties(npc: NpcEntry) -> int:
    companions = [(_sheet(one.sheet), one.quality, one.scope, one.companion_advances) for one in npc.companions]
    return _of(fold(npc.leader or ""), fold(npc.helm or ""), sorted(map(fold, npc.crew)), companions)


def cast(parts: Iterable[Part]) -> object:
    """Return a scene's cast in the form that goes into the scene's fingerprint, which is the same as in 2.0.0."""
    return [_Record("Part", character=part.character, zone=part.zone) for part in parts]


def _wounds(wounds: Wounds) -> _Record:
    return _Record(
        "Wounds",
        marks=wounds.marks,
        consequences=[
            _Record("Consequence", severity=each.severity, name=each.name, track=each.track)
            for each in wounds.consequences
        ],
        taken_out=wounds.taken_out,
        group_stress=wounds.group_stress,
        treated=wounds.treated,
    )


def _sheet(sheet: Sheet) -> _Record:
    return _Record(
        "Sheet",
        name=sheet.name,
        people=sheet.people,
        homeland=sheet.homeland,
        talents=sheet.talents,
        aspects=sheet.aspects,
        wild_talents=sheet.wild_talents,
        skills=sheet.skills,
        gear=[_gear(item) for item in sheet.gear],
        languages=sheet.languages,
        stunts=[_stunt(stunt) for stunt in sheet.stunts],
        raised_to=sheet.raised_to,
        exceptions=[_Record("Waiver", rule=each.rule, excess=each.excess, text=each.text) for each in sheet.exceptions],
        background=sheet.background,
        grit=sheet.grit,
        powers=sheet.powers,
        frame=sheet.frame and _frame(sheet.frame),
    )


def _frame(frame: Frame) -> _Record:
    return _Record("Frame", boxes=frame.boxes, speed=frame.speed, quality=frame.quality, steering=frame.steering)


def _gear(item: Gear) -> _Record:
    return _Record(
        "Gear",
        name=item.name,
        dice=item.dice,
        skill=item.skill,
        range=item.range,
        armor=item.armor,
        toy=item.toy,
        gift=item.gift,
        effects=_effects(item.effects),
    )


def _stunt(stunt: Stunt) -> _Record:
    return _Record("Stunt", name=stunt.name, text=stunt.text, effects=_effects(stunt.effects), skill=stunt.skill)


def _effects(effects: Effects) -> _Record:
    return _Record(
        "Effects",
        clauses=tuple(map(_clause, effects.clauses)),
        price=_price(effects.price),
        limit=_limit(effects.limit),
        requires=effects.requires,
    )


def _clause(clause: Clause) -> _Record:
    return _Record(
        "Clause",
        effects=tuple(map(_effect, clause.effects)),
        with_=clause.with_,
        against=clause.against,
        against_minions=clause.against_minions,
        against_words=clause.against_words,
        when=clause.when,
        when_words=clause.when_words,
        price=_price(clause.price),
        limit=_limit(clause.limit),
    )


def _effect(effect: Effect) -> _Record:
    return _Record(
        "Effect",
        does=effect.does,
        number=effect.number,
        skill=effect.skill,
        skills=effect.skills,
        words=effect.words,
        track=effect.track,
        share=effect.share,
    )


def _price(price: Price | None) -> _Record | None:
    return _Record("Price", points=price.points, spin=price.spin, action=price.action) if price else None


def _limit(limit: Limit | None) -> _Record | None:
    return _Record("Limit", times=limit.times, per=limit.per) if limit else None
