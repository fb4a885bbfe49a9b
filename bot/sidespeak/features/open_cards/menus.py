"""The private menus that open from a card."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sidespeak.english import percent, possessive, quote, shorten
from sidespeak.features.open_cards import taps as open_card_taps
from sidespeak.features.rolls.headlines import headline
from sidespeak.features.shared.voice import whose
from sidespeak.features.stunts import views as stunt_views
from sidespeak.ui.panel import Button, Menu, MenuItem, Panel, Row, Section, Tone, aside, line, notice, row
from sidespeak_rules.engine import fate, people
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.aspects import Aspect
from sidespeak_rules.engine.cards import resolvers, sides
from sidespeak_rules.engine.cards.resolvers import Resolver
from sidespeak_rules.engine.effects import situations
from sidespeak_rules.engine.table import Table
from sidespeak_rules.fate3 import assessing, blocking, conceding
from sidespeak_rules.maths import ladder, odds
from sidespeak_rules.moves import defending, harm, invoke_costs, invoking
from sidespeak_rules.moves.invoking import Pick
from sidespeak_rules.moves.rolls import adjusting, answering
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Roll, Side

_MAX_STUNT_BUTTONS = 8  # the rest go in a menu


def invoke_picker(table: Table, roll: Roll, side: Side, payer: Character | None = None) -> Panel:
    """Show the aspects that can be invoked on a roll, with their prices and what a +2 or a reroll would do."""
    roller, defending = payer or table.character(side.character), side is roll.defence
    points = fate.payer_for(table, roller).fate_points
    priced = [
        each for each in invoke_costs.priced_for(table, roll, side, roller) if not _would_crowd(each, roller, roll)
    ]

    def item(each: invoke_costs.Priced, *, reroll: bool) -> MenuItem:
        action = invoking.Invoke(roll.id, roller.id, (Pick(each.aspect.id, each.terms),), reroll, defending)
        return MenuItem(each.aspect.name, action, _price(table, each, can_pay=points > 0))

    bonuses = [item(each, reroll=False) for each in priced]
    if points:
        plain = invoking.Invoke(roll.id, roller.id, (Pick(None, "paid"),), defending=defending)
        bonuses.append(MenuItem("No aspect: +1", plain, "1 fate point"))
    menus = [Menu("+2 for each aspect you tick", bonuses, several=True)]
    if side.pool:
        menus.append(Menu("Or reroll with one", [item(each, reroll=True) for each in priced]))

    free = sum(1 for each in priced if each.terms == "free")
    rows = [*_preview_rows(table, roll, side), row("Fate points", str(points)), row("Free tags", str(free))]
    if not bonuses:
        rows.append(aside("Nothing to spend. A maneuver earns a free tag, and a compel a fate point."))
    other, tools = roll.other_side(side), []
    if other and other.character and people.controls(table, table.character(other.character)):
        tools.append(Button(f"Invoke for {other.name} instead", open_card_taps.OpenPicker(roll.id, not defending)))
    whose_roll = "" if roller.id == side.character else f"{possessive(side.name)} roll is "
    subtitle = f"{whose_roll}{ladder.rung(side.total)} now · card {roll.label}"
    return Panel(f"Invoke for {roller.name}", [Section("", rows)], Tone.OFFER, subtitle, menus=menus, tools=tools)


def _price(table: Table, priced: invoke_costs.Priced, *, can_pay: bool) -> str:
    if priced.rival:
        return (
            f"Free instead of {quote(shorten(priced.rival.name, 40))}{', or 1 fate point with it' if can_pay else ''}"
        )
    if priced.tag:
        return f"Free tag from {table.character(priced.tag.maker).name_for(table.viewer)} · on {whose(priced.aspect)}"
    return f"1 fate point · on {whose(priced.aspect)}"


def _would_crowd(priced: invoke_costs.Priced, roller: Character, roll: Roll) -> bool:
    """Say whether to leave an aspect out of the menu because it is on the sheet of an ally who is not involved.

    Ten aspects for every ally would crowd the menu. The user can still invoke them by name.
    """
    bearer = priced.aspect.character
    if priced.tag or priced.aspect.placed or not bearer or bearer.kind.has_crew:
        return False
    return bearer.side == roller.side and bearer.id not in roll.parties


def _preview_rows(table: Table, roll: Roll, side: Side) -> list[Row]:
    """Say what the result would be with +2, and how likely a reroll is to help."""
    better = replace(side, modifier=side.modifier + invoking.BONUS)
    with_two = replace(roll)
    if side is roll.actor:
        with_two.actor = better
    elif side is roll.helper:
        with_two.helper = better
    else:
        with_two.defence = better
    rows = [row("With +2:", headline(resolvers.for_roll(table, with_two)))]
    if side.pool:
        ways, dice_total = odds.pool(side.pool, side.keep, lowest=side.lowest), side.dice_total
        improving = percent(odds.chance(ways, lambda total: total > dice_total))
        beating = percent(odds.chance(ways, lambda total: total > dice_total + invoking.BONUS))
        rows.append(row("A reroll:", f"{improving} to improve, {beating} to beat taking +2"))
    return rows


def more(table: Table, roll: Roll) -> Panel:
    """Show the panel behind a card's More button: everything else that this user may do with the roll."""
    resolver = resolvers.for_roll(table, roll)
    choices, listed = _other_actions(table, resolver)
    buttons, switches = stunt_views.in_private(resolver.table, roll)
    if others := [*(MenuItem(step.label, step.press) for step in buttons[_MAX_STUNT_BUTTONS:]), *switches]:
        listed["Stunts and gear"] = others
    note = "The sums are redone with the same dice."
    if not (listed or buttons or table.is_gm):
        note = "Invoke is the only way left for you to change this roll."
    return Panel(
        headline(resolver),
        [Section("", [line(note)])],
        subtitle=f"card {roll.label}",
        choices=choices,
        menus=[Menu(label, items) for label, items in listed.items()],
        tools=buttons[:_MAX_STUNT_BUTTONS],
    )


