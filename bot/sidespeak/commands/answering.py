"""The commands that answer a card. Every button has one."""

import re
from dataclasses import replace
from typing import Literal

from sidespeak.asking import which, who
from sidespeak.asking.asker import Asker
from sidespeak.cards import contest as contest_view
from sidespeak.cards import sheet as sheet_view
from sidespeak.cards.panel import Panel, line, notice
from sidespeak.cards.words.sheets import orders as orders_in_words
from sidespeak.commands.declaring import slash
from sidespeak.commands.options import (
    As,
    BlockName,
    CardNumber,
    EntryNumber,
    Findable,
    OwnSkill,
    Rung,
    Skill,
    StuntName,
    TrackName,
    Who,
)
from sidespeak.english import quote
from sidespeak.errors import Explained
from sidespeak.reading import lists, rungs
from sidespeak_rules import limits
from sidespeak_rules.characters.keeping import SetOrders
from sidespeak_rules.engine import people, stakes
from sidespeak_rules.engine.action import Action
from sidespeak_rules.moves import answering
from sidespeak_rules.moves.adjusting import Adjust
from sidespeak_rules.moves.answering import Accept, Refuse, TakeBack
from sidespeak_rules.moves.assessing import AssessmentStakes, GuessBargain, Uncover
from sidespeak_rules.moves.conceding import Concede
from sidespeak_rules.moves.consequences import Suffer
from sidespeak_rules.moves.defending import Defend, FullDefence
from sidespeak_rules.moves.harm import Absorb, Fall, HitStakes, Shield
from sidespeak_rules.moves.magic import SetDuration
from sidespeak_rules.moves.maneuvers import Avoid
from sidespeak_rules.moves.spin import UseSpin
from sidespeak_rules.moves.undoing import Undo
from sidespeak_rules.state.character import SEVERITIES
from sidespeak_rules.state.contest import Contest
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.stakes import SpellStake
from sidespeak_rules.text import among, clean


@slash(
    "accept",
    rolls="For your spell: how many rolls it lasts",
    taken_out="Be taken out, even if a consequence could save you",
    companion="Your attached companion takes the whole hit",
    aspect="For an assessment or a guess: the aspect that comes to light",
)
def accept(
    ask: Asker,
    rolls: int | None = None,
    taken_out: bool = False,
    companion: bool = False,
    aspect: Findable | None = None,
    card: CardNumber | None = None,
    as_: As | None = None,
) -> Action:
    """Settle the card that waits on you, or accept a compel or a concession."""
    found: Contest | Offer | None
    if card is None and rolls is not None:
        found = which.own_spell(ask, as_)
    elif taken_out or companion:
        _, found = which.oldest_hit(ask, card, as_)
    else:
        found = which.to_answer(ask, card, as_, "accept")
    if not found:
        raise Explained("The options taken-out and companion answer a hit, and none waits on you. Leave them out.")
    if aspect is not None:
        return _uncovering(ask, found, aspect)
    if rolls is not None and isinstance(found, Contest):
        now = stakes.of(ask.table, found)
        return SetDuration(found.id, rolls, settle=now.settler is now.actor or people.plays(ask.table, now.settler))
    if companion:
        return Shield(found.id)
    return Fall(found.id) if taken_out else Accept(found.id)


def _uncovering(ask: Asker, card: Contest | Offer, aspect: str) -> Uncover | Accept:
    table = ask.table
    now = stakes.bargain(table, card) if isinstance(card, Offer) else stakes.of(table, card)
    if not isinstance(now, AssessmentStakes | GuessBargain):
        raise Explained(f"Card {card.label} brings no aspect to light. Leave aspect out, or did you mean /invoke?")
    ask.named_a_secret = True
    if not any(isinstance(action, Uncover) for action in answering.choices(table, card)):
        return Accept(card.id)  # which says why there is nothing to pick
    return Uncover(card.id, ask.aspect(aspect, now.findable()).id)


@slash("refuse")
def refuse(ask: Asker, card: CardNumber | None = None, as_: As | None = None) -> Refuse | Avoid:
    """Buy off a compel or a maneuver, or turn down a concession or a request."""
    found = which.to_answer(ask, card, as_, "refuse")
    refusable = isinstance(found, Offer) or Refuse(found.id) in answering.choices(ask.table, found)
    return Refuse(found.id) if refusable else Avoid(found.id)


@slash(
    "consequence",
    mild="The wording of a mild consequence",
    moderate="The wording of a moderate one",
    severe="The wording of a severe one",
    extreme="The wording of an extreme one, where the rules have it",
    forced="It is forced on you, and absorbs nothing",
)
def consequence(
    ask: Asker,
    mild: str | None = None,
    moderate: str | None = None,
    severe: str | None = None,
    extreme: str | None = None,
    forced: bool = False,
    card: CardNumber | None = None,
    as_: As | None = None,
) -> Absorb | Suffer | Panel:
    """Absorb a hit with consequences. With no options, see your choices."""
    table, (character, hit) = ask.table, which.oldest_hit(ask, card, as_)
    now = stakes.of(table, hit) if hit else None
    extra_room = now.blow.extra_room if isinstance(now, HitStakes) else ()
    empty, taking, wording = [slot.severity for slot in table.rules.empty_slots(character, None, extra_room)], [], []
    for severity, typed in zip(SEVERITIES, (mild, moderate, severe, extreme), strict=True):
        if typed is None:
            continue
        # With a second slot from a stunt, two can be worded at once.
        names = lists.split(typed) if empty.count(severity) > 1 else []
        for name in names or [typed]:
            taking.append(severity)
            wording.append(clean(name, f"{severity} consequence", limits.ASPECT))
    if not taking:
        return contest_view.card(table, hit) if hit else sheet_view.consequences(table.rules, character)
    if hit and not forced:
        return Absorb(hit.id, tuple(taking), tuple(wording))
    return Suffer(character.id, tuple(taking), tuple(wording), forced)


