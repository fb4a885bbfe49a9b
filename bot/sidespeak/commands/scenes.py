"""The commands that run scenes and conflicts."""

from sidespeak.commands.options import As, Revealable, Temporary, Who, Zone, group, slash
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import play

scene = group("scene", "Scenes, their aspects and zones")


@slash(
    "start",
    scene,
    name="What the scene is",
    aspects="Its open aspects, split by ;",
    zones="In a line, each joined to the last, with borders in brackets: Deck; Rigging (2)",
    hidden="Its hidden aspects, split by ;",
)
async def start(
    interaction: Interaction,
    name: str | None = None,
    aspects: str | None = None,
    zones: str | None = None,
    hidden: str | None = None,
) -> None:
    """GM: start a scene, ending the last."""
    await play(interaction, scenes.start, name, open_aspects=aspects, hidden=hidden, zones=zones)


@slash("end", scene, keep_stress="Stress stays marked", keep_mild="There is no breather, so mild consequences stay")
async def end(interaction: Interaction, keep_stress: bool = False, keep_mild: bool = False) -> None:
    """GM: end the scene, clearing stress, mild consequences and temporary aspects."""
    await play(interaction, scenes.end, keep_stress=keep_stress, keep_mild=keep_mild)


@slash(
    "aspect",
    scene,
    name="The aspect",
    zone="The zone that it is on",
    character="Or the character that it is on",
    fragile="Whether it goes after one tag",
)
async def aspect(
    interaction: Interaction,
    name: str,
    hidden: bool = False,
    zone: Zone | None = None,
    character: Who | None = None,
    fragile: bool | None = None,
) -> None:
    """GM: place an aspect with no roll, or make one fragile or sticky."""
    await play(interaction, scenes.place, name, hidden=hidden, zone=zone, character=character, fragile=fragile)


@slash("reveal", scene, aspect="The hidden aspect")
async def reveal(interaction: Interaction, aspect: Revealable) -> None:
    """GM: bring a hidden aspect to light."""
    await play(interaction, scenes.reveal, aspect)


@slash("remove", scene, aspect="The temporary aspect")
async def remove(interaction: Interaction, aspect: Temporary) -> None:
    """GM: remove a temporary aspect from the scene or a character."""
    await play(interaction, scenes.remove, aspect)


@slash(
    "zone",
    scene,
    name="The zone",
    joins="Its neighbour; by default the last zone",
    border="The border between the two",
    aspect="An aspect to put on it",
)
async def zone(
    interaction: Interaction, name: Zone, joins: Zone | None = None, border: int = 0, aspect: str | None = None
) -> None:
    """GM: add a zone, or join two."""
    await play(interaction, scenes.zone, name, joins=joins, border=border, aspect=aspect)


@slash(
    "rest",
    scene,
    length="A breather clears mild, a night (the default) moderate, and days severe",
    character="Who rests, split by ; and by default the party",
)
async def rest(interaction: Interaction, length: scenes.Rest = "night", character: Who | None = None) -> None:
    """GM: rest, to clear stress and consequences and renew preparations."""
    await play(interaction, scenes.rest, length, character)


conflict = group("conflict", "Turns and exchanges")


@slash("start", conflict, kind="By default physical", surprised="Who is surprised, split by ;")
async def start_conflict(
    interaction: Interaction, kind: ConflictKind = "physical", surprised: Who | None = None
) -> None:
    """GM: start a conflict. Everyone present joins, in order of initiative."""
    await play(interaction, conflicts.start, kind, surprised=surprised)


@slash("end", conflict)
async def end_conflict(interaction: Interaction) -> None:
    """GM: end the conflict."""
    await play(interaction, conflicts.end)


@slash(
    "next",
    conflict,
    everyone="GM: pass every turn that is left, ending the exchange",
    as_="Whose turn, if not the current one",
)
async def next_turn(interaction: Interaction, everyone: bool = False, as_: As | None = None) -> None:
    """End your turn. The GM can end anyone's."""
    await play(interaction, conflicts.next_turn, everyone=everyone, as_=as_)


@slash("hold", conflict)
async def hold(interaction: Interaction, as_: As | None = None) -> None:
    """Hold your turn, to act later in the exchange."""
    await play(interaction, conflicts.hold, as_=as_)


@slash("add", conflict, position="Their place in the order, 1 for first")
async def add(interaction: Interaction, character: Who, position: int | None = None) -> None:
    """GM: bring someone into the conflict, or change their place in the order."""
    await play(interaction, conflicts.add, character, position)


@slash("remove", conflict)
async def leave(interaction: Interaction, character: Who) -> None:
    """GM: take someone out of the conflict."""
    await play(interaction, conflicts.remove, character)


@slash("surprise", conflict, character="Who, split by ;")
async def surprise(interaction: Interaction, character: Who) -> None:
    """GM: someone defends as Mediocre in the first exchange."""
    await play(interaction, conflicts.surprise, character)
