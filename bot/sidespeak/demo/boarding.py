"""The demo's campaign: four heroes, a villain, nine minions and a companion, at the start of a boarding action."""

from collections.abc import Mapping
from importlib.resources import files

from sidespeak.app import Bot
from sidespeak.cards.layout import Layout
from sidespeak.files import character as character_file
from sidespeak.delivery import outbox
from sidespeak.delivery.path import Bound
from sidespeak.storage.store import Ticket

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
    turn = line(Person(players["Bran"]), " It is Bran's turn. Try ", Command("/attack"), " on Captain Vane.")
    await outbox.post(bot, channel, layout.card(notice("", turn, aside("Scroll up for more to try."), tone=Tone.OFFER)))
