"""Makes a button for each action that the rules offer on a roll."""

from collections.abc import Sequence
from typing import Any

from sidespeak.english import count, possessive, series, shorten, with_article
from sidespeak.features.open_cards import taps as open_card_taps
from sidespeak.features.recovery.words import time_name
from sidespeak.ui.panel import Button, Weight
from sidespeak_rules.characters.new_items import ItemResolver
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.cards import resolvers
from sidespeak_rules.engine.cards.resolvers import Resolver
from sidespeak_rules.engine.table import Table
from sidespeak_rules.extras import chase_hits, magic
from sidespeak_rules.fate3 import assessing, blocking, maneuvers, spin
from sidespeak_rules.maths import ladder
from sidespeak_rules.maths.stress import Way
from sidespeak_rules.moves import harm
from sidespeak_rules.moves.hits import hit_arithmetic
from sidespeak_rules.moves.rolls import adjusting, answering, timed_tasks
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.scene import Opening


def for_card(resolver: Resolver[Any]) -> list[Button]:
    """Return a button for each way to settle a roll."""
    actions = answering.choices(resolver.table, resolver.roll)
    if isinstance(resolver, harm.HitResolver):
        return _hit_buttons(resolver, actions)
    if isinstance(resolver, assessing.AssessmentResolver) and actions:  # only the one who picks may see the list
        return [Button("Pick what comes to light", open_card_taps.OpenFindings(resolver.roll.id), "main")]
    return [_button(resolver, action) for action in actions]


def _button(resolver: Resolver[Any], action: Action) -> Button:
    match action:
        case answering.Accept():
            return Button("GM: allow it" if isinstance(resolver, ItemResolver) else "Accept", action, "main")
        case answering.Refuse():
            return Button("GM: no", action)
        case timed_tasks.TakeLonger() if (
            time := timed_tasks.timing_of(resolver.table, resolver.roll)
        ) and time.longer is not None:
            return Button(f"GM: let it take {time_name(time.longer)}", action)
        case chase_hits.CutOff():
            return Button("Pursuer: a maneuver instead", action)
        case maneuvers.Avoid():
            return Button("Pay 1 fate point to avoid it", action)
        case adjusting.Adjust(difficulty=int(rank)):
            return Button(ladder.rung(rank), action, "main")
        case magic.SetDuration(rolls=lasting, settle=settle) if isinstance(resolver, magic.SpellResolver):
            trade = f"{resolver.size(lasting):+} for {count(lasting, 'roll')}"
            return Button(trade, action, "main") if settle else Button(f"Caster: {trade}", action)
    raise LookupError(f"Give {type(action).__name__} a label in features/open_cards/buttons.py.")


def _hit_buttons(resolver: harm.HitResolver[Any], actions: Sequence[Action]) -> list[Button]:
    """Return a button for each way to take a hit."""
    steps: list[Button] = []
    ways, enough = iter(resolver.hit.ways), False
    for action in actions:
        if isinstance(action, harm.Fall):
            steps.append(Button("Be taken out", action, "grave"))
        elif (
            isinstance(action, answering.Accept)
            and isinstance(resolver, chase_hits.ChaseResolver)
            and resolver.second_hit
        ):
            boxes = [way.box for way in (resolver.hit.ways[0], resolver.second_hit) if way.box]
            label = f"Take both: {'box' if len(boxes) == 1 else 'boxes'} {series(boxes)}" if boxes else "Take both"
            steps.append(Button(label, action, "main"))
        elif isinstance(action, harm.Shield) and resolver.companion:
            box = resolver.companions_box(resolver.companion)
            who = resolver.companion.name_for(resolver.roll.room)
            cost = "as minions do" if resolver.companion.is_a_group else f"box {box}" if box else "taken out"
            steps.append(Button(f"{who} takes it: {cost}", action, "main"))
        else:
            way = next(ways)
            # Once a way leaves no stress, the later ones cost more and are no better.
            weight: Weight = "spare" if enough else "plain" if steps else "main"
            steps.append(Button(_way_label(resolver.hit, way), action, weight))
            enough = enough or not way.box
    return steps


def _way_label(hit: hit_arithmetic.Hit, way: Way) -> str:
    """Label one way to absorb a hit, with the consequences that it takes and the box that it marks."""
    slots = [f"forced {hit.forced.severity}"] if hit.forced else []
    slots += [slot.severity for slot in way.taking]
    if not slots:
        return f"Mark box {way.box}" if way.box else "Accept"
    if hit.forced and not hit.stress:
        return f"Take {with_article(hit.forced.severity)} consequence"
    return f"{' + '.join(slots).capitalize()}: {f'mark box {way.box}' if way.box else 'no stress'}"


def openings(table: Table, roll: Roll) -> list[Button]:
    """Return the buttons for what a roll has earned for someone, such as a counterattack or spin."""
    steps = []
    for action in answering.openings(table, roll):
        if isinstance(action, blocking.Counterattack):
            opening = next(each for each in table.scene.counterattacks if each.earned_on == action.miss)
            blocker = shorten(table.character(opening.blocker).name_for(roll.room), 25)
            steps.append(counterattack(table, opening, f"{blocker}: counterattack", roll.room))
        elif isinstance(action, spin.UseSpin) and action.on is None:
            steps.append(Button(f"Spin: {action.amount:+} to the next roll", action))
        elif isinstance(action, spin.UseSpin):
            holder = next(each.holder for each in table.scene.spins if each.earned_on == action.miss)
            name = shorten(table.character(holder).name_for(roll.room), 30)
            steps.append(Button(f"{possessive(name)} spin: {action.amount:+}", action))
        else:
            steps.append(_button(resolvers.for_roll(table, roll), action))
    return steps


def counterattack(table: Table, opening: Opening, label: str, viewer: Viewer) -> Button:
    """Return the button for a counterattack. It names the skill, unless that is an NPC's secret."""
    price = count(opening.cost, "fate point") if opening.cost else "free"
    skill, _ = blocking.counterattack_arms(table, opening)
    known = viewer.gm or not table.character(opening.blocker).secret_sheet or skill == opening.skill
    how = f" with {skill}" if known else ""
    return Button(f"{label} ({price}){how}", blocking.Counterattack(opening.earned_on, opening.cost), "main")
