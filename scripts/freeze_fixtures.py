"""Play a campaign, and keep its database, its export and each kind of file as this format's fixtures.

Run it once for each new format. The fixtures of a released format are never made again.
"""

import asyncio
import sys
import tempfile
from pathlib import Path
from typing import get_args, get_type_hints

from sidespeak.demo import boarding
from sidespeak.storage import backups
from sidespeak_rules.state.documents import Document
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import RollData
from tests.support.pictures import picture
from tests.support.table import Table


async def play(table):
    """Leave at least one of every kind of document, roll data and offer in play."""
    gm = table.gm
    bran, sefa, odile, tock = seats = [table.seat(name) for name in boarding.OPENING.party]
    players = {name: seat.id for name, seat in zip(boarding.OPENING.party, seats, strict=True)}
    await boarding.OPENING.set_up(table.bot, table.guild.id, table.channel.id, gm.id, players)
    for seat, command, options in [
        (gm, "campaign pace", {"pace": "post"}),
        (gm, "award-advance", {"amount": 7, "reason": "Held the deck"}),
        (gm, "advance", {"aspect": "Friend to Gulls", "as": "Tock"}),
        (gm, "advance", {"skill": "Art", "as": "Tock"}),
        (gm, "character set", {"character": "Tock", "health": "1", "mild": "Singed", "stunts": "Steady [+1 Guns]"}),
        (tock, "orders", {"absorb": "stress"}),
        (tock, "alarm set", {"name": "Hatch"}),
        (tock, "accept", {}),
        (sefa, "cast", {"target": "Bran", "skill": "Weapons"}),
        (sefa, "accept", {"rolls": 2}),
        (sefa, "roll", {"what": "Empathy", "secret": True}),
        (gm, "fate", {"amount": 1, "character": "Sefa"}),
        (gm, "undo", {}),
        (odile, "advance", {"skill": "Fists"}),
        (odile, "maneuver", {"aspect": "Dazzled", "skill": "Art", "target": "Vane"}),
        (gm, "accept", {"as": "Vane"}),
        (gm, "attack", {"target": "Bran", "as": "Vane", "modifier": 6}),
        (bran, "invoke", {"aspect": "Too Stubborn"}),
        (bran, "block", {"skill": "Might", "for": "Odile"}),
        (sefa, "move", {"zone": "Rigging"}),
        (odile, "assess", {}),
        (odile, "declare", {"aspect": "Rotten Planks"}),
        (odile, "recover", {"character": "Tock"}),
        (tock, "alarm set", {"name": "Galley"}),
        (gm, "alarm sneak", {"name": "Hatch", "as": "Stowaway"}),
        (gm, "compel", {"character": "Sefa", "aspect": "Quarrel"}),
        (odile, "guess", {"aspect": "Fears the sea", "target": "Vane"}),
        (odile, "concede", {"terms": "Hides below"}),
        (tock, "recover", {"consequence": "mild"}),
        (sefa, "character edit", {}),
    ]:
        await seat.does(command, **options)
    await play_apart(table)


async def play_apart(table):
    """Play, in a secret scene, whatever cannot be done during a conflict."""
    gm, pell, wren, thread = table.gm, table.bran, table.mira, await table.thread(private=True)
    salve = {"name": "Second Wind", "effects": ["clears a Health box with Endurance"]}
    await table.enrol(
        pell, name="Pell", talents=["tinkerer"], skills="Endurance 3, Resources 2", gear="Sword", stunts=[salve]
    )
    await table.enrol(
        wren, name="Wren", talents=["somatic magus"], skills="Art 3, Mystic Lore 3", background="Born at sea."
    )
    for seat, command, options in [
        (gm, "campaign ruleset", {"file": ("rules.yaml", b"based-on: islands\nadd-skills: {Riding: Horses}")}),
        (gm, "scene aspect", {"name": "Wanted in Port Sable", "lasts": "campaign"}),
        (gm, "note add", {"title": "Chart", "picture": ("chart.png", picture())}),
        (wren, "character portrait", {"picture": ("wren.png", picture(2))}),
    ]:
        await seat.does(command, **options)
    for seat, command, options in [
        (gm, "scene start", {"name": "The Boatyard", "with": "Pell; Wren"}),
        (gm, "vehicle add", {"name": "Skiff"}),
        (gm, "npc add", {"name": "Bailiff"}),
        (gm, "character set", {"character": "Skiff", "marks": "Hull 1"}),
        (gm, "character set", {"character": "Pell", "health": "1", "mild": "Bruised"}),
        (gm, "call", {"skill": "Alertness"}),
        (wren, "vehicle repair", {"name": "Skiff", "modifier": 3}),
        (wren, "recover", {"character": "Pell", "consequence": "mild", "modifier": 3}),
        (pell, "buy", {"item": "Rope", "cost": "Average"}),
        (pell, "buy", {"item": "Spyglass", "cost": "Fair"}),
        (pell, "invent", {"name": "Lamp", "effects": "can dive", "modifier": 3}),
        (pell, "character give", {"item": "Sword", "character": "Wren"}),
        (wren, "cast", {"target": "Bailiff", "skill": "Fists", "effect": "hinder"}),
        (gm, "maneuver", {"aspect": "Served a Writ", "skill": "Rapport", "target": "Wren", "modifier": 3}),
        (gm, "hazard fall", {"on": "Wren", "height": "medium"}),
        (gm, "chase start", {"fleeing": "Pell", "pursuing": "Bailiff"}),
        (pell, "chase run", {"vs": "Fair"}),
        (gm, "hazard strike", {"on": "Bailiff", "stress": 1, "name": "Tar Smoke", "repeat": True}),
        (pell, "stunt", {"name": "Second Wind"}),
        (wren, "roll", {"what": "Art"}),
    ]:
        await seat.does(command, channel=thread, **options)
    await pell.fill(await pell("invent", channel=thread, name="Diving Bell"), effects="can dive")


def kinds_missing(game):
    """Return the kinds of document, roll data and offer that the campaign does not hold."""
    held = {type(each) for each in (*game.docs.every(object), *game.docs.store.passages())}
    held |= {type(each.stake) for each in game.docs.every(Roll)}
    held |= {type(each.terms) for each in game.docs.every(Offer)}
    return {*get_args(Document), *get_args(RollData), *get_args(get_type_hints(Offer)["terms"])} - held


async def main(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        table = Table(f"sqlite:///{scratch}/played.db")
        await table.open()
        await play(table)
        if missing := await table.look(kinds_missing):
            sys.exit(f"Play must also leave these: {missing}")
        for name, command, options in [
            ("campaign.json.gz", "campaign export", {}),
            ("character.yaml", "character export", {"character": "Tock"}),
            ("ruleset.yaml", "campaign ruleset", {}),
            ("adventure.yaml", "adventure export", {}),
        ]:
            (folder / name).write_bytes((await (await table.gm(command, **options)).file())[1])
        backups.copy(table.bot.database.file, folder / "campaign.db")
        await table.close()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