@slash(
    "defend",
    skill="The skill to defend with instead; the dice stay",
    full="Give up your action for +2 on every defence",
)
def defend(
    ask: Asker,
    skill: OwnSkill | None = None,
    full: bool = False,
    modifier: int | None = None,
    stunt: StuntName | None = None,
    penalty: str | None = None,
    card: CardNumber | None = None,
    as_: As | None = None,
) -> Defend | FullDefence:
    """Defend with another skill, or spend your action on full defence."""
    if skill is None and stunt is None and modifier is None and penalty is None:
        if not full:
            raise Explained("Name the skill to defend with, or go on full defence with full:true.")
        return FullDefence(who.acts(ask, as_, answering=True).id)
    contest = which.defence(ask, card, as_)
    defender = stakes.of(ask.table, contest).defender
    return Defend(
        contest.id, ask.skill_if_any(skill), ask.stunts(defender, stunt), modifier, full, rungs.penalties(penalty)
    )


@slash("concede", terms="How you lose", to="To whom; by default whoever is hitting you, or the GM")
def concede(ask: Asker, terms: str, to: Who | None = None, as_: As | None = None) -> Concede:
    """Offer to lose on your own terms."""
    opponent = ask.character_if_any(to)
    return Concede(who.concedes(ask, as_, opponent).id, terms, opponent.id if opponent else None)


@slash("spin", amount="+1 or -1", character="Whose roll in that action; by default the one who acts")
def spin(ask: Asker, amount: int = 1, character: Who | None = None, as_: As | None = None) -> UseSpin:
    """After a defence that won by 3, put +1 or -1 on the very next action."""
    earned = which.unused_spin(ask, as_)
    return UseSpin(earned.earned_on, amount, earned.next_action, ask.id_if_any(character))


@slash("take-back", card="The card's number, if not your latest")
def take_back(ask: Asker, card: CardNumber | None = None, as_: As | None = None) -> TakeBack:
    """Reopen a settled card, to invoke after all."""
    return TakeBack(which.to_take_back(ask, card, as_).id)


@slash(
    "orders",
    defence="The skill to defend with where it fits, or best",
    absorb="Hits that fit on your track: ask you, or mark the stress",
)
def orders(
    ask: Asker, defence: OwnSkill | None = None, absorb: Literal["ask", "stress"] | None = None, as_: As | None = None
) -> SetOrders | Panel:
    """Leave standing orders, so that nobody waits while you are away."""
    subject = who.acts(ask, as_)
    if defence is None and absorb is None:
        return notice(f"{subject.name}'s standing orders", line(f"{orders_in_words(subject)}."))
    skill = subject.orders.defence
    if defence is not None:
        skill = None if among(defence, ("best", *lists.NOTHING)) else ask.skill(defence)
    return SetOrders(subject.id, skill, absorb or subject.orders.absorb)


@slash(
    "adjust",
    card="The card's number, if not the latest",
    skill="The skill of the one who acts",
    modifier="Their modifier",
    defence="The defender's skill",
    defence_modifier="The defender's modifier",
    track="The track that an attack is against",
    force="Whether a hit forces a consequence",
    sticky="Whether a maneuver's aspect is sticky",
    block="A block that the action must get past",
    penalty="Named penalties on the one who acts, like 2 fog; 0 takes one off",
    defence_penalty="The same for the defender",
)
def adjust(
    ask: Asker,
    card: CardNumber | None = None,
    skill: Skill | None = None,
    modifier: int | None = None,
    defence: Skill | None = None,
    defence_modifier: int | None = None,
    vs: Rung | None = None,
    track: TrackName | None = None,
    force: bool | None = None,
    sticky: bool | None = None,
    block: BlockName | None = None,
    penalty: str | None = None,
    defence_penalty: str | None = None,
) -> Adjust:
    """GM: change an open card. The sums are redone with the same dice."""
    contest = which.to_adjust(ask, card)
    return replace(
        adjustment(ask, contest, skill, defence, vs),
        modifier=modifier,
        defence_modifier=defence_modifier,
        track=ask.track_if_any(track),
        force=force,
        sticky=sticky,
        block=None if block is None else ask.block(block, contest.room),
        penalties=rungs.penalties(penalty),
        defence_penalties=rungs.penalties(defence_penalty),
    )


def adjustment(ask: Asker, contest: Contest, skill: str | None, defence: str | None, vs: str | None) -> Adjust:
    """Read the names in a change to a card."""
    if skill and isinstance(contest.stake, SpellStake):
        skill = ask.casting_skill(skill)
    return Adjust(contest.id, rungs.read_if_any(vs), skill=ask.skill_if_any(skill), defence=ask.skill_if_any(defence))


@slash("undo", entry="The entry's number in /log, if not the latest action")
def undo(ask: Asker, entry: EntryNumber | None = None) -> Undo:
    """Undo an action. Players can undo their own last one, if it rolled no dice."""
    if entry is None:
        return Undo()
    found = re.match(r"\s*#?(\d{1,12})\b", entry, re.ASCII)
    if not found:
        raise Explained(f"I can't read the entry {quote(entry)}. Give its number, as /log shows it.")
    return Undo(int(found[1]))
