"""The demo's campaign: four heroes, a villain, nine minions and a companion, at the start of a boarding action."""

from collections.abc import Mapping
from importlib.resources import files

from sidespeak.app import Bot
from sidespeak.cards.layout import Layout
from sidespeak.files import character as character_file
from sidespeak.interact import outbox
from sidespeak.interact.path import Bound
from sidespeak.storage.store import Ticket
from sidespeak_rules.moves import approval, campaigns, conflicts, errands, npcs, scenes
from sidespeak_rules.panel import Command, Panel, Person, Section, Tone, aside, line, notice, row
from sidespeak_rules.scene import SCENE
from sidespeak_rules.views.board import board

PARTY = ("Bran", "Sefa", "Odile", "Tock")
_WELCOME = Panel(
    "Welcome aboard the Kittiwake",
    [
        Section(
            "",
            [line("Reef raiders are over the rail. Type a command below; the menu at the top switches who you are.")],
        ),
        Section(
            "Try",
            [
                row("Bran, the fighter", Command("/attack target:Captain Vane")),
                row("Sefa, who sings her magic", Command("/cast target:Bran skill:Weapons")),
                row("Odile, who paints hers", Command("/maneuver aspect:Dazzled skill:Art target:Captain Vane")),
                row("Tock, the tinkerer", Command("/attack target:Raiders weapon:Grenade")),
                row("The GM", Command("/attack target:Bran"), ", then ", Command("/award-advance")),
                row(
                    "Anyone",
                    *(
                        part
                        for name in ("/roll", "/consequence", "/odds", "/sheet", "/help")
                        for part in (Command(name), " ")
                    ),
                ),
            ],
        ),
    ],
    Tone.OFFER,
    "The real bot, in a simulated Discord",
)


def _script(players: Mapping[str, int]) -> list[Bound]:
    sheets = {name: character_file.parse((files(__package__) / f"{name.lower()}.yaml").read_bytes()) for name in PARTY}
    return [
        *(Bound(approval.import_record, sheets[name], player=players[name]) for name in PARTY),
        Bound(
            npcs.add,
            "Captain Vane",
            skills="Weapons 5, Intimidation 4, Sailing 4, Alertness 3, Athletics 3, Resolve 3, Endurance 2, Deceit 2",
            aspects="Scourge of the Reef Towns; Never Refuses a Duel; Afraid of Deep Water",
            gear="Great Sword, Light Armor",
            fate_points=3,
        ),
        Bound(npcs.minions, "Raiders", 9, "Average"),
        Bound(npcs.add, "The Stowaway", skills="Stealth 4, Weapons 3", gear="Dagger", fate_points=1, hidden=True),
        Bound(campaigns.start_session),
        Bound(
            scenes.start,
            "Boarded at Dawn",
            open_aspects="Rolling Swell; Tangled Grapnel Lines",
            hidden="Powder Kegs Under the Tarpaulin",
            zones="Main Deck; Quarterdeck (1); Rigging (2)",
        ),
        Bound(errands.move, "Quarterdeck", as_="Odile"),
        Bound(conflicts.start),
    ]


async def set_up(bot: Bot, guild: int, channel: int, gm: int, players: Mapping[str, int]) -> None:
    """Make the same moves that the GM's commands would, without filling the channel with their news."""
    for stamp, move in enumerate([Bound(campaigns.start, "The Kittiwake"), *_script(players)], start=1):
        played = await bot.store.play(Ticket(guild, channel, gm, stamp, now=0), move, founding=stamp == 1)
        if played.refusal:
            raise played.refusal
    layout = Layout(played.shelf.stamp)
    await outbox.post(bot, channel, layout.card(_WELCOME))
    await bot.places.remember(played.campaign, SCENE, await outbox.post(bot, channel, layout.card(board(played.game))))
    turn = line(Person(players["Bran"]), " It is Bran's turn. Try ", Command("/attack target:Captain Vane"))
    await outbox.post(bot, channel, layout.card(notice("", turn, aside("Scroll up for more to try."), tone=Tone.OFFER)))
