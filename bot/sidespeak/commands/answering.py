"""The commands that answer a card. Every button has one."""

from typing import Literal

from sidespeak.commands.options import As, Block, Card, Entry, Findable, OwnSkill, Rung, Skill, Stunt, Track, Who, slash
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import play


@slash(
    "accept",
    rolls="For your spell: how many rolls it lasts",
    taken_out="Be taken out, even if a consequence could save you",
    companion="Your attached companion takes the whole hit",
    aspect="For an assessment or a guess: the aspect that comes to light",
)
async def accept(
    interaction: Interaction,
    rolls: int | None = None,
    taken_out: bool = False,
    companion: bool = False,
    aspect: Findable | None = None,
    card: Card | None = None,
    as_: As | None = None,
) -> None:
    """Settle the card that waits on you, or accept a compel or a concession."""
    await play(
        interaction,
        answering.accept,
        card=card,
        rolls=rolls,
        taken_out=taken_out,
        companion=companion,
        aspect=aspect,
        as_=as_,
    )


@slash("refuse")
async def refuse(interaction: Interaction, card: Card | None = None, as_: As | None = None) -> None:
    """Buy off a compel or a maneuver, or turn down a concession."""
    await play(interaction, answering.refuse, card=card, as_=as_)


@slash(
    "consequence",
    mild="The wording of a mild consequence, which absorbs 2",
    moderate="The wording of a moderate one, which absorbs 4",
    severe="The wording of a severe one, which absorbs 6",
    forced="It is forced on you, and absorbs nothing",
)
async def consequence(
    interaction: Interaction,
    mild: str | None = None,
    moderate: str | None = None,
    severe: str | None = None,
    forced: bool = False,
    card: Card | None = None,
    as_: As | None = None,
) -> None:
    """Absorb a hit with consequences. With no options, see your choices."""
    await play(interaction, consequences.consequence, mild, moderate, severe, forced=forced, card=card, as_=as_)


@slash(
    "defend",
    skill="The skill to defend with instead; the dice stay",
    full="Give up your action for +2 on every defence",
)
async def defend(
    interaction: Interaction,
    skill: OwnSkill | None = None,
    full: bool = False,
    modifier: int | None = None,
    stunt: Stunt | None = None,
    card: Card | None = None,
    as_: As | None = None,
) -> None:
    """Defend with another skill, or spend your action on full defence."""
    await play(interaction, defending.defend, skill, full=full, modifier=modifier, stunt=stunt, card=card, as_=as_)


@slash("spin", amount="+1 or -1", character="Whose roll in that action; by default the one who acts")
async def spin(interaction: Interaction, amount: int = 1, character: Who | None = None, as_: As | None = None) -> None:
    """After a defence that won by 3, put +1 or -1 on the very next action."""
    await play(interaction, defending.spin, amount, character=character, as_=as_)


@slash("take-back", card="The card's number, if not your latest")
async def take_back(interaction: Interaction, card: Card | None = None, as_: As | None = None) -> None:
    """Reopen a settled card, to invoke after all."""
    await play(interaction, answering.take_back, card=card, as_=as_)


@slash(
    "orders",
    defence="The skill to defend with where it fits, or best",
    absorb="Hits that fit on your track: ask you, or mark the stress",
)
async def orders(
    interaction: Interaction,
    defence: OwnSkill | None = None,
    absorb: Literal["ask", "stress"] | None = None,
    as_: As | None = None,
) -> None:
    """Leave standing orders, so that nobody waits while you are away."""
    await play(interaction, characters.orders, defence, absorb, as_=as_)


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
)
async def adjust(
    interaction: Interaction,
    card: Card | None = None,
    skill: Skill | None = None,
    modifier: int | None = None,
    defence: Skill | None = None,
    defence_modifier: int | None = None,
    vs: Rung | None = None,
    track: Track | None = None,
    force: bool | None = None,
    sticky: bool | None = None,
    block: Block | None = None,
) -> None:
    """GM: change an open card. The sums are redone with the same dice."""
    await play(
        interaction,
        defending.adjust,
        card=card,
        skill=skill,
        modifier=modifier,
        defence=defence,
        defence_modifier=defence_modifier,
        vs=vs,
        track=track,
        force=force,
        sticky=sticky,
        block=block,
    )


@slash("undo", entry="The entry's number in /log, if not the latest action")
async def undo(interaction: Interaction, entry: Entry | None = None) -> None:
    """Undo an action. Players can undo their own last one, if it rolled no dice."""
    await play(interaction, undoing.undo, entry)
