"""Short pieces of play at the simulated table, and ways to read what came of them."""


async def hit(table, stress, target="Bran", **options):
    """The Ogre's Good Fists, against no skill, for exactly this much."""
    table.dice()
    return await table.gm.does(
        "attack", target=target, skill="Fists", defence="Athletics", modifier=stress - 3, as_="Ogre", **options
    )


async def miss(table, by, target="Bran", **options):
    """The Ogre attacks with an effort of 3 - by, against no skill."""
    table.dice()
    return await table.gm.does(
        "attack", target=target, skill="Fists", defence="Athletics", modifier=-3 - by, as_="Ogre", **options
    )


async def place(table, seat, aspect, **options):
    """Win a maneuver on the Ogre by a wide margin, and have the GM accept it."""
    card = await seat.does("maneuver", aspect=aspect, skill="Might", target="Ogre", modifier=9, **options)
    await table.gm.press(card, "Accept")


async def enchant(table, size, skill="Weapons", target="Bran", **options):
    table.dice()
    await table.gm.does("fate", amount=1, character="Mira")
    card = await table.mira.does("cast", target=target, skill=skill, modifier=size - 4, **options)
    await table.gm.does("accept", card=card.number)


async def effort(table, seat, skill):
    return int((await seat("roll", what=skill)).text.splitlines()[0].rpartition("(")[2].rstrip(")"))


async def points(table, name):
    return (await table.sheet(name)).fate_points


async def start(server, **options):
    await server.gm("campaign start", name="Elsewhere", **options)
    return server


async def offered(seat, command, option, typed=""):
    return [choice["value"] for choice in await seat.suggestions(command, option, typed)]
