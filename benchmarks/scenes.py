"""Scenes of any size to draw, played through the rules."""

import asyncio
import io
import random
from functools import partial

from PIL import Image, ImageDraw

from sidespeak.delivery.parse_and_play import Request, perform
from sidespeak.delivery.sending import boards
from sidespeak.delivery.sending.attempt import Attempt
from sidespeak.features.board import picture_data_builder
from sidespeak.storage import picture_store
from sidespeak.storage.store import Caller
from sidespeak_rules import Dice, Game
from sidespeak_rules.characters.approval import SubmitCharacter
from sidespeak_rules.characters.managing import SetPortrait
from sidespeak_rules.extras.hazards import Strike
from sidespeak_rules.extras.vehicles import AddVehicle
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.maths.dice import FACES
from sidespeak_rules.moves.conflicts import PassTurn, StartConflict
from sidespeak_rules.moves.followers import AddMinions
from sidespeak_rules.moves.full_defence import FullDefence
from sidespeak_rules.moves.hits.consequences_without_a_hit import Suffer
from sidespeak_rules.moves.npcs import AddNpc
from sidespeak_rules.moves.scenes.scene_setup import LayZone, SetAspect
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.sheet import Sheet
from sidespeak_rules.text import key

GM = 1
NAMES = [
    *("Bran Ironwake", "Captain Vane", "Raiders", "Sefa Tidecaller", "Kittiwake", "Reef Sniper", "Odile Marrow"),
    *("Tock Fennimore", *(f"Gunner {at}" for at in range(1, 493))),
]
ZONES = ["Quay", "Warehouse", "Rooftops", "Fish Market", "Customs House", "The Long Stair"]
ZONES += [f"Cellar {at}" for at in range(1, 15)]


def portrait(generator):
    image = Image.linear_gradient("L").resize((384, 384)).convert("RGB")
    draw, colour = ImageDraw.Draw(image), tuple(generator.randint(90, 230) for _ in range(3))
    draw.ellipse((40, 250, 344, 560), colour)
    draw.ellipse((112, 70, 272, 250), (226, 180, 140))
    saved = io.BytesIO()
    image.save(saved, "WEBP")
    return saved.getvalue()


def chart(zones, tokens, names=NAMES, places=ZONES):
    """Return a conflict's chart and its portraits.

    Half of the characters are in the first two zones.
    """
    generator, portraits = random.Random(zones + tokens), {}
    game = Game.new("Bench", GM, Dice(lambda: generator.choice(FACES)))
    for at, name in enumerate(names[:tokens]):
        sheet = Sheet(name, skills={"Endurance": at % 4, "Alertness": 3 - at % 4})
        hero = SubmitCharacter(Character(0, sheet, fate_points=5 + at % 6), (), 100 + at, exception=True)
        kinds = {2: AddMinions(sheet, 9, 1), 4: AddVehicle(Sheet(name)), **dict.fromkeys((0, 3, 6, 7), hero)}
        game.play(GM, kinds.get(at, AddNpc(sheet)))
    cast, laid = [one.id for one in game.store.roster()], places[:zones]
    line = tuple((name, at % 3) for at, name in enumerate(laid))
    game.play(GM, StartScene("The Harbour", ("Rolling Fog", "Panicking Crowd"), zones=line))
    for one, other in [(0, 3), (1, 4), (2, 5)] if zones > 5 else ():
        game.play(GM, LayZone(laid[one], key(laid[other]), 2))
    for at, one in enumerate(cast[1:] if laid else ()):
        if (zone := laid[generator.randrange(zones) if at % 2 else at // 2 % min(2, zones)]) != laid[0]:
            game.play(GM, Move(one, key(zone), free=True))
    for one in cast[:7:3]:
        content = portrait(generator)
        portraits[picture_store.picture_of(content).key] = content
        game.play(GM, SetPortrait(one, picture_store.picture_of(content)))
    game.play(GM, SetAspect("Dazzled", cast[1]))
    game.play(GM, Suffer(cast[0], ("mild", "moderate"), ("Winded", "Cracked Ribs")))
    game.play(GM, StartConflict())
    game.play(GM, Strike("Fire", tuple(cast[1:2]), tuple(map(key, laid[1:2])), stress=2, repeat=True))
    game.play(GM, FullDefence(cast[0]))
    game.play(GM, PassTurn(cast[2]))
    return picture_data_builder.build(game.table(GM)), portraits


async def burst(table, actions):
    """Put aspects on a simulated server's scene, all committed while its board is busy."""
    bot, drawing = table.bot, []
    for at in range(actions):
        caller = Caller(table.guild.id, table.channel.id, table.gm.id, at + 1, 0)
        request = Request(lambda _, at=at: SetAspect(f"Smoke {at}"))
        transaction = await bot.store.play(caller, partial(perform, request, caller))
        attempt = Attempt(bot, caller.guild, transaction, transaction.reply.announcement, transaction.reply.outbox)
        if not drawing:
            await attempt.latest.board_lock.acquire()
        drawing.append(asyncio.create_task(boards.redraw(attempt, MAIN_SCENE)))
    attempt.latest.board_lock.release()
    await asyncio.gather(*drawing)
