"""The commands for stunts, and for the library of them."""

from dataclasses import replace

from sidespeak.asking import which, who
from sidespeak.asking.asker import Asker
from sidespeak.cards import effects, library, taps
from sidespeak.cards.panel import Panel
from sidespeak.commands.characters import saving
from sidespeak.commands.declaring import slash
from sidespeak.commands.options import As, CardNumber, Skill, StuntName
from sidespeak.errors import Explained
from sidespeak.reading import drafts
from sidespeak.reading.names import match
from sidespeak_rules import Refused
from sidespeak_rules.characters import drafting
from sidespeak_rules.engine import paying, people
from sidespeak_rules.engine.action import Action
from sidespeak_rules.moves import stunts
from sidespeak_rules.moves.stunts import Renew, UseStunts
from sidespeak_rules.state.character import Character
from sidespeak_rules.text import Key, key, keyed


@slash(
    "stunt",
    name="Which stunts or items, split by ; or leave it out to see what you can use now",
    card="The card's number, if not your latest open roll",
    clear="The box or consequence to clear, if not the worst that qualifies",
    renew="GM: give back its uses instead",
)
def stunt(
    ask: Asker,
    name: StuntName | None = None,
    card: CardNumber | None = None,
    clear: str | None = None,
    renew: bool = False,
    as_: As | None = None,
) -> UseStunts | Renew | Panel:
    """Use a stunt or an item on your open roll, or one that needs no roll."""
    if name is None:
        return effects.without_a_roll(ask.table)
    actor = who.acts(ask, as_)
    wanted = ask.stunts(actor, name)
    if renew:
        return Renew(actor.id, wanted[0])
    return UseStunts(people.ready(actor).id, wanted, _roll_meant(ask, actor, wanted, card), _cleared(actor, clear))


def _roll_meant(ask: Asker, actor: Character, wanted: tuple[Key, ...], card: str | None) -> int | None:
    """What can be used either way goes on an open roll only if it fits there."""
    table, sources = ask.table.at(actor.scene), paying.named(ask.table, actor, wanted)
    if card is not None or any(stunts.needs_a_roll(table, actor, source) for source in sources):
        return which.own_roll(ask, card, actor)[0].id
    try:
        contest, side, _ = which.own_roll(ask, card, actor)
    except Refused:
        return None
    return contest.id if all(stunts.fits(table, contest, side, source) for source in sources) else None


def _cleared(actor: Character, typed: str | None) -> Key | None:
    if typed is None:
        return None
    if typed.strip().isdecimal():
        return key(typed.strip().lstrip("0"))
    return key(match(typed, [each.name for each in actor.wounds.consequences], "consequence"))


@slash("library", skill="Only the stunts of this skill", search="Words to look for")
def library_(ask: Asker, skill: Skill | None = None, search: str | None = None) -> Panel:
    """Browse the campaign's stunts, and pick one for your sheet."""
    chosen = ask.skill_if_any(skill)
    return library.listing(ask.table.rules, taps.ListStunts(0, key(chosen) if chosen else 0, search or ""))


def taking(ask: Asker, tap: taps.TakeStunt) -> Action:
    """Put a stunt of the library's in the user's latest draft, or begin a change to their sheet with it."""
    table = ask.table
    picked = keyed(tap.stunt, table.rules.stunts, lambda each: each.name)
    draft = drafting.own(table, tap.draft) if tap.draft else next(iter(drafting.mine(table)), None)
    if draft:
        return saving(table.rules, draft, drafts.with_stunt(table.rules, draft, picked.name))
    if not people.own(table):
        raise Explained(f"Start with /character create. Any sheet that names {picked.name} gets its text and effects.")
    return replace(drafting.EditSheet(who.is_owned(ask, None).id), adding=picked)
