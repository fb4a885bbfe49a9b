"""Help with the game, in this campaign's own settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sidespeak.cards import campaign as campaign_view
from sidespeak.cards import taps
from sidespeak.cards.panel import Command, Item, Menu, Panel, Row, Section, aside, line, notice, row
from sidespeak.reading import catalog, phrases
from sidespeak.reading.names import match
from sidespeak_rules.maths import ladder
from sidespeak_rules.rulesets.ruleset import Ruleset


def _try(command: str, does: str) -> Row:
    return line(Command(command), f" {does}")


_START = [
    _try("/roll", "rolls four Fudge dice, anywhere. Try Weapons vs Fair, or 4dF+2."),
    _try("/character create", "makes your character in a few forms."),
    _try("/attack", "rolls both sides. Whoever is hit answers on the card."),
    _try("/invoke", "spends a fate point or a free tag for +2 or a reroll."),
    _try("/status", "shows what waits on you, and what you missed."),
    _try("/undo", "takes back a slip."),
    aside("No campaign here yet? Someone with Manage Channels runs /campaign start."),
]

# Each topic: its rows, and the settings that bear on it.
TOPICS: Mapping[str, tuple[Sequence[Row], Sequence[str]]] = {
    "Dice": (
        [
            line(
                "Each of four dice is -1, 0 or +1. Add your skill: that is your effort. A skill you lack is Mediocre."
            ),
            line("Meet a difficulty to succeed; what you have to spare is your shifts. A tie with a person is a draw."),
            _try("/roll", "reads Weapons+1, Good, +3 vs 2, 4dF-1, 6dFk4, 5dFkl4, d6-d6 and 1d20; a comment follows #."),
            _try("/odds", "counts your exact chances before you commit."),
        ],
        ["bonus-dice"],
    ),
    "Ladder": ([row(f"{rank:+}", ladder.word(rank)) for rank in range(8, -4, -1)], []),
    "Skills": ([line(", ".join(catalog.SKILLS))], []),
    "Time ladder": ([line(" → ".join(ladder.TIME)), line("One shift buys one step.")], []),
    "Fate points and aspects": (
        [
            line("After a roll, a fate point invokes an aspect for +2 or a reroll. Each aspect counts once on a roll."),
            line("With no aspect, a point is +1. Pay to tag an opponent's aspect and the point goes to them."),
            _try("/invoke effect:story", "invokes for effect, which is how a Wild Talent is triggered."),
            _try("/compel", "pays a point to whoever accepts. Refusing costs one, and the GM may raise to 2, then 3."),
        ],
        ["tinkerer-refresh"],
    ),
    "Free tags": (
        [
            line("Place, uncover or declare an aspect, and you or an ally can tag it once for free in this scene."),
            line("One roll can take any number of free tags, but only one from each player. A second costs a point."),
            line("An aspect placed with under 3 shifts is fragile: one tag, and it is gone."),
        ],
        ["consequence-tag"],
    ),
    "Stress and consequences": (
        [
            line("A hit of 3 goes in box 3, or in the first free box above it."),
            line("With no box for it you are taken out, unless consequences bring it down."),
            line("Mild absorbs 2, moderate 4 and severe 6. One forced by a stunt absorbs nothing."),
            line("Stress and mild consequences clear with the scene. Moderate needs six hours' rest, and severe days."),
            _try("/concede", "offers terms before a hit lands. /recover gives first aid."),
        ],
        ["stack-consequences", "consequence-tag"],
    ),
    "Conflicts": (
        [
            line(
                "Turns go by Alertness, or Empathy in a social or mental conflict. Settling your action passes yours."
            ),
            _try("/defend full:true", "gives up your action for +2 on every defence in the exchange."),
            _try("/move", "crosses one zone for -1 and its border on your roll, or sprints further with Athletics."),
            _try("/spin", "follows a defence that wins by 3: +1 or -1 on the very next action."),
        ],
        [],
    ),
    "Blocks and counterattacks": (
        [
            line("A block protects someone or prevents an action, at its effort, for the rest of the exchange."),
            line("When an attack on your ward falls 3 or 4 short of your block, a fate point buys a counterattack."),
            line("At 5 or more short, the counterattack is free."),
        ],
        [],
    ),
    "Minions and companions": (
        [
            line("Minions roll once as a group: +1 for two or three, +2 from four, +3 from seven, +4 from ten."),
            line("Stress spills from one into the next. Attached to a leader, they add that bonus and are hit first."),
            line("An attached companion gives +1 in its skills, lends a better rating, and can take a whole hit."),
            line("For a companion to act alone costs its leader a fate point, once a scene, unless it is Independent."),
        ],
        [],
    ),
    "Magic": (
        [
            line(
                "A magus rolls Art or Mystic Lore, at -1 when they differ by 2 or more, and uses up a prepared piece."
            ),
            line("A person resists with Resolve; a place is Fair. The difference is the bonus or the penalty."),
            line("On a person it lasts one roll, and each further roll costs 1 of its size. No spell boosts casting."),
            line("A physical magus prepares up to Mystic Lore pieces, then more at a fate point each."),
            line("A somatic magus prepares half as many, and can cast with none for a fate point."),
        ],
        ["half-lore"],
    ),
    "Gear and tinkering": (
        [
            line("One weapon's bonus dice go on attacks with it, and your best armor's on defence of your Health."),
            line(
                "A Tinkerer starts with as many toys as the lower of Resources and Tinkerer. Mark your own with (toy)."
            ),
            line(f"Ask for dice on an item by writing it like {phrases.GEAR_EXAMPLE}."),
            _try("/alarm set", "stores a Tinkerer roll that Stealth must beat."),
        ],
        ["bonus-dice", "tinkerer-refresh"],
    ),
    "Making a character": (
        [
            line("Ten aspects: two each from homeland, early training and profession, and four of any kind."),
            line("35 skill points; a skill costs its rank, Superb at most. No rank holds more than the one below."),
            line("Refresh is 10, less 5 for a magus and the Tinkerer's price. A Wild Talent is one of your aspects."),
            _try("/character create", "adds it all up as you go. /character import reads a file."),
        ],
        ["tinkerer-refresh", "stunts"],
    ),
    "Stunts": (
        [
            line("Write a stunt as Name: what it does [effects]. Name it with the option stunt when you roll."),
            line(f"The effects that the bot applies: {phrases.STUNT_EXAMPLES}."),
        ],
        ["stunts"],
    ),
    "Advancement": (
        [
            line("The GM awards Advances. A skill's next step costs its new rank, and must keep the columns."),
            line("A new aspect costs 5 and adds 1 to refresh. Rewording aspects and trading skills' ranks is free."),
            _try("/advance", "shows what you can afford. Advances are spent when the GM approves."),
        ],
        [],
    ),
    "Play by post": (
        [
            _try("/campaign pace", "sets a deadline. People then act in any order within an exchange."),
            line("At the deadline there is one reminder. Half as long again, and the GM is offered the decision."),
            _try(
                "/orders", "lets hits that fit on your track settle while you sleep. You can take them back to invoke."
            ),
        ],
        [],
    ),
}


@dataclass(frozen=True)
class Usage:
    command: str
    does: str
    options: Mapping[str, str]


def topics(usages: Sequence[Usage]) -> list[str]:
    groups = dict.fromkeys(f"/{usage.command.split()[0]}" for usage in usages)
    return list(dict.fromkeys([*TOPICS, "Commands", *groups, *(f"/{usage.command}" for usage in usages)]))


def about(topic: str | None, usages: Sequence[Usage], rules: Ruleset) -> Panel:
    if topic is None:
        return page(None, rules)
    found = match(topic, topics(usages), "help topic")
    if found in TOPICS:
        return page(found, rules)
    if found == "Commands":
        names = [part for name in topics(usages) if name[0] == "/" and " " not in name for part in (Command(name), " ")]
        return notice("Commands", line(*names), aside("Give /help any of them as its topic."))
    within = [usage for usage in usages if found in (f"/{usage.command}", f"/{usage.command.split()[0]}")]
    if within[1:]:
        return notice(found, *(_try(f"/{usage.command}", usage.does) for usage in within))
    options = [row(name, does) for name, does in within[0].options.items()]
    return Panel(found, [Section("", [line(within[0].does)]), Section("Options", options)])


def page(topic: str | None, rules: Ruleset) -> Panel:
    menu = Menu("More help", [Item(name, taps.OpenHelp(name)) for name in TOPICS])
    if topic is None:
        return Panel("Get rolling", [Section("", _START)], subtitle="/help topic explains any command", menus=[menu])
    rows, names = TOPICS[topic]
    here = campaign_view.setting_rows(rules, *names) if names else []
    return Panel(topic, [Section("", rows), Section("At this table", here)], menus=[menu])
