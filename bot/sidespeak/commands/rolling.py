"""The commands that roll dice."""

from typing import Literal

from sidespeak.commands.options import (
    Alarm,
    As,
    CastingSkill,
    Consequence,
    OwnSkill,
    Piece,
    Roll,
    Rung,
    Skill,
    Spell,
    Track,
    Weapon,
    Who,
    Zone,
    group,
    slash,
)
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import Bound, answering, play


@slash(
    "roll",
    anywhere=True,
    what="A skill, a number or dice: Weapons+1, +3 vs Fair, 4dF+2, 1d20 # a comment",
    against="A character who rolls against you",
    defence="The skill that they roll",
    bonus_dice="Extra dice, of which the best four count",
    secret="Only you and the GM will know",
)
async def roll(
    interaction: Interaction,
    what: Roll | None = None,
    vs: Rung | None = None,
    against: Who | None = None,
    defence: Skill | None = None,
    bonus_dice: int = 0,
    secret: bool = False,
    as_: As | None = None,
    extras: Extras = NONE,
) -> None:
    """Roll Fudge dice, with a skill or without."""
    move = Bound(
        rolling.roll,
        what,
        vs=vs,
        against=against,
        defence=defence,
        bonus_dice=bonus_dice,
        secret=secret,
        extras=extras,
        as_=as_,
    )
    async with answering(interaction) as turn:
        await turn.run(move, writes=True, anywhere=True)


@slash(
    "attack",
    target="Whom you attack",
    skill="The skill to attack with; by default as last time, or your best",
    weapon="What you attack with; it implies its skill",
    track="Health or Composure, if not the skill's usual one",
    force="If it hits, the target must take a consequence too",
    counter="Use a counterattack that your block has earned",
)
async def attack(
    interaction: Interaction,
    target: Who,
    skill: OwnSkill | None = None,
    weapon: Weapon | None = None,
    as_: As | None = None,
    defence: Skill | None = None,
    track: Track | None = None,
    force: bool = False,
    counter: bool = False,
    extras: Extras = NONE,
) -> None:
    """Attack someone. Their defence is rolled at once."""
    await play(
        interaction,
        attacking.attack,
        target,
        skill=skill,
        weapon=weapon,
        defence=defence,
        track=track,
        force=force,
        counter=counter,
        extras=extras,
        as_=as_,
    )


@slash(
    "maneuver",
    aspect="The aspect to place, like Off Balance",
    target="Whom it goes on; by default the scene",
    remove="Remove a temporary aspect instead",
)
async def maneuver(
    interaction: Interaction,
    aspect: str,
    skill: OwnSkill,
    target: Who | None = None,
    vs: Rung | None = None,
    defence: Skill | None = None,
    keep: bool = False,
    remove: bool = False,
    as_: As | None = None,
    extras: Extras = NONE,
) -> None:
    """Place a temporary aspect, and earn a free tag on it."""
    await play(
        interaction,
        maneuvering.maneuver,
        aspect,
        skill,
        target=target,
        vs=vs,
        defence=defence,
        keep=keep,
        remove=remove,
        extras=extras,
        as_=as_,
    )


@slash(
    "cast",
    target="The person that the spell is on",
    place="Or the place that it is on",
    effect="A bonus (the default) or a penalty",
    skill="The skill that the spell affects",
    rolls="How many rolls it lasts; each past the first costs 1 of its size",
    using="Art or Mystic Lore; by default the higher",
    piece="The prepared piece to use; by default the oldest",
)
async def cast(
    interaction: Interaction,
    target: Who | None = None,
    skill: Skill | None = None,
    effect: Literal["boost", "hinder"] = "boost",
    place: str | None = None,
    rolls: int = 1,
    using: CastingSkill | None = None,
    piece: Piece | None = None,
    as_: As | None = None,
    extras: Extras = NONE,
) -> None:
    """Cast a spell on a person or a place."""
    await play(
        interaction,
        casting.cast,
        target,
        place=place,
        effect=effect,
        skill=skill,
        rolls=rolls,
        using=using,
        piece=piece,
        extras=extras,
        as_=as_,
    )