def _other_actions(table: Table, resolver: Resolver[Any]) -> tuple[list[Button], dict[str, list[MenuItem]]]:
    """Return what the user may do with a roll besides stunts: some as buttons, and the rest as items by menu."""
    roll, listed, steps = resolver.roll, defaultdict[str, list[MenuItem]](list), []
    if isinstance(resolver, harm.HitResolver) and resolver.waits and people.controls(table, resolver.target):
        steps.append(Button("Offer a concession", conceding.Concede(resolver.target.id)))
    if table.is_gm:
        steps.append(Button("Change skills or numbers", open_card_taps.OpenAdjustment(roll.id)))
    for action in (action for topic in table.system.topics for action in topic.options_on(resolver.table, roll)):
        if isinstance(action, adjusting.Adjust) and action.sticky is not None:
            steps.append(Button(f"Make it {'sticky' if action.sticky else 'fragile'}", action))
        elif found := _menu_item(resolver, action):
            listed[found[0]].append(found[1])
    if not resolver.waits and any(people.controls(table, table.character(key)) for key in roll.parties):
        steps.append(Button("Let it stand", answering.Accept(roll.id)))
    return steps, listed


def _menu_item(resolver: Resolver[Any], action: Action) -> tuple[str, MenuItem] | None:
    """Return the label of the menu that an action goes in and its item there, or None if it has no menu."""
    table = resolver.table
    match action:
        case defending.Defend(skill=str(skill)):
            assert resolver.roll.defence
            at = situations.for_side(table, resolver.roll, resolver.roll.defence, resolver.defender)
            return "Defend with another skill", MenuItem(f"{skill} {sides.rating(table, at, skill):+}", action)
        case blocking.GetPast() if people.controls(table, resolver.actor):
            block = next(each for each in table.scene.blocks if each.card == action.block)
            hint = f"{block.name}, {ladder.rung(block.strength)}"
            return "This action must get past a block", MenuItem(block.action, action, hint)
    return None


def _uncover_items(card: int, hidden: Sequence[Aspect]) -> list[MenuItem]:
    return [MenuItem(aspect.name, assessing.Uncover(card, aspect.id)) for aspect in hidden]


def findings(resolver: assessing.AssessmentResolver) -> Panel:
    """Show the hidden aspects that a successful assessment can uncover, to pick one."""
    card = resolver.roll
    if items := _uncover_items(card.id, resolver.findable()):
        menu = Menu("What comes to light?", items)
        return Panel(headline(resolver), tone=Tone.SECRET, subtitle=f"card {card.label}", menus=[menu])
    return notice(
        "Nothing is hidden there", choices=[Button("Say so", answering.Accept(card.id), "main")], tone=Tone.SECRET
    )


def matches(guess: assessing.GuessOfferResolver) -> Panel:
    """Show the GM the hidden aspects that a guess might match, to pick one."""
    items = _uncover_items(guess.offer.id, guess.findable())
    return Panel(
        f"The guess: {quote(guess.terms.aspect)}",
        [Section("", [] if items else [line("Nothing is hidden there.")])],
        Tone.SECRET,
        choices=[Button("None of them", answering.Refuse(guess.offer.id))],
        menus=[Menu("Which aspect is it?", items)],
    )
