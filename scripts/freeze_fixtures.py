"""Play a campaign, and keep its database, export and character file as this format's fixtures.

Run it once for each new format. The fixtures of a released format are never made again.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from sidespeak.demo import boarding
from sidespeak.storage import backups
from tests.support.table import Table


async def play(table):
    """Leave at least one of every kind of document, stake and offer in play."""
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


async def main(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        table = Table(f"sqlite:///{scratch}/played.db")
        await table.open()
        await play(table)
        (folder / "campaign.json.gz").write_bytes((await (await table.gm("campaign export")).file())[1])
        (folder / "character.yaml").write_bytes(
            (await (await table.gm("character export", character="Tock")).file())[1]
        )
        backups.copy(table.bot.database.file, folder / "campaign.db")
        await table.close()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