@slash(
    "prepare",
    piece="The piece of art, like Round for Three Oars",
    pay="Pay a fate point for one beyond your free ones",
)
async def prepare(interaction: Interaction, piece: str, pay: bool = False, as_: As | None = None) -> None:
    """Prepare a piece of art to cast with."""
    await play(interaction, casting.prepare, piece, pay=pay, as_=as_)


@slash("dispel", on="The place or the character that it is on")
async def dispel(interaction: Interaction, on: Spell) -> None:
    """End a spell of yours once its task is done."""
    await play(interaction, casting.dispel, on)


@slash("block", for_="Whom you protect", action="Or the action that you prevent, like reaching the helm")
async def block(
    interaction: Interaction,
    skill: OwnSkill,
    for_: Who | None = None,
    action: str | None = None,
    as_: As | None = None,
    extras: Extras = NONE,
) -> None:
    """Protect someone, or prevent an action, for the rest of the exchange."""
    await play(interaction, attacking.block, skill, for_=for_, action=action, extras=extras, as_=as_)


@slash(
    "assess",
    target="Whom you size up; by default the scene",
    skill="By default Empathy for a person and Investigation for a place",
)
async def assess(
    interaction: Interaction,
    target: Who | None = None,
    skill: OwnSkill | None = None,
    vs: Rung | None = None,
    defence: Skill | None = None,
    as_: As | None = None,
    extras: Extras = NONE,
) -> None:
    """Uncover a hidden aspect, and earn a free tag on it."""
    await play(interaction, maneuvering.assess, target, skill=skill, vs=vs, defence=defence, extras=extras, as_=as_)


@slash(
    "declare",
    aspect="What you know to be so",
    skill="A knowledge skill; by default Academics or Mystic Lore",
    target="Whom it is about; by default the scene",
    vs="The difficulty that the GM named; without it the GM picks one",
)
async def declare(
    interaction: Interaction,
    aspect: str,
    skill: OwnSkill | None = None,
    target: Who | None = None,
    vs: Rung | None = None,
    keep: bool = False,
    as_: As | None = None,
    extras: Extras = NONE,
) -> None:
    """Make up a fact with a knowledge skill, and earn a free tag on it."""
    await play(
        interaction, maneuvering.declare, aspect, skill=skill, target=target, vs=vs, keep=keep, extras=extras, as_=as_
    )


@slash(
    "move",
    zone="Where to",
    sprint="Spend your action on an Athletics roll, even for one zone",
    free="GM: put them there at no cost",
    past="A block that you must get past, or none if it is not in the way",
)
async def move(
    interaction: Interaction,
    zone: Zone,
    sprint: bool = False,
    free: bool = False,
    as_: As | None = None,
    extras: Extras = NONE,
) -> None:
    """Move one zone beside your action, or sprint further."""
    await play(interaction, errands.move, zone, sprint=sprint, free=free, extras=extras, as_=as_)


@slash(
    "recover",
    character="The patient; by default you",
    consequence="A consequence to clear, with the GM's consent",
    skill="The skill for first aid; by default Academics",
)
async def recover(
    interaction: Interaction,
    character: Who | None = None,
    consequence: Consequence | None = None,
    skill: OwnSkill | None = None,
    as_: As | None = None,
    extras: Extras = NONE,
) -> None:
    """Give first aid, or ask to clear a consequence."""
    await play(interaction, errands.recover, character, consequence=consequence, skill=skill, extras=extras, as_=as_)


alarm = group("alarm", "Burglar alarms")


@slash("set", alarm, name="What it guards, like Cabin door", silent="It tells only its tinkerer")
async def set_alarm(
    interaction: Interaction, name: str, silent: bool = False, as_: As | None = None, extras: Extras = NONE
) -> None:
    """Set a burglar alarm with a Tinkerer roll."""
    await play(interaction, errands.set_alarm, name, silent=silent, extras=extras, as_=as_)


@slash("sneak", alarm, name="Which alarm")
async def sneak(interaction: Interaction, name: Alarm, as_: As | None = None, extras: Extras = NONE) -> None:
    """Roll Stealth to get past an alarm."""
    await play(interaction, errands.sneak, name, extras=extras, as_=as_)


@slash("remove", alarm, name="Which alarm")
async def remove_alarm(interaction: Interaction, name: Alarm) -> None:
    """Take down an alarm of yours."""
    await play(interaction, errands.remove_alarm, name)
