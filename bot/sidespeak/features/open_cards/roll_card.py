"""A contest's card: the outcome first, the arithmetic under it, and the legal next steps."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sidespeak.english import count, dotted, possessive, sentence, series, with_article
from sidespeak.features.attacks.words import losses
from sidespeak.features.open_cards import buttons as open_card_buttons
from sidespeak.features.recovery.words import span
from sidespeak.features.rolls import arithmetic
from sidespeak.features.rolls.headlines import standing, title
from sidespeak.features.rolls.words import by_orders
from sidespeak.features.stunts import views as stunt_views
from sidespeak.ui import taps
from sidespeak.ui.panel import Item, Menu, Panel, Person, Row, Section, Step, Tone, aside, line, row
from sidespeak_rules.engine import resolvers
from sidespeak_rules.engine.resolvers import Resolver
from sidespeak_rules.engine.table import Table
from sidespeak_rules.extras import magic
from sidespeak_rules.extras.falls import FallResolver
from sidespeak_rules.fate3 import maneuvers
from sidespeak_rules.maths import falls, ladder
from sidespeak_rules.moves import answering, harm, timed_tasks
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import FALLS, Result, Roll, Verdict
from sidespeak_rules.state.roll_data import ChaseData

_BUTTONS = 4
_NOTES = 5
_TONES: dict[Result, Tone] = {
    "roll": Tone.ROLL,
    "success": Tone.SUCCESS,
    "failure": Tone.FAILURE,
    "draw": Tone.DRAW,
    "hit": Tone.HIT,
    "miss": Tone.MISS,
    "out": Tone.OUT,
    "magic": Tone.MAGIC,
    "undecided": Tone.OFFER,
    "dropped": Tone.PLAIN,
}


def card(table: Table, roll: Roll) -> Panel:
    table = table.at(roll.scene)
    panel = _settled(table, roll, roll.verdict) if roll.verdict else _open(table, roll)
    actor = table.docs.peek(roll.actor.character) if roll.actor.character else None
    if isinstance(actor, Character) and actor.portrait and actor.seen_by(roll.room):
        return replace(panel, portrait=actor.last_seen_by(roll.room).portrait)
    return panel


def _subtitle(roll: Roll, tried: str) -> str:
    number = f"card {roll.label}" if roll.rollers else ""
    return dotted(tried, number, "secret" if roll.secret else "")


def _notes(roll: Roll) -> list[Row]:
    latest = [aside(sentence(note.text)) for note in roll.notes[-_NOTES:]]
    return [aside("Earlier changes are in /log."), *latest] if len(roll.notes) > _NOTES else latest


def _time(table: Table, roll: Roll) -> list[Row]:
    time = timed_tasks.timing_of(table, roll)
    if not time:
        return []
    said = f"usually {span(time.usual)}" + (f", {span(time.helped)} with stunts" if time.helped != time.usual else "")
    if time.fastest is not None and time.fastest != time.helped:
        said += f", and {span(time.fastest)} at the fastest"
    elif time.longer is not None and time.took_longer:
        said += f", and it took {span(time.longer)}"
    elif time.longer is not None and not roll.verdict:
        said += f". Taking {span(time.longer)} makes it a success, if the GM allows"
    return [row("Time", said)]


def _settled(table: Table, roll: Roll, verdict: Verdict) -> Panel:
    notes, tools = _notes(roll), []
    if verdict.automatic:
        notes.append(aside(f"Settled automatically{by_orders(roll)}."))
    if table.docs.peek(roll.id):
        tools = open_card_buttons.openings(table, roll)
        if roll.can_be_taken_back:
            tools.append(Step("Take back", answering.TakeBack(roll.id)))
    sections = [Section("", [*arithmetic.of_contest(table, roll), *_time(table, roll)]), Section("", notes)]
    outcome = ". ".join(each.outcome for each in (*roll.earlier, verdict))
    return Panel(outcome, sections, _TONES[verdict.result], _subtitle(roll, verdict.title), tools=tools)


def _open(table: Table, roll: Roll) -> Panel:
    now, openings = resolvers.for_roll(table, roll), open_card_buttons.openings(table, roll)
    tools = [Step("Invoke", taps.OpenPicker(roll.id)), Step("More", taps.OpenMore(roll.id))]
    tools = tools[1:] if roll.is_dealt else tools
    tools += [Step("Take back", answering.TakeBack(roll.id))] if roll.earlier else []
    landed = [line(f"✓ {sentence(each.outcome)}") for each in roll.earlier]
    rows, steps, calls = [*_of_a_fall(now), *_notes(roll)], openings, []
    if now.waits:
        pending = "" if now.in_force_at_once else "Not yet in force. "
        rows = [*_details(now), *rows, line(f"{pending}Waiting on ", Person(now.waits_on))]
        steps, calls = open_card_buttons.for_card(now), [now.waits_on]
        tools += openings
    buttons, others = [], []
    for at, step in enumerate(steps):
        if step.weight == "grave" or (at < _BUTTONS and step.weight != "spare"):  # being taken out is always in sight
            buttons.append(step)
        else:
            others.append(Item(step.label, step.press))
    return Panel(
        standing(now),
        [Section("", [*arithmetic.of_contest(table, roll), *_time(table, roll)]), Section("", [*landed, *rows])],
        _TONES[now.result],
        _subtitle(roll, title(now)),
        buttons,
        [Menu("Other choices", others)],
        [*tools, *stunt_views.on_a_card(table, roll)],
        calls,
    )


def _details(now: Resolver[Any]) -> Iterator[Row]:
    """Say what accepting would do, where the headline does not."""
    who = now.roll.actor.name
    if isinstance(now, harm.HitResolver):
        yield from _of_a_hit(now)
    elif isinstance(now, maneuvers.ManeuverResolver) and not now.stake.remove:
        firmness = "Sticky: it stays" if now.sticky else "Fragile: gone after one tag"
        yield aside(f"{firmness}. One free tag for {who}{' alone' if now.stake.keep else ' or an ally'}.")
    elif isinstance(now, magic.SpellResolver):
        if now.stake.rolls > now.rolls:
            yield aside(f"A result of {now.roll.shifts} stretches to {count(now.rolls, 'roll')} at most.")
        elif now.settler is not now.actor and now.roll.shifts > 1:
            yield aside(f"Until it is accepted, {who} may trade size for more rolls.")


def _of_a_fall(now: Resolver[Any]) -> Iterator[Row]:
    if not isinstance(now, FallResolver):
        return
    if now.height < now.stake.height:
        by = series(each.by or "a stunt" for each, _ in now.roll.actor.ignoring(FALLS, now.stake.height))
        yield aside(f"With {by} it counts as {f'a {falls.HEIGHTS[now.height - 1]} fall' if now.height else 'no fall'}.")
    if mark := falls.to_meet(now.height):
        yield aside(f"From {ladder.rung(mark)} it is a step lighter, and under Mediocre a step worse.")


def _of_a_hit(now: harm.HitResolver[Any]) -> Iterator[Row]:
    hit, attack, shifts, room = now.hit, now.blow, now.size, now.roll.room
    parts = [
        ", doubled" if attack.doubles == "on anyone" else "",
        f", and +{attack.extra_stress} stress" if attack.extra_stress else "",
    ]
    if any(parts):
        yield aside(f"{count(shifts, 'shift')}{''.join(parts)}.")
    if hit.losses:
        if attack.doubles == "on minions":
            yield aside(f"Its shifts are doubled against minions: {shifts} × 2.")
        yield row(hit.losses.group.name_for(room), losses(hit.losses))
    if hit.stress:
        through = f" · {hit.stress} gets through" if hit.losses else ""
        track = now.track
        name = now.table.rules.track_hit(now.target, attack.track)
        whose = f"{possessive(now.target.name_for(room))} " if isinstance(now.stake, ChaseData) else ""
        yield row(whose + name, track if track.size else "no boxes", through)
        if attack.rolls_down and track.marked:
            yield aside("A hit on a marked box rolls down.")
        if attack.no_grazes and 1 in track.marked:
            yield aside("1 stress does nothing, since box 1 is marked.")
        if carried := now.target.as_seen_by(room).wounds.consequences:
            yield row("Consequences", ", ".join(f"{each.name} ({each.severity})" for each in carried))
    if hit.forced and hit.stress:
        yield aside(f"It also forces {with_article(hit.forced.severity)} consequence, which absorbs nothing.")
    if older := now.behind:
        yield aside(f"The hit on card {older.label} settles first.")
