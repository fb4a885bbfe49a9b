"""The demo's campaign: four heroes, a villain, nine minions and a companion, at the start of a boarding action."""

from collections.abc import Mapping
from functools import partial
from importlib.resources import files

from sidespeak.app import Bot
from sidespeak.cards.board import board
from sidespeak.cards.layout import Layout
from sidespeak.cards.panel import Command, Panel, Person, Section, Tone, aside, line, notice, row
from sidespeak.commands.characters import submit_file
from sidespeak.delivery import outbox
from sidespeak.delivery.performing import Errand, Intent, perform
from sidespeak.files import character as character_file
from sidespeak.reading import phrases
from sidespeak.storage.store import Ticket
from sidespeak_rules import Game
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.campaigns import StartCampaign, StartSession
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.moves.followers import AddMinions
from sidespeak_rules.moves.movement import Move
from sidespeak_rules.moves.npcs import AddNpc
from sidespeak_rules.moves.scenes import StartScene
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.sheet import Sheet

PARTY = ("Bran", "Sefa", "Odile", "Tock")
_TO_TRY = [
    row("Bran, the fighter", Command("/attack"), " Captain Vane, then press Invoke."),
    row("Sefa, who sings her magic", Command("/cast"), " with the target Bran and the skill Weapons."),
    row("Odile, who paints hers", Command("/maneuver"), " to leave Vane Dazzled, for a friend to tag."),
    row("Tock, the tinkerer", Command("/attack"), " the Raiders with the weapon Grenade."),
    row("The GM", Command("/attack"), " back until someone needs a ", Command("/consequence"), "."),
    row("Afterwards", Command("/award-advance"), " as the GM."),
    row("Anyone", Command("/roll"), " ", Command("/odds"), " ", Command("/sheet"), " ", Command("/help")),
]
_HOW = "Reef raiders are over the rail. Type / below and pick a command. Viewing as, at the top, changes your seat."
_WELCOME = Panel(
    "Welcome aboard the Kittiwake",
    [Section("", [line(_HOW)]), Section("Things to try", _TO_TRY)],
    Tone.OFFER,
    "The real bot, in a simulated Discord",
)


_VANE = Sheet(
    "Captain Vane",
    aspects={"other": ["Scourge of the Reef Towns", "Never Refuses a Duel", "Afraid of Deep Water"]},
    skills={
        "Alertness": 3,
        "Athletics": 3,
        "Deceit": 2,
        "Endurance": 2,
        "Intimidation": 4,
        "Resolve": 3,
        "Sailing": 4,
        "Weapons": 5,
    },
    gear=[phrases.read_gear("Great Sword"), phrases.read_gear("Light Armor")],
)
_STOWAWAY = Sheet("The Stowaway", skills={"Stealth": 4, "Weapons": 3}, gear=[phrases.read_gear("Dagger")])
_SCENE = StartScene(
    "Boarded at Dawn",
    aspects=("Rolling Swell", "Tangled Grapnel Lines"),
    hidden=("Powder Kegs Under the Tarpaulin",),
    zones=(("Main Deck", 0), ("Quarterdeck", 1), ("Rigging", 2)),
)


def _script(gm: int, players: Mapping[str, int]) -> list[Intent]:
    filed = {name: character_file.parse((files(__package__) / f"{name.lower()}.yaml").read_bytes()) for name in PARTY}
    return [
        lambda _: StartCampaign("The Kittiwake", gm),
        *(partial(submit_file, data=filed[name], player=players[name]) for name in PARTY),
        lambda _: AddNpc(_VANE, fate_points=3),
        lambda _: AddMinions(Sheet("Raiders"), 9, ladder.AVERAGE),
        lambda _: AddNpc(_STOWAWAY, fate_points=1, hidden=True),
        lambda _: StartSession(),
        lambda _: _SCENE,
        lambda ask: Move(ask.character("Odile").id, ask.zone("Quarterdeck")),
        lambda _: StartConflict(),
    ]


async def set_up(bot: Bot, guild: int, channel: int, gm: int, players: Mapping[str, int]) -> None:
    """Play what the GM's commands would, without filling the channel with their news."""
    for stamp, intent in enumerate(_script(gm, players), start=1):
        ticket, errand = Ticket(guild, channel, gm, stamp, now=0), Errand(intent, founding=stamp == 1)
        visit = await bot.store.play(ticket, partial(perform, errand, ticket), founding=errand.founding)
        if visit.refusal:
            raise visit.refusal
    layout, table = Layout(visit.shelf.stamp), Game(visit.shelf).table(gm)
    await outbox.post(bot, channel, layout.card(_WELCOME))
    await bot.places.remember(visit.campaign, MAIN_SCENE, await outbox.post(bot, channel, layout.card(board(table))))
    turn = line(Person(players["Bran"]), " It is Bran's turn. Try ", Command("/attack"), " on Captain Vane.")
    await outbox.post(bot, channel, layout.card(notice("", turn, aside("Scroll up for more to try."), tone=Tone.OFFER)))
