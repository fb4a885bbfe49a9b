"""The private menus and forms that open from a contest's card."""

from collections.abc import Sequence

from sidespeak_rules import ladder, limits, odds
from sidespeak_rules.catalog import SKILLS
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Attack, Casting, Contest, Side
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import aspects, blocks, fate, people, sides, stakes
from sidespeak_rules.mechanics.aspects import Aspect
from sidespeak_rules.mechanics.stakes.aspect import AssessmentStakes, ManeuverStakes
from sidespeak_rules.mechanics.stakes.attack import AttackStakes
from sidespeak_rules.panel import Field, Form, Menu, Option, Panel, Row, Section, Step, Tone, aside, line, notice, row
from sidespeak_rules.sheets import phrases
from sidespeak_rules.stress import Severity
from sidespeak_rules.tags import BONUS, FreeTag
from sidespeak_rules.text import count, quote, shorten

PLAIN = "+1"
MENU = 25


def opponent_of(contest: Contest, side: Side) -> Side | None:
    return contest.defence if side is contest.actor else contest.actor


def invokable(game: Game, contest: Contest, side: Side) -> list[Aspect]:
    other = opponent_of(contest, side)
    near = [game.character(each.character) for each in (side, other) if each and each.character]
    return aspects.within_reach(game, near)


def price_on(game: Game, contest: Contest, side: Side, aspect: Aspect) -> aspects.Price:
    other = opponent_of(contest, side)
    given = [invoke.contributor for invoke in side.invokes if invoke.contributor]
    return aspects.price(game, aspect, game.character(side.character or 0), other.character if other else None, given)


def share_out(game: Game, contest: Contest, side: Side, wanted: Sequence[Aspect]) -> dict[str, FreeTag]:
    other = opponent_of(contest, side)
    given = [invoke.contributor for invoke in side.invokes if invoke.contributor]
    roller = game.character(side.character or 0)
    return aspects.share_out(game, wanted, roller, other.character if other else None, given)


def picker(game: Game, contest: Contest, side: Side) -> Panel:
    """Offer every aspect with its price, beside what a +2 and a reroll would do."""
    roller = game.character(side.character or 0)
    points = fate.purse(game, roller).fate_points
    used = {invoke.key for invoke in side.invokes}
    reach = [one for one in invokable(game, contest, side) if one.key not in used]
    shared = share_out(game, contest, side, reach)
    free, either, paid = [], [], []
    for aspect in reach:
        if tag := shared.get(aspect.key):
            maker = game.character(tag.maker).name_for(game.viewer)
            free.append(Option(aspect.name, f"free {aspect.key}", f"Free tag from {maker} · on {aspect.whose}"))
        elif tag := price_on(game, contest, side, aspect).free_tag:
            rival = next(
                one.name for one in reach if one.key in shared and shared[one.key].contributor == tag.contributor
            )
            hint = f"Free instead of {quote(shorten(rival, 40))}" + (", or 1 fate point with it" if points else "")
            either.append(Option(aspect.name, f"either {aspect.key}", hint))
        elif points and not _a_friends_own(aspect, roller, contest):
            paid.append(Option(aspect.name, f"pay {aspect.key}", f"1 fate point · on {aspect.whose}"))
    offered = [*free, *either, *paid][: MENU - 1]
    plain = [Option("No aspect: +1", f"pay {PLAIN}", "1 fate point")] if points else []
    whose = str(side.character)
    menus = [Menu(Step("+2 for each aspect you tick", "invoke", contest.id, whose), [*offered, *plain], several=True)]
    menus += [Menu(Step("Or reroll with one", "reroll", contest.id, whose), offered)] * bool(side.pool)
    rows = [*_prospects(game, contest, side), row("Fate points", str(points)), row("Free tags", str(len(free)))]
    if len(free) + len(either) + len(paid) > len(offered):
        rows.append(aside("More aspects are in reach than a menu holds: /invoke aspect finds any of them."))
    if not offered and not plain:
        rows.append(aside("Nothing to spend. A maneuver earns a free tag, and a compel a fate point."))
    other = opponent_of(contest, side)
    both = other and other.character and people.controls(game, game.character(other.character))
    return Panel(
        f"Invoke for {roller.name}",
        [Section("", rows)],
        Tone.OFFER,
        f"{ladder.rung(side.total)} now · card {contest.number}",
        menus=[menu for menu in menus if menu.options],
        tools=[Step(f"Invoke for {other.name} instead", "picker", contest.id, str(other.character))]
        if other and both
        else [],
    )


def _a_friends_own(aspect: Aspect, roller: Character, contest: Contest) -> bool:
    """Every ally's ten aspects would crowd the menu; they can still be named."""
    bearer = aspect.character
    return bearer is not None and bearer.side == roller.side and bearer.id not in contest.parties and not aspect.placed


def _prospects(game: Game, contest: Contest, side: Side) -> list[Row]:
    side.modifier += BONUS
    with_two = stakes.of(game, contest).outcome().text
    side.modifier -= BONUS
    rows = [row("With +2:", with_two)]
    if side.pool:
        ways, now = odds.pool(side.pool, side.keep, lowest=side.lowest), side.dice_total
        better, beyond = (odds.percent(odds.chance(ways, bar.__lt__)) for bar in (now, now + BONUS))
        rows.append(row("A reroll:", f"{better} to improve, {beyond} to beat taking +2"))
    return rows


