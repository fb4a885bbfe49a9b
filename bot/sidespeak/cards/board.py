"""The board: the whole scene at a glance."""

from sidespeak_rules import ladder
from sidespeak_rules.audience import EVERYONE, Viewer
from sidespeak_rules.character import Character
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import aspects, blocks, clock, people, turns
from sidespeak_rules.panel import Moment, Panel, Row, Section, Step, Tone, aside, line, row
from sidespeak_rules.scene import SCENE
from sidespeak_rules.text import quote
from sidespeak_rules.views import sheet


def board(game: Game, viewer: Viewer = EVERYONE) -> Panel:
    scene, fight = game.scene, game.scene.conflict
    cast = [game.character(key) for key in fight.order] if fight else []
    if not fight or viewer != EVERYONE:
        about = [one for one in game.docs.every(Character) if one.role != "retired" and one.stage != "offstage"]
        about = [one for one in about if one.seen_by(viewer) and one not in cast]
        cast += [one for one in about if one.hidden] if fight else about
    # Attached followers go under their leader.
    places = {one.id: at for at, one in enumerate(cast)}
    cast.sort(
        key=lambda one: (places.get(one.leader or 0, places[one.id]) if one.attached else places[one.id], one.attached)
    )
    up = [one.id for one in turns.up(game)]
    rows = [each for one in cast for each in _character(game, one, viewer, up=one.id in up)]
    steps = [
        Step(label, verb, SCENE) for label, verb in (("End turn", "next"), ("Hold", "hold"), ("Full defence", "guard"))
    ]
    return Panel(
        scene.name or ("Conflict" if fight else "The scene"),
        [
            Section("", _setting(game, viewer)),
            Section("", rows),
            Section("", _standing(game, viewer)),
        ],
        Tone.SECRET if viewer.gm else Tone.CONFLICT if fight else Tone.PLAIN,
        f"{fight.kind.title()} conflict · exchange {fight.exchange}" if fight else "",
        choices=steps if fight else [],
        tools=[Step("My status", "status"), Step("Private copy", "board")],
    )


def _character(game: Game, character: Character, viewer: Viewer, *, up: bool) -> list[Row]:
    scene, fight, key = game.scene, game.scene.conflict, character.id
    seen, leader, zone = character.seen_by(viewer), people.led_by(game, character), people.zone(game, character)
    marks = [zone] if zone and seen and not leader else []
    if character.role in ("player", "npc") and (viewer.gm or not character.secret_sheet):
        marks.append(f"{character.fate_points} FP")
    states = {
        "hidden": seen and character.hidden,
        "taken out": character.out,
        f"with {leader.name_for(viewer) if leader else ''}": leader is not None,
        "full defence": key in scene.full_defence,
        "holding": fight is not None and key in fight.holding,
        "surprised": fight is not None and key in fight.surprised,
    }
    marks += [mark for mark, holds in states.items() if holds]
    sign = "▶ " if up else "✓ " if fight and key in fight.acted else ""
    rows = [row(sign + character.name_for(viewer), "".join(f"· {mark} " for mark in marks))]
    if not seen:
        return rows
    if boxes := sheet.tracks(character, viewer):
        rows.append(aside(*boxes))
    return [*rows, *sheet.effects(game, character, viewer)]


def _setting(game: Game, viewer: Viewer) -> list[Row]:
    scene = game.scene
    by_zone: dict[str | None, list[str]] = {}
    for aspect in aspects.on(scene):
        if aspect.placed and aspect.seen_by(viewer):
            by_zone.setdefault(aspect.placed.zone, []).append(aspects.described(game, aspect, viewer))
    rows = [line(" · ".join(by_zone[None]))] if None in by_zone else []
    rows += [row(zone.name, " · ".join(by_zone[zone.name])) for zone in scene.zones if zone.name in by_zone]
    order = [zone.name for zone in scene.zones]
    ways = [
        f"{zone.name} – {name}" + f" (border {border})" * bool(border)
        for at, zone in enumerate(scene.zones)
        for name, border in zone.borders.items()
        if name in order[at:]
    ]
    return [*rows, *map(aside, ways)]


def _standing(game: Game, viewer: Viewer) -> list[Row]:
    scene = game.scene
    rows = [row("Spell", sheet.spell_text(spell)) for spell in scene.spells if viewer.knows(spell.known_to)]
    for block in blocks.standing(game, viewer):
        ward = None if block.ward is None else game.character(block.ward)
        what = f"protects {ward.name_for(viewer)}" if ward else f"blocks {quote(block.action)}"
        rows.append(row("Block", f"{block.name} {what} at {ladder.rung(block.strength)}"))
    rows += [
        row("Alarm", f"{quote(one.name)} at {ladder.rung(one.strength)}") for one in scene.alarms if one.seen_by(viewer)
    ]
    for spin in scene.spins:
        rows.append(
            row(
                "Spin",
                f"{game.character(spin.holder)} has {f'{spin.value:+}' if spin.value else '±1'} for the next action",
            )
        )
    deadline = clock.of(game).deadlines.get(clock.exchange_key(game) or "")
    if deadline and deadline.due and not deadline.reminded:
        rows.append(row("Deadline", Moment(deadline.due)))
    return rows
