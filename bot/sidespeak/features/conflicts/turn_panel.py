"""What a character can do now, as buttons: for the board, and as a private panel with the odds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sidespeak.english import count, dotted, percent, quote
from sidespeak.features.characters import summaries
from sidespeak.features.conflicts import tapped_actions
from sidespeak.features.conflicts import taps as conflict_taps
from sidespeak.features.conflicts.taps import Act, OpenActions
from sidespeak.features.shared import short_names
from sidespeak.features.shared import taps as shared_taps
from sidespeak.features.shared.voice import Voice
from sidespeak.features.stunts import taps as stunt_taps
from sidespeak.features.stunts import views as stunt_views
from sidespeak.features.stunts.words import uses_left
from sidespeak.ui.panel import Button, Menu, MenuItem, Panel, Row, Section, Tone, aside, line
from sidespeak_rules import Refused, forecast
from sidespeak_rules.engine import fate, nearby, people, turns
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.cards import rolls
from sidespeak_rules.engine.cards.weapon_choice import Arms
from sidespeak_rules.engine.table import Table
from sidespeak_rules.fate3 import conceding
from sidespeak_rules.forecast import Forecast
from sidespeak_rules.moves import attacking
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.character import Character, ConflictKind
from sidespeak_rules.state.roll_data import AttackData
from sidespeak_rules.text import key

MAX_TARGET_BUTTONS = 4  # any more go in a menu
_SHORT_NAME = 10  # letters
_MAX_TARGETS_WITH_ODDS = 6  # kept low, because each forecast plays the whole action
_USUAL_KINDS: tuple[ConflictKind, ...] = ("physical", "social")


@dataclass(frozen=True)
class Acting:
    """A character who is about to act in their own scene, with what is needed to draw their buttons."""

    table: Table  # as the actor's player sees it
    actor: Character
    public: bool = False  # the whole scene will see what is drawn

    @property
    def viewer(self) -> Viewer:
        return self.table.scene.room if self.public else self.table.viewer

    @property
    def sheet_is_known(self) -> bool:
        """Whether the reader may know what is on the actor's sheet."""
        return not (self.public and self.actor.secret_sheet)

    def tap(self, what: conflict_taps.Deed, target: int = 0, using: int = 0, choice: int = 0) -> Act:
        """Return the tap for one of this actor's actions, at the present moment of play."""
        return Act(what, self.actor.id, tapped_actions.moment(self.table, self.actor), target, using, choice)

    def foes(self) -> list[Character]:
        return (nearby.likely_foes if self.public else nearby.foes)(self.table, self.actor, self.viewer)

    def allies(self) -> list[Character]:
        return nearby.allies(self.table, self.actor, self.viewer)

    def name(self, one: Character) -> str:
        """Return a name for someone that is short enough for a button."""
        if one.player is None and len(one.name) <= _SHORT_NAME:
            return one.name
        names = [each.name for each in people.cast(self.table) if each.seen_by(self.viewer)]
        return short_names.shortened(one.name, names, familiar=one.player is not None)[-1]

    def usual_arms(self) -> Arms | None:
        """Return the skill and weapon that the actor usually attacks with, if the reader may know them."""
        try:
            return forecast.usual_arms(self.table, self.actor, self.viewer) if self.sheet_is_known else None
        except Refused:
            return None

    def forecast(self, wanted: Act | Action) -> Forecast | None:
        """Work out the odds of an action.

        Returns None if they would give a secret away, or if the action would be refused. Pressing it then says why.
        """
        if not self.sheet_is_known:
            return None
        try:
            action = tapped_actions.action(self.table, wanted, "words") if isinstance(wanted, Act) else wanted
            return forecast.of_action(self.table, action, viewer=self.viewer)
        except Refused:
            return None

    def odds(self, wanted: Act | Action) -> str:
        return _odds_text(self.forecast(wanted))


