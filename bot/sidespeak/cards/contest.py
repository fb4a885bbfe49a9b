"""A contest's card: the outcome first, the arithmetic under it, and the legal next steps."""

from sidespeak_rules import dice, ladder
from sidespeak_rules.audience import Viewer
from sidespeak_rules.contest import Blocking, Contest, Side
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import arms, stakes
from sidespeak_rules.panel import Faces, Menu, Option, Panel, Person, Row, Section, Step, Tone, aside, line, row
from sidespeak_rules.scene import Counterattack
from sidespeak_rules.text import count, sentence, shorten

_BUTTONS = 4
_ROOM_FOR_LABELS = 450


def card(game: Game, contest: Contest) -> Panel:
    in_play = game.docs.peek(contest.id) is not None
    number = f" · card {contest.number}" if contest.actor.character else ""
    secret = " · secret" * contest.secret
    sums = Section("", _arithmetic(game, contest))
    notes = [aside(sentence(note)) for note in contest.notes[-5:]]
    if verdict := contest.verdict:
        notes += [aside("Settled automatically, by standing orders.")] * verdict.automatic
        tools = _openings(game, contest) if in_play else []
        if in_play and not verdict.final:
            tools.append(Step("Take back", "take-back", contest.id))
        subtitle = verdict.title + number + secret
        return Panel(verdict.outcome, [sums, Section("", notes)], Tone[verdict.tone], subtitle, tools=tools)

    now = stakes.of(game, contest)
    outcome = now.outcome()
    choices = now.choices() if now.waits else _openings(game, contest)
    pending = "" if isinstance(contest.stake, Blocking) else "Not yet in force. "
    waiting = [line(f"{pending}Waiting on ", Person(now.waits_on))] if now.waits else []
    # Being taken out is always in plain sight.
    buttons: list[Step] = []
    listed: list[Step] = []
    for at, step in enumerate(choices):
        (buttons if step.weight == "grave" or (at < _BUTTONS and step.weight != "spare") else listed).append(step)
    options = [Option(step.label, f"{step.verb} {step.detail}") for step in listed]
    return Panel(
        outcome.text,
        [sums, Section("", [*now.details(), *notes, *waiting])],
        outcome.tone,
        now.title() + number + secret,
        choices=buttons,
        menus=[Menu(Step("Other choices", "choose", contest.id), options)] if options else [],
        tools=[
            Step("Invoke", "picker", contest.id),
            Step("More", "more", contest.id),
            *(_openings(game, contest) if now.waits else []),
        ],
        calls=[now.waits_on] if now.waits else [],
    )


def _arithmetic(game: Game, contest: Contest) -> list[Row]:
    rows = _side(contest.actor)
    if defence := contest.defence:
        # A skill is revealed by rolling it in public, which a player's secret contest is not.
        npc = game.docs.peek(defence.character or 0)
        veiled = contest.secret and not game.is_gm and getattr(npc, "secret_sheet", True)
        rows += [row(defence.name, ladder.rung(defence.total))] if veiled else _side(defence)
    if contest.difficulty is not None:
        difficulty = ladder.rung(contest.difficulty) if contest.actor.ladder else str(contest.difficulty)
        rows.append(row("Difficulty", difficulty, " (by hand)" * contest.difficulty_by_hand))
    if not stakes.of(game, contest).veiled:
        rows += [
            row(f"{block.name}'s block" if block.card else "Alarm", ladder.rung(block.strength))
            for block in contest.blocks
        ]
    return rows


def _side(side: Side) -> list[Row]:
    rerolls = [f"rerolled with {invoke.label}" for invoke in side.invokes if not invoke.bonus]
    width = max(12, _ROOM_FOR_LABELS // max(1, len(side.terms) + len(rerolls)))
    terms = [f"{shorten(term.label, width)} {term.value:+}" for term in side.terms]
    if side.skill_by_hand and terms:
        terms[0] += " (by hand)"
    if side.pool:
        which = f"{'worst' if side.lowest else 'best'} {side.keep} of {side.pool}" + f", {side.gear}" * bool(side.gear)
        terms.insert(0, f"dice {side.dice_total:+}" + f" ({which})" * (side.keep < side.pool))
    faces = Faces(side.faces, dice.kept(side.faces, side.keep, lowest=side.lowest))
    total = ladder.rung(side.total) if side.ladder else str(side.total)
    return [
        row(side.name or "Total", total),
        line(faces),
        aside(" · ".join([*terms, *(shorten(reroll, width + 14) for reroll in rerolls)])),
    ]


def counterattack(game: Game, earned: Counterattack, label: str, viewer: Viewer) -> Step:
    """Return the button for a counterattack. It names the skill, unless that is an NPC's secret."""
    price = count(earned.cost, "fate point") if earned.cost else "free"
    skill, _ = arms.for_counterattack(game, earned)
    known = viewer.gm or not game.character(earned.blocker).secret_sheet or skill == earned.skill
    how = f" with {skill}" if known else ""
    return Step(f"{label} ({price}){how}", "counter", earned.earned_on, str(earned.cost), "main")


def _openings(game: Game, contest: Contest) -> list[Step]:
    """Return the counterattack and the spin that this card offers."""
    scene, steps = game.scene, []
    for each in (each for each in scene.counterattacks if each.earned_on == contest.id):
        blocker = shorten(game.character(each.blocker).name_for(contest.room), 25)
        steps.append(counterattack(game, each, f"{blocker}: counterattack", contest.room))
    for spin in (spin for spin in scene.spins if not spin.value):
        if spin.next_action is None and spin.earned_on == contest.id:
            steps += [
                Step(f"Spin: {value:+} to the next roll", "spin", contest.id, f"{value} {spin.earned_on}")
                for value in (1, -1)
            ]
        elif spin.next_action == contest.id and not contest.verdict:
            holder = shorten(game.character(spin.holder).name_for(contest.room), 30)
            steps += [
                Step(f"{holder}'s spin: {value:+}", "spin", contest.id, f"{value} {spin.earned_on}")
                for value in (1, -1)
            ]
    return steps
