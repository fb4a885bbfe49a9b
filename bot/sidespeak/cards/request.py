"""What the GM sees before approving: the whole new sheet, or a before-and-after."""

from collections.abc import Sequence
from dataclasses import replace

from sidespeak_rules import ladder, limits
from sidespeak_rules.audience import Viewer
from sidespeak_rules.catalog import SKILLS
from sidespeak_rules.character import Character
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import proposals
from sidespeak_rules.panel import Field, Form, Menu, Option, Panel, Person, Row, Section, Step, Tone, aside, line, row
from sidespeak_rules.request import Request
from sidespeak_rules.settings import Settings
from sidespeak_rules.sheet import PHASES, Sheet
from sidespeak_rules.sheets import creation, phrases, pricing, record
from sidespeak_rules.text import count, series
from sidespeak_rules.views import sheet

_SURE_TO_FIT = 1800  # characters that one message holds, however many of them need escaping


def _seen(game: Game, request: Request, sheet: Sheet, viewer: Viewer) -> Sheet:
    """Leave out what the character gained in a private thread, unless the viewer was in on it."""
    character = game.docs.peek(request.character) if request.character else None
    return replace(character, sheet=sheet).as_seen_by(viewer).sheet if isinstance(character, Character) else sheet


def card(game: Game, request: Request, viewer: Viewer | None = None) -> Panel:
    viewer = viewer or request.room
    name, subtitle = request.sheet.name, f"card {request.number}"
    if request.outcome:
        sheets = [_seen(game, request, each, viewer) for each in (request.base or request.sheet, request.sheet)]
        return Panel(request.outcome, [Section("", differences(*sheets))], Tone.PLAIN, subtitle)
    proposal = proposals.weigh(game, request)
    before = proposal.before and _seen(game, request, proposal.before, viewer)
    after = _seen(game, request, proposal.after, viewer)
    untold = before and proposal.before and differences(before, after) != differences(proposal.before, proposal.after)
    verdict = [row("Breaks a rule", text) for text in proposal.problems]
    verdict += [row("Can't be approved", proposal.obstacle)] * bool(proposal.obstacle)
    verdict += [row("Yours to allow", text) for text in creation.claims(after, before)]
    if not verdict:
        verdict.append(line("Every rule is kept."))
    verdict += map(aside, creation.remarks(after))
    if untold:
        verdict.append(line("It also changes something that not everyone knows of."))
    if before:
        title = f"A change to {name}: {count(proposal.cost, 'Advance') if proposal.cost else 'no cost'}"
        sections = [Section("", differences(before, after))]
    else:
        title, subtitle = f"A new character: {name}", " · ".join(filter(None, [sheet.origins(after), subtitle]))
        verdict += [aside(f"{series(unfinished)}.") for unfinished in [creation.unfinished(after)] if unfinished]
        sections = [Section("", [line(sheet.derived(after, game.settings))]), *sheet.body(after)]
    verdict += [row("Companion", f"{one.name}, {sheet.subtitle(one)}") for one in request.companions]
    length = sum(
        len(str(part)) + 20
        for each in (*verdict, *(one for section in sections for one in section.rows))
        for part in each.parts
    )
    approve = Step("Approve", "approve", request.id, weight="main")
    if proposal.problems:
        approve = Step("Approve with an exception", "approve", request.id, "y", "grave")
    return Panel(
        title,
        [
            Section(
                "", [*verdict, line("Asked by ", Person(request.author), " · waiting on ", Person(game.campaign.gm))]
            ),
            *sections,
        ],
        Tone.OFFER,
        subtitle,
        [*[approve] * (not proposal.obstacle), Step("Send back", "why-not", request.id)],
        tools=[Step("Read it all", "request", request.id)] if untold or length > _SURE_TO_FIT else [],
        calls=[game.campaign.gm],
    )