def _odds_text(odds: Forecast | None) -> str:
    """Write the chance of success as a percentage, or nothing if it is not known."""
    if not odds or odds.unknown or odds.roll.opposition(odds.roll.defence_total) is None:
        return ""
    return ("~" if odds.assumed else "") + percent(odds.chance(), places=0)


def _attack_button(acting: Acting, foe: Character, tap: Act, *, with_odds: bool) -> Button:
    label, odds = f"⚔️ {acting.name(foe)}", acting.forecast(tap) if with_odds else None
    if not odds or not isinstance(attack := odds.roll.stake, AttackData):
        return Button(label, tap, "main")
    if odds.roll.actor.vehicle and not tap.using:
        label += f" with the {attack.weapon}"
    if attack.out_of_reach:
        return Button(f"{label} (far)", tap)
    return Button(f"{label} {_odds_text(odds)}".strip(), tap, "main")


def attacks(acting: Acting, using: int = 0, what: conflict_taps.Deed = "attack") -> tuple[list[Button], Menu]:
    """Return a button to attack each foe, or a menu instead if there are too many."""
    steps = [
        _attack_button(acting, foe, acting.tap(what, foe.id, using), with_odds=at < _MAX_TARGETS_WITH_ODDS)
        for at, foe in enumerate(acting.foes())
    ]
    if len(steps) <= MAX_TARGET_BUTTONS:
        return steps, Menu("", [])
    return [], Menu("⚔️ Attack…", [MenuItem(step.label, step.press) for step in steps])


def weapon_rows(acting: Acting, chosen: Arms | None) -> list[Row]:
    """Return the row that says which skill and weapon the attack buttons use."""
    if not chosen or not acting.foes():
        return []
    skill, item = chosen
    return [aside(f"Attack with {skill} {acting.actor.rank(skill):+}", f" and the {item.name}" if item else "")]


def page_buttons(acting: Acting) -> list[Button]:
    """Return the buttons of the actions that take a second tap."""
    table, actor = acting.table, acting.actor
    casts = acting.sheet_is_known and actor.sheet.magus and table.rules.has("magic")
    offered: dict[conflict_taps.Page, bool] = {
        "maneuver": True,
        "move": bool(table.scene.zones[1:]),
        "block": not turns.is_last(table, actor),
        "cast": bool(casts),
    }
    return [
        Button(page.title(), OpenActions(table.action_scene, actor.id, page)) for page, fits in offered.items() if fits
    ]


def can_wait(acting: Acting) -> bool:
    """Say whether Full defence and Hold are worth offering: someone else has yet to act, or a roll on them is open."""
    table, actor = acting.table, acting.actor
    against = (card for card in rolls.cards_of(table, actor) if card.defence and card.defence.character == actor.id)
    return not turns.is_last(table, actor) or any(not card.verdict and table.secrecy.is_open(card) for card in against)


def best_skills(acting: Acting) -> list[str]:
    return acting.table.rules.best_first(acting.actor)


def panel(acting: Acting, using: int = 0) -> Panel:
    """Show everything that a character can do, including what only their player or the GM may know."""
    table, actor, viewer = acting.table, acting.actor, acting.viewer
    rows = [*summaries.stress_in_brief(table, actor, viewer), *summaries.effects(table, actor, viewer)]
    if actor.secret_sheet:
        best = [f"{skill} {actor.rank(skill):+}" for skill in best_skills(acting)[:6] if actor.rank(skill) > 0]
        rows += [line(dotted(*map(quote, actor.sheet.all_aspects))), aside(dotted(*best))]
    acted, points = turns.has_acted(table, actor), fate.payer_for(table, actor).fate_points
    how, buttons, menus = ([], [], []) if acted or actor.out else _attack_controls(acting, using)
    return Panel(
        actor.name,
        [Section("", [*rows, *_out_of_turn_rows(acting), *how])],
        Tone.SECRET if actor.secret_sheet else Tone.OFFER,
        dotted(people.zone(table, actor), count(points, "fate point") if actor.kind.has_fate_points else ""),
        buttons,
        [*menus, Menu("Act as someone else…", _other_actors(acting))],
        list(_tools(acting, acted=acted)),
    )


