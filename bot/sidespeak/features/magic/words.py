"""The words for spells, and for a tinkerer's alarms."""

from sidespeak.english import count, possessive, quote
from sidespeak.features.shared.headlines import roll_headline, roll_title
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules.engine.cards import resolvers
from sidespeak_rules.extras import alarms, magic
from sidespeak_rules.extras.alarms import AlarmResolver, SneakResolver
from sidespeak_rules.extras.magic import SpellResolver
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import Alarm, SneakData, SpellData


def _landed(fact: magic.SpellLanded, voice: Voice) -> str:
    resolver = resolvers.for_roll(voice.table, fact.roll)
    assert isinstance(resolver, magic.SpellResolver)
    return spell(resolver, voice, fact.roll.actor.name, "gives")


def _piece_used(fact: magic.PieceUsed, voice: Voice) -> str:
    if fact.magus.secret_sheet or not fact.magus.shows(fact.piece, voice.viewer):
        return "Uses a prepared piece."
    return f"Uses {quote(fact.piece)} ({len(fact.magus.as_seen_by(voice.viewer).pieces)} left)."


def _prepared(fact: magic.Prepared, voice: Voice) -> str:
    left = count(voice.table.rules.preparations_left(fact.magus), "free preparation")
    cost = f"for a fate point{voice.balance(fact.magus)}" if fact.paid else f"{left} left"
    return f"{voice.name(fact.magus)} prepares {quote(fact.piece)}, {cost}"


def _no_free_preparation(refused: magic.NoFreePreparation, voice: Voice) -> str:
    free = count(voice.table.rules.free_pieces(refused.magus.sheet), "free preparation")
    used = f"{refused.magus.name} has used all {free}"
    if refused.can_pay:
        return f"{used}. To pay 1 fate point for another, use /prepare pay:true."
    return f"{used}, and a somatic magus can't buy more. Rest, or /cast with none for a fate point."


def _no_trade(_refused: magic.NoTradeForAPlace, voice: Voice) -> str:
    why = "Only a spell on a person trades size for duration. One on a place lasts until the task is done."
    return why + voice.if_option("rolls", "Leave the option rolls out.")


def _target_name(target: Character | str, voice: Voice) -> str:
    return quote(target) if isinstance(target, str) else voice.name(target)


word(magic.SpellLanded, _landed)
word(magic.PieceUsed, _piece_used)
word(magic.CastUnprepared, lambda f, v: f"Spontaneous: 1 fate point{v.balance(f.magus)}.")
word(magic.Prepared, _prepared)
word(magic.DurationSet, lambda f, v: f"{v.name(f.caster)} makes it last {count(f.rolls, 'roll')}")
word(magic.Dispelled, lambda f, v: f"The spell on {_target_name(f.on, v)} ends")
word(
    magic.NotAMagus,
    lambda r, v: (
        f"Only a magus works magic, and {r.character.name} is not one."
        + (" A Wild Talent is /invoke effect:story." if v.table.system.has(magic.WildTalents) else "")
    ),
)
word(
    magic.SpellNeedsASkill,
    lambda _, v: (
        f"A spell on a person affects one of their {v.terms.skills}."
        + v.if_option("skill", "Name it with the option skill.")
    ),
)
word(magic.NoTradeForAPlace, _no_trade)
word(
    magic.NoPiece,
    lambda r, _: f"A physical magus casts only with a prepared piece, and {r.magus.name} has none. Use /prepare.",
)
word(
    magic.SpentBeforeTakeBack,
    lambda f, _: (
        f"The spell on card {f.roll.label} was taken back after {f.target.name} had used it on a secret roll. "
        "That roll stands, and it counts against the spell if the spell is accepted again."
    ),
)
fixed(magic.NotInAConflict, "Nobody prepares during a conflict. Wait until it ends.")
word(magic.NoFreePreparation, _no_free_preparation)
word(
    magic.CastersChoice,
    lambda r, v: (
        f"The duration is {possessive(r.caster)} choice."
        + v.if_option("rolls", "Leave the option rolls out to accept the spell as it is.")
    ),
)
word(
    magic.LastsAtMost,
    lambda r, _: f"A result of {r.result} lasts {count(max(r.result, 0), 'roll')} at most, not {r.rolls}.",
)
word(
    magic.NoSpellOfYours,
    lambda r, v: f"You have no spell on {_target_name(r.on, v)}. A spell is ended by its caster or the GM.",
)

word(alarms.NoAlarmCarried, lambda f, v: f"{v.name(f.character)} has no {v.table.rules.alarm} on the sheet.")
word(
    alarms.SneakedPast,
    lambda f, v: f"{v.name(f.character)} {'sets off an alarm, and it rings' if f.heard else 'slips past'}",
)
word(alarms.AlarmWentOff, lambda f, _: f"{f.tinkerer.name}'s alarm {quote(f.name)} has gone off.")
word(alarms.AlarmTakenDown, lambda f, _: f"The alarm {quote(f.name)} is taken down")
fixed(alarms.AlarmHasHeard, "What an alarm has heard can't be taken back. The GM can /undo it.")


@roll_title
def _sneak_title(roll: Roll, sneak: SneakData) -> str:
    return f"Sneaking past {quote(sneak.alarm.name)}" if sneak.alarm.seen_by(roll.room) else "Sneaking"


@roll_title
def _spell_title(roll: Roll, data: SpellData) -> str:
    return f"Spell to {'hinder' if data.hinder else 'boost'}: {roll.actor.skill}"


@roll_title
def _alarm_title(_roll: Roll, data: Alarm) -> str:
    return f"Alarm: {'tells its tinkerer' if data.silent else 'rings aloud'}"


@roll_headline
def spell(resolver: SpellResolver, voice: Voice, who: str, verb: str = "would give") -> str:
    """Say what a spell gives its target, and for how long."""
    target = quote(resolver.data.place) if resolver.data.place else voice.name(resolver.defender)
    if resolver.data.item:
        target = f"{possessive(target)} {resolver.data.item}"
    if not resolver.waits:
        return f"{possessive(who)} spell on {target} comes to nothing"
    effect = f"{resolver.size(resolver.rolls):+}" + (f" to {resolver.data.skill}" if resolver.data.skill else "")
    lasting = "until it is dispelled" if resolver.data.place else f"for {count(resolver.rolls, 'roll')}"
    return f"{possessive(who)} spell {verb} {target} {effect} {lasting}"


@roll_headline
def _alarm_headline(resolver: AlarmResolver, _voice: Voice, who: str) -> str:
    verb = "sets" if resolver.waits else "fails to set"
    return f"{who} {verb} the alarm {quote(resolver.data.name)} at {ladder.rung(resolver.roll.actor.total)}"


@roll_headline
def _sneak_headline(resolver: SneakResolver, voice: Voice, who: str) -> str:
    if resolver.hides_difficulty:
        return f"{who} sneaks at {ladder.rung(resolver.roll.actor.total)}"
    return voice.say(alarms.SneakedPast(resolver.actor, heard=not resolver.rolled_enough))