def differences(before: Sheet, after: Sheet) -> list[Row]:
    rows = [
        row(part.title(), f"{getattr(before, part) or 'none'} → {getattr(after, part) or 'none'}")
        for part in ("name", "people", "homeland")
        if getattr(before, part) != getattr(after, part)
    ]
    rows += [
        row(skill, f"{ladder.rung(before.rank(skill))} → {ladder.rung(after.rank(skill))}")
        for skill in SKILLS
        if before.rank(skill) != after.rank(skill)
    ]
    for phase in PHASES:
        rows += _swapped(f"{phase.title()} aspects", before.aspects.get(phase, ()), after.aspects.get(phase, ()))
    rows += _swapped("Wild Talents", before.wild_talents, after.wild_talents)
    rows += _swapped("Talents", before.talents, after.talents)
    rows += _swapped("Gear", *([*map(phrases.write_gear, each.gear)] for each in (before, after)))
    rows += _swapped("Stunts", *([*map(phrases.write_stunt, each.stunts)] for each in (before, after)))
    return rows + _swapped("Languages", before.languages, after.languages)


def state_differences(before: Character, after: Character, settings: Settings) -> list[Row]:
    parts = ("quality", "count", "companion_advances", "hidden")
    was, now = (
        record.write_state(each, settings) | {part.replace("_", "-"): getattr(each, part) for part in parts}
        for each in (before, after)
    )
    return [
        row(key.replace("-", " ").capitalize(), f"{_said(was.get(key))} → {_said(now.get(key))}")
        for key in was | now
        if was.get(key) != now.get(key)
    ]


def _said(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    listed = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
    return (
        ", ".join(_said(each) if isinstance(each, list) else str(each) for each in listed if each is not None) or "none"
    )


def _swapped(label: str, before: Sequence[str], after: Sequence[str]) -> list[Row]:
    gone, new = list(before), []
    for item in after:
        gone.remove(item) if item in gone else new.append(item)
    if gone and new:
        return [row(label, f"{' · '.join(gone)} → {' · '.join(new)}")]
    return [row(label, f"{'dropped' if gone else 'new'}: {' · '.join(gone or new)}")] if gone or new else []


def rejection_form(request: Request) -> Form:
    reason = Field("reason", "What should change?", limit=limits.SENTENCE, long=True)
    return Form(Step(f"Send back {request.sheet.name}", "reject", request.id), [reason])


def affordable(game: Game, character: Character) -> Panel:
    """List the purchases that are within both the purse and the columns."""
    own = character.sheet
    priced = {
        skill: pricing.raise_skill(own, skill, game.settings) for skill in SKILLS if own.rank(skill) < limits.RANK
    }
    legal = {skill: each.cost for skill, each in priced.items() if not each.problems}
    within_means = sorted(
        (skill for skill in legal if legal[skill] <= character.advances), key=lambda skill: -legal[skill]
    )
    rows = [
        row(
            f"To {ladder.word(cost)} ({count(cost, 'Advance')}):",
            ", ".join(skill for skill in within_means if legal[skill] == cost),
        )
        for cost in dict.fromkeys(legal[skill] for skill in within_means)
    ]
    aspect = character.advances >= pricing.ASPECT_PRICE
    rows += [row(f"A new aspect ({pricing.ASPECT_PRICE} Advances):", "it adds 1 to refresh")] * aspect
    if not rows:
        rows.append(
            line(
                f"A skill's next step costs its new rank, and an aspect {pricing.ASPECT_PRICE}. The GM awards Advances."
            )
        )
    elif held := [skill for skill, each in priced.items() if each.problems and each.cost <= character.advances]:
        rows.append(aside(f"The columns hold back {series(held)}: widen the rank below first."))
    options = [
        Option(f"{skill} to {ladder.word(legal[skill])}", skill, count(legal[skill], "Advance"))
        for skill in within_means
    ]
    return Panel(
        f"{character.name} has {count(character.advances, 'Advance')}",
        [Section("", rows)],
        Tone.OFFER,
        menus=[
            Menu(
                Step("Raise a skill" if not at else "Or one of these", "raise", character.id, str(at)),
                options[at : at + 25],
            )
            for at in range(0, len(options), 25)
        ],
        tools=[
            *[Step("Buy an aspect", "wording", character.id)] * aspect,
            Step("Reword or shift, free", "edit", character.id),
        ],
    )


def aspect_form(character: Character) -> Form:
    wording = Field("aspect", "The new aspect", "Terror of the Eastern Reef", limit=limits.ASPECT, required=True)
    return Form(Step(f"An aspect for {character.name}", "buy", character.id), [wording])