def _attack_controls(acting: Acting, using: int) -> tuple[list[Row], list[Button], list[Menu]]:
    """Return the rows, buttons and menus for attacking with the chosen weapon, skill or minions."""
    ways, actor = dict(_ways_to_attack(acting)), acting.actor
    if using not in ways:
        how, (buttons, targets) = weapon_rows(acting, acting.usual_arms()), attacks(acting)
    else:
        how = [aside(f"Attack with {ways[using]}")]
        buttons, targets = attacks(acting, 0, "command") if using == actor.id else attacks(acting, using)
    others = [
        MenuItem(label, OpenActions(acting.table.action_scene, actor.id, using=each)) for each, label in ways.items()
    ]
    return how, buttons, [targets, Menu("Attack with…", others if acting.foes() else [])]


def _out_of_turn_rows(acting: Acting) -> Sequence[Row]:
    """Return a warning if the actor would be acting out of turn."""
    table, fight = acting.table, acting.table.scene.conflict
    remark = turns.out_of_turn(table, fight, acting.actor) if fight else None
    return [line(Voice(table, acting.viewer).say(remark))] if remark else []


def _ways_to_attack(acting: Acting) -> Iterator[tuple[int, str]]:
    """Yield the key and the label of each weapon, skill or group of minions that the actor can attack with.

    The key is what a tap carries. The actor's own id stands for the minions that they command.
    """
    table, actor = acting.table, acting.actor
    for item, left in attacking.ready_weapons(table, actor):
        if item.skill in table.rules.skills:
            remaining = "" if left is None else f", {uses_left(left)}"
            yield key(item.name), f"{item.name} ({item.skill} {actor.rank(str(item.skill)):+}{remaining})"
    for skill in sorted(table.rules.attacks, key=lambda skill: -actor.rank(skill)):
        yield key(skill), f"{skill} {actor.rank(skill):+}"
    if minions := people.attached(table, actor, "minions"):
        yield actor.id, minions.name


def _other_actors(acting: Acting) -> list[MenuItem]:
    """Return a menu item for each other character that the user could act as."""
    table = acting.table
    theirs = [one for one in (*people.own(table), *people.cast(table)) if people.controls(table, one)]
    able = {one.id: one for one in theirs if one is not acting.actor and turns.takes_turns(table, one)}
    first = sorted(able.values(), key=lambda one: (not people.plays(table, one), turns.has_acted(table, one)))
    return [MenuItem(one.name, OpenActions(table.action_scene, one.id)) for one in first]


def _tools(acting: Acting, *, acted: bool) -> Iterator[Button]:
    """Yield the panel's buttons for everything except attacks."""
    table, actor, fight = acting.table, acting.actor, acting.table.scene.conflict
    if not actor.out:
        yield from (step for step in page_buttons(acting) if not acted or step.label == "Move")
        if stunt_views.can_be_used_alone(actor):
            yield Button("Stunts", stunt_taps.OpenStunts(table.action_scene))
    if fight and actor in turns.yet_to_act(table, fight):
        if not acted and can_wait(acting):
            yield Button("Full defence", acting.tap("guard"))
            yield Button("Hold", acting.tap("hold"))
        yield Button("End turn", acting.tap("end"))
    if fight and not actor.out:
        yield Button("Concede", conceding.Concede(actor.id))
    if table.is_gm and table.action_scene == table.user_scene:
        yield from conflict_buttons(table)
    yield Button("Sheet and skills", shared_taps.OpenSheet(actor.id))


def conflict_buttons(table: Table) -> list[Button]:
    """Return the GM's buttons to start a conflict, or to end the one under way."""
    scene = table.scene
    if scene.conflict:
        return [Button("End conflict", conflict_taps.OnConflict(scene.id, exchange=scene.conflict.exchange))]
    return [Button(f"Start a {kind} conflict", conflict_taps.OnConflict(scene.id, kind)) for kind in _USUAL_KINDS]