def more(game: Game, contest: Contest) -> Panel:
    """Offer the rest of what this user may do with an open card."""
    now = stakes.of(game, contest)
    menus, steps = [], []
    if contest.defence and people.controls(game, now.defender) and not isinstance(contest.stake, Casting):
        ranked = sorted(SKILLS, key=lambda skill: -sides.rating(game, now.defender, skill))
        options = [Option(f"{skill} {sides.rating(game, now.defender, skill):+}", skill) for skill in ranked[:MENU]]
        menus.append(Menu(Step("Defend with another skill", "defend", contest.id), options))
        if isinstance(contest.stake, Attack) and now.waits:
            steps.append(Step("Offer a concession", "terms", contest.id))
    if people.controls(game, now.actor):
        met = {block.card for block in contest.blocks}
        ahead = [
            block
            for block in blocks.preventing(game, contest.room)
            if block.card < contest.id and block.card not in met
        ][:MENU]
        options = [
            Option(block.action, str(block.card), f"{block.name}, {ladder.rung(block.strength)}") for block in ahead
        ]
        menus += [Menu(Step("This action must get past a block", "past", contest.id), options)] * bool(options)
    for side in (side for side in contest.sides if not side.stunt):
        roller = game.character(side.character or 0)
        usable = [one for one in roller.sheet.stunts if one.needs_a_roll]
        options = [Option(one.name, aspects.code(one.name), "; ".join(phrases.stunt_effects(one))) for one in usable]
        if options and people.controls(game, roller):
            menus.append(Menu(Step(f"Use a stunt of {roller.name}'s", "stunt", contest.id, str(roller.id)), options))
    if game.is_gm:
        steps.append(Step("Change skills or numbers", "adjusting", contest.id))
        if isinstance(now, ManeuverStakes) and not now.stake.remove:
            steps.append(
                Step(f"Make it {'fragile' if now.sticky else 'sticky'}", "sticky", contest.id, "y" * (not now.sticky))
            )
    if not now.waits and any(people.controls(game, game.character(key)) for key in contest.parties):
        steps.append(Step("Let it stand", "accept", contest.id))
    rows = [
        line(
            "The sums are redone with the same dice."
            if menus or game.is_gm
            else "Invoke is the only way left for you to change this roll."
        )
    ]
    return Panel(now.outcome().text, [Section("", rows)], Tone.PLAIN, f"card {contest.number}", steps, menus)


def consequence_form(now: AttackStakes, taking: Sequence[Severity]) -> Form:
    forced = [(now.hit.forced, ", forced")] if now.hit.forced else []
    examples = {Severity.MILD: "Winded", Severity.MODERATE: "Cracked Ribs", Severity.SEVERE: "Run Through"}
    fields = [
        Field(
            f"{slot.word}-{at}",
            f"{slot.word.title()} consequence{note}",
            examples[slot],
            limit=limits.ASPECT,
            required=True,
        )
        for at, (slot, note) in enumerate([*forced, *((slot, "") for slot in taking)])
    ]
    return Form(Step(f"What happens to {now.defender.name}?", "suffer", now.contest.id), fields)


def concession_form(contest: Contest) -> Form:
    terms = Field(
        "terms", "How do you lose?", "Knocked overboard, and left for dead", limit=limits.SENTENCE, required=True
    )
    return Form(Step("Offer a concession", "concede", contest.id), [terms])


def adjustment_form(contest: Contest) -> Form:
    actor, defence = contest.actor, contest.defence
    fields = [
        Field("skill", "Skill", value=actor.skill or "", limit=limits.NAME),
        Field("modifier", "Modifier", value=str(actor.modifier), limit=6),
    ]
    if defence:
        fields.append(Field("defence", "Defence skill", value=defence.skill or "", limit=limits.NAME))
        fields.append(Field("defence-modifier", "Defence modifier", value=str(defence.modifier), limit=6))
    else:
        fields.append(
            Field("vs", "Difficulty", "Fair, or +2", "" if contest.difficulty is None else str(contest.difficulty), 20)
        )
    return Form(Step(f"Change card {contest.number}", "adjust", contest.id), fields)


def findings(now: AssessmentStakes) -> Panel:
    options = [Option(aspect.name, aspect.key) for aspect in now.findable()[:MENU]]
    if not options:
        return notice("Nothing is hidden there", choices=[now.step("Say so", "accept")], tone=Tone.SECRET)
    menu = Menu(Step("What comes to light?", "uncover", now.contest.id), options)
    return Panel(now.outcome().text, tone=Tone.SECRET, subtitle=f"card {now.contest.number}", menus=[menu])


def consequences(character: Character) -> Panel:
    rows = [row(each.severity.word.title(), each.name) for each in character.wounds.consequences]
    rows += [row(slot.word.title(), f"empty: absorbs {slot.value}") for slot in character.empty_slots]
    return notice(f"{character.name} has {count(len(character.wounds.consequences), 'consequence')}", *rows)
