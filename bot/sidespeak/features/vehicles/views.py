"""The rows and buttons that only a vehicle has, on its sheet and on the board."""

from sidespeak.english import dotted
from sidespeak.features.vehicles import taps as vehicle_taps
from sidespeak.ui.panel import Button, Row, aside, row
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.extras import repairs
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.character import Character


def _aboard(table: Table, vehicle: Character, viewer: Viewer) -> tuple[str, str]:
    """Return the name of whoever has the helm, and the names of the others aboard."""
    helm = people.helm(table, vehicle)
    others = [one.name for one in people.crew(table, vehicle) if one is not helm and one.seen_by(viewer)]
    return helm.name if helm and helm.seen_by(viewer) else "nobody", ", ".join(others)


def crew(table: Table, vehicle: Character, viewer: Viewer) -> list[Row]:
    """Return the rows that say who has a vehicle's helm and who is aboard, or none for other characters."""
    if not vehicle.kind.has_crew:
        return []
    helm, others = _aboard(table, vehicle, viewer)
    return [row("Steered by", helm), *([row("Aboard", others)] if others else [])]


def crew_in_brief(table: Table, vehicle: Character, viewer: Viewer) -> list[Row]:
    """Return one small row with a vehicle's helm and passengers, or none for other characters."""
    if not vehicle.kind.has_crew:
        return []
    helm, others = _aboard(table, vehicle, viewer)
    return [aside(dotted(f"steered by {helm}", others and f"aboard: {others}"))]


def buttons(vehicle: Character) -> list[Button]:
    """Return the buttons to board, steer, leave or repair a vehicle."""
    if not vehicle.kind.has_crew or vehicle.secret_sheet:
        return []
    damaged = repairs.is_damaged(vehicle)
    return [
        Button("Go aboard", vehicle_taps.OnVehicle(vehicle.id, "board"), "main"),
        Button("Take the helm", vehicle_taps.OnVehicle(vehicle.id, "helm"), "main"),
        Button("Leave", vehicle_taps.OnVehicle(vehicle.id, "leave")),
        *([Button("Repair", vehicle_taps.OnVehicle(vehicle.id, "repair"))] if damaged else []),
    ]
