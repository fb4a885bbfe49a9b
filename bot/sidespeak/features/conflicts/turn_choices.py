"""The buttons to move, to use a stunt, and to hold or end a turn."""

from sidespeak.english import percent
from sidespeak.features.conflicts import button_registry
from sidespeak.features.conflicts.acting import MAX_TARGET_BUTTONS, Acting
from sidespeak.features.conflicts.taps import OpenActions
from sidespeak.features.stunts import taps as stunt_taps
from sidespeak.ui.panel import Button, Menu, MenuItem, Panel, Row, Section, Tone, aside
from sidespeak_rules.engine import people, turns
from sidespeak_rules.fate3 import movement
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.moves.conflicts import Hold, PassTurn
from sidespeak_rules.moves.stunts.using_stunts import UseStunts
from sidespeak_rules.state.character import Character
from sidespeak_rules.text import key

button_registry.add(
    button_registry.TurnButton(
        UseStunts, "Stunts", 50, lambda acting: stunt_taps.OpenStunts(acting.table.action_scene), likely="always"
    )
)
button_registry.one_tap(Hold, "hold", "Hold", place=70)
button_registry.one_tap(PassTurn, "end", "End turn", place=80)


@button_registry.page(Move, "move", place=20, hint="Go to another zone.")
def _move_page(acting: Acting, _tap: OpenActions) -> Panel:
    """Show the page on which a player chooses where to move, sprint or steer."""
    table, actor = acting.table, acting.actor
    vehicle = people.aboard(table, actor)
    moves, sprints = _moves_and_sprints(acting, actor)
    menus = [Menu("Another zone…", [MenuItem(each.label, each.press) for each in moves[MAX_TARGET_BUTTONS + 1 :]])]
    menus.append(Menu("Sprint (uses your action)…", sprints))
    if vehicle and people.helm(table, vehicle) is actor:
        near, far = _moves_and_sprints(acting, vehicle)
        ways = [*(MenuItem(f"Steer to {each.label}", each.press) for each in near), *far]
        menus.append(Menu(f"Steer {vehicle.name}…", ways))
    return Panel(
        f"Move {actor.name}",
        [Section("", _cost_of_moving(acting))],
        Tone.OFFER,
        f"From {people.zone(table, actor)}" if people.zone(table, actor) else "",
        moves[: MAX_TARGET_BUTTONS + 1],
        menus,
    )


def _cost_of_moving(acting: Acting) -> list[Row]:
    """Explain what moving would cost the actor at this point in the exchange."""
    table, actor = acting.table, acting.actor
    acted = turns.has_acted(table, actor)
    if movement.has_moved(table, actor):
        further = "You can move again in the next one." if acted else "To go further, use your action to sprint."
        return [aside(f"You have already moved in this exchange. {further}")]
    if movement.step_is_late(table, actor):
        return [
            aside("Your turn is over. If you move now, the number on the button comes off your next exchange's roll.")
        ]
    if (fight := table.scene.conflict) and not acted:
        earlier = fight.moved.get(actor.id)
        also = f" You already have -{earlier} from an earlier move." if earlier else ""
        return [aside(f"You can move and still act. The number on the button comes off your roll.{also}")]
    return []


def _moves_and_sprints(acting: Acting, moving: Character) -> tuple[list[Button], list[MenuItem]]:
    """Return buttons for the moves that need no roll, and menu items for the sprints, the nearest sprint first."""
    moves = [
        Button(f"{zone} (−{penalty})" if penalty else zone, Move(moving.id, key(zone)), "main")
        for zone, penalty in movement.steps(acting.table, moving).items()
    ]
    goals = movement.sprints(acting.table, acting.actor, moving)
    sprints = {zone: Move(moving.id, key(zone), sprint=True) for zone in goals}
    forecast = acting.forecast(sprints[goals[0]]) if goals else None

    def chance(zone: str) -> str:
        return percent(forecast.chance_to_reach(zone), places=0) if forecast else ""

    return moves, [MenuItem(f"Sprint to {name} {chance(name)}".strip(), move) for name, move in sprints.items()]
