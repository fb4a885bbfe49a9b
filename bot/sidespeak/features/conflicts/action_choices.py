"""The pages on which a maneuver, a move, a block or a spell is chosen. Each opens on its likeliest choices."""

from collections.abc import Sequence
from dataclasses import replace

from sidespeak.english import dotted, percent, possessive, quote
from sidespeak.features.conflicts import tapped_actions, turn_panel
from sidespeak.features.conflicts.tapped_actions import OWN_WORDS
from sidespeak.features.conflicts.taps import Act, OpenActions
from sidespeak.features.conflicts.turn_panel import MAX_TARGET_BUTTONS, Acting
from sidespeak.ui.panel import Button, Field, Form, Menu, MenuItem, Panel, Row, Section, Tone, aside
from sidespeak_rules import limits
from sidespeak_rules.engine import aspects, people, turns
from sidespeak_rules.engine.cards import weapon_choice
from sidespeak_rules.fate3 import maneuvers, movement
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.maths import zones
from sidespeak_rules.state.character import Character
from sidespeak_rules.text import key, keyed

_THE_SCENE = -1  # as a page's target


def page(acting: Acting, tap: OpenActions) -> Panel:
    """Show the page that a tap asks for, or else the character's main panel of actions."""
    if not tap.page:
        return turn_panel.panel(acting, tap.using)
    draw = {"maneuver": _maneuver_page, "move": _move_page, "block": _block_page, "cast": _cast_page}[tap.page]
    return replace(draw(acting, tap), tools=[Button("Other actions", OpenActions(tap.scene, acting.actor.id))])


def form(tap: Act) -> Form:
    """Return the form in which a player types their own words for a maneuver, a block or a spell."""
    title, label, example = {
        "maneuver": ("A maneuver", "The aspect to place", "Sand in the Eyes"),
        "block": ("A block", "What you prevent", "reaching the powder store"),
        "prepare": ("Prepare a spell", "The piece that you make", "A charcoal gull"),
    }.get(tap.what, ("A spell on a place", "The place, and what the spell does there", "Fog over the quay"))
    return Form(title, tap, [Field("words", label, example, limit=limits.ASPECT, required=True)])


def _chosen_skill(acting: Acting, tap: OpenActions) -> str:
    """Return the skill that the tap chose, or else the actor's usual attack skill, or else their best."""
    if tap.using:
        return keyed(tap.using, acting.table.rules.skills, str)
    usual = acting.usual_arms()
    return usual[0] if usual else turn_panel.best_skills(acting)[0]


def _skill_menu(acting: Acting, tap: OpenActions) -> Menu:
    ranked = [(skill, acting.actor.rank(skill)) for skill in turn_panel.best_skills(acting)]
    return Menu(
        "Another skill…", [MenuItem(f"{skill} {rank:+}", replace(tap, using=key(skill))) for skill, rank in ranked]
    )


def _target_menu(tap: OpenActions, others: Sequence[Character], *first: MenuItem) -> Menu:
    items = [*first, *(MenuItem(one.name, replace(tap, target=one.id)) for one in others)]
    return Menu("Another target…", items)


def _maneuver_page(acting: Acting, tap: OpenActions) -> Panel:
    table, actor, foes, skill = acting.table, acting.actor, acting.foes(), _chosen_skill(acting, tap)
    target = people.known(table, tap.target) if tap.target > 0 else foes[0] if foes and not tap.target else None
    there = people.zone(table, target) if target else None
    on, using = target.id if target else 0, key(skill)
    steps = [
        Button(name, acting.tap("maneuver", on, using, key(name)), "main")
        for name in tapped_actions.ready_aspects(table, actor, target)
    ]
    if target and target.side != actor.side and _is_seen_armed(acting, target):
        steps.append(Button("Disarmed", acting.tap("disarm", on, using), "main"))
    own_words = acting.tap("maneuver", on, using, OWN_WORDS)
    clearing = [
        MenuItem(each.name, acting.tap("clear", each.bearer.id, using, key(each.name)), _bearer_name(each.character))
        for each in aspects.within_reach(table, [actor])
        if maneuvers.can_remove(table, each)
    ]
    return Panel(
        f"Put an aspect on {_bearer_name(target)}"
        + (f", in {there}" if there not in (None, people.zone(table, actor)) else ""),
        tone=Tone.OFFER,
        subtitle=dotted(f"{skill} {actor.rank(skill):+}", acting.odds(own_words), "earns a free tag"),
        choices=[*steps, Button("Own words…", own_words)],
        menus=[
            _target_menu(tap, [actor, *foes, *acting.allies()], MenuItem("The scene", replace(tap, target=_THE_SCENE))),
            _skill_menu(acting, tap),
            Menu("Take an aspect off instead…", clearing),
        ],
    )


def _bearer_name(target: Character | None) -> str:
    return target.name if target else "the scene"


def _is_seen_armed(acting: Acting, target: Character) -> bool:
    """Say whether the user knows that the target holds a weapon which could be knocked away here."""
    table = acting.table
    held = [item.name for item in weapon_choice.at_hand(table, target).gear if item.skill in table.rules.attacks]
    seen = [name for name in held if table.is_gm or not target.secret_sheet or name in target.shown.gear]
    return bool(seen) and target.kind.acts and weapon_choice.is_bodily(table)


def _move_page(acting: Acting, _tap: OpenActions) -> Panel:
    table, actor = acting.table, acting.actor
    vehicle = people.aboard(table, actor)
    steps, sprints = _moves_and_sprints(acting, actor)
    menus = [Menu("Elsewhere…", [MenuItem(each.label, each.press) for each in steps[MAX_TARGET_BUTTONS + 1 :]])]
    menus.append(Menu("Sprint, as your whole action…", sprints))
    if vehicle and people.helm(table, vehicle) is actor:
        near, far = _moves_and_sprints(acting, vehicle)
        ways = [*(MenuItem(f"Steer to {each.label}", each.press) for each in near), *far]
        menus.append(Menu(f"Steer {vehicle.name}…", ways))
    return Panel(
        f"Move {actor.name}",
        [Section("", _cost_of_moving(acting))],
        Tone.OFFER,
        f"From {people.zone(table, actor)}" if people.zone(table, actor) else "",
        steps[: MAX_TARGET_BUTTONS + 1],
        menus,
    )


def _cost_of_moving(acting: Acting) -> list[Row]:
    """Explain what moving would cost the actor at this point in the exchange."""
    table, actor = acting.table, acting.actor
    acted = turns.has_acted(table, actor)
    if movement.has_moved(table, actor):
        further = "You can move again in the next." if acted else "Going further is a sprint."
        return [aside(f"You have already moved in this exchange. {further}")]
    if movement.step_is_late(table, actor):
        return [aside("Your turn is over, so the penalty for a step goes on your roll in the next exchange.")]
    if (fight := table.scene.conflict) and not acted:
        earlier = fight.moved.get(actor.id)
        also = f" An earlier step already puts -{earlier} on your roll." if earlier else ""
        return [aside(f"You still get your action after one step, with the penalty shown.{also}")]
    return []


def _moves_and_sprints(acting: Acting, moving: Character) -> tuple[list[Button], list[MenuItem]]:
    """Return buttons for the moves that need no roll, and menu items for the sprints, the nearest sprint first."""
    table, fight = acting.table, acting.table.scene.conflict
    start, steps, sprints = people.zone(table, moving), [], []
    for zone in (each for each in table.scene.zones if start and each.name != start):
        border, move = zone.borders.get(str(start)), Move(moving.id, key(zone.name))
        if not fight or (border is not None and not movement.has_moved(table, moving)):
            steps.append(Button(f"{zone.name} (−{1 + (border or 0)})" if fight else zone.name, move, "main"))
        legs = zones.route(table.scene.zones, str(start), zone.name)
        if fight and legs and not turns.has_acted(table, acting.actor):
            sprints.append((legs[-1].cost, zone.name, replace(move, sprint=True)))
    sprints.sort(key=lambda each: each[0])
    forecast = acting.forecast(sprints[0][2]) if sprints else None

    def chance(zone: str) -> str:
        return percent(forecast.chance_to_reach(zone), places=0) if forecast else ""

    return steps, [MenuItem(f"Sprint to {name} {chance(name)}".strip(), move) for _, name, move in sprints]


def _block_page(acting: Acting, tap: OpenActions) -> Panel:
    skill, allies = _chosen_skill(acting, tap), acting.allies()
    wards = [Button(f"Protect {acting.name(one)}", acting.tap("block", one.id, key(skill)), "main") for one in allies]
    stops = [
        Button(f"Stop them {each}", acting.tap("block", 0, key(skill), key(each)), "main")
        for each in tapped_actions.PREVENTED
    ]
    return Panel(
        "Block",
        tone=Tone.OFFER,
        subtitle=dotted(f"{skill} {acting.actor.rank(skill):+}", "stands until the exchange ends"),
        choices=[
            *wards[:MAX_TARGET_BUTTONS],
            *stops,
            Button("Own words…", acting.tap("block", 0, key(skill), OWN_WORDS)),
        ],
        menus=[
            Menu("Protect someone else…", [MenuItem(each.label, each.press) for each in wards[MAX_TARGET_BUTTONS:]]),
            _skill_menu(acting, tap),
        ],
    )


def _likeliest_skill(acting: Acting, target: Character) -> str:
    """Return the skill that a spell would most likely be meant for, as far as the caster knows."""
    table = acting.table
    known = target.as_seen_by(acting.viewer).sheet.skills if table.is_gm or not target.secret_sheet else None
    ranks = target.shown.skills if known is None else known
    usual = table.rules.attacks_on(weapon_choice.track_at_stake(table)) or list(table.rules.skills)
    return max(usual, key=lambda skill: ranks.get(skill, 0))


def _spell_button(acting: Acting, target: Character, skill: str, *, hinder: bool) -> Button:
    tap = acting.tap("hinder" if hinder else "help", target.id, key(skill))
    label = f"{tap.what.title()} {possessive(acting.name(target))} {skill} {acting.odds(tap)}"
    return Button(label.strip(), tap, "main" if hinder == (target.side != acting.actor.side) else "plain")


def _cast_page(acting: Acting, tap: OpenActions) -> Panel:
    table, actor = acting.table, acting.actor
    foes, allies = ([one for one in some if one.kind.acts] for some in (acting.foes(), acting.allies()))
    menus = [_target_menu(replace(tap, using=0), [actor, *foes, *allies])]
    if tap.target > 0:
        target = people.known(table, tap.target)
        skill = keyed(tap.using, table.rules.skills, str) if tap.using else _likeliest_skill(acting, target)
        steps = [_spell_button(acting, target, skill, hinder=hinder) for hinder in (False, True)]
        skills = [MenuItem(each, replace(tap, using=key(each))) for each in table.rules.skills]
        menus.append(Menu("On another skill…", skills))
    else:
        steps = [_spell_button(acting, one, _likeliest_skill(acting, one), hinder=True) for one in foes[:2]]
        steps += [
            _spell_button(acting, one, _likeliest_skill(acting, one), hinder=False) for one in allies[:3] or [actor]
        ]
    steps.append(Button("A place, in own words…", acting.tap("help", choice=OWN_WORDS)))
    if not (actor.pieces or actor.sheet.somatic):
        steps, menus = [], []
    if not table.scene.conflict and table.rules.preparations_left(actor):
        steps.append(Button("Prepare a piece…", acting.tap("prepare", choice=OWN_WORDS)))
    price = (
        "Unprepared, for a fate point"
        if actor.sheet.somatic
        else "You have no piece prepared. /prepare makes one, outside a conflict"
    )
    return Panel(
        "Cast a spell",
        tone=Tone.MAGIC,
        subtitle=f"Uses {quote(actor.pieces[0])}" if actor.pieces else price,
        choices=steps,
        menus=menus,
    )
