"""The board: the whole scene at a glance."""

from sidespeak_rules import ladder
from sidespeak_rules.character import Character
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import aspects, blocks, clock, people, turns
from sidespeak_rules.panel import Moment, Panel, Row, Section, Step, Tone, aside, line, row
from sidespeak_rules.scene import SCENE
from sidespeak_rules.text import quote
from sidespeak_rules.views import sheet


def board(game: Game, *, secrets: bool = False) -> Panel:
    scene, fight = game.scene, game.scene.conflict
    if fight:
        cast = [game.character(key) for key in fight.order]
    else:
        cast = [one for one in game.docs.every(Character) if one.role != "retired" and one.stage != "offstage"]
        cast = [one for one in cast if secrets or not one.hidden]
    # Attached followers go under their leader.
    places = {one.id: at for at, one in enumerate(cast)}
    cast.sort(
        key=lambda one: (places.get(one.leader or 0, places[one.id]) if one.attached else places[one.id], one.attached)
    )
    up = [one.id for one in turns.up(game)]
    rows = [each for one in cast for each in _character(game, one, up=one.id in up, secrets=secrets)]
    steps = [
        Step(label, verb, SCENE) for label, verb in (("End turn", "next"), ("Hold", "hold"), ("Full defence", "guard"))
    ]
    return Panel(
        scene.name or ("Conflict" if fight else "The scene"),
        [
            Section("", _setting(game, secrets=secrets)),
            Section("", rows),
            Section("", _standing(game, secrets=secrets)),
        ],
        Tone.SECRET if secrets else Tone.CONFLICT if fight else Tone.PLAIN,
        f"{fight.kind.title()} conflict · exchange {fight.exchange}" if fight else "",
        choices=steps if fight else [],
        tools=[Step("My status", "status"), Step("Private copy", "board")],
    )


def _character(game: Game, character: Character, *, up: bool, secrets: bool) -> list[Row]:
    scene, fight, key = game.scene, game.scene.conflict, character.id
    marks = [scene.zone_of(key)] if (secrets or not character.hidden) and not people.led_by(game, character) else []
    if character.role in ("player", "npc") and (secrets or not character.secret_sheet):
        marks.append(f"{character.fate_points} FP")
    marks.append("taken out" * character.out)
    marks.append(f"with {leader}" if (leader := people.led_by(game, character)) else "")
    marks.append("full defence" * (key in scene.full_defence))
    if fight:
        marks += ["holding" * (key in fight.holding), "surprised" * (key in fight.surprised)]
    sign = "▶ " if up else "✓ " if fight and key in fight.acted else ""
    heading = row(
        sign + (character.name if secrets else str(character)), "".join(f"· {mark} " for mark in marks if mark)
    )
    if character.hidden and not secrets:
        return [heading]
    boxes = sheet.tracks(character, secrets=secrets)
    return [heading, *[aside(*boxes)] * bool(boxes), *sheet.effects(game, character, secrets=secrets)]


def _setting(game: Game, *, secrets: bool) -> list[Row]:
    scene = game.scene
    by_zone: dict[str | None, list[str]] = {}
    for aspect in aspects.on(scene):
        if aspect.placed and (secrets or not aspect.hidden):
            by_zone.setdefault(aspect.placed.zone, []).append(aspects.described(game, aspect))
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


def _standing(game: Game, *, secrets: bool) -> list[Row]:
    scene = game.scene
    rows = [row("Spell", sheet.spell_text(spell)) for spell in scene.spells]
    for block in blocks.standing(game):
        what = f"blocks {quote(block.action)}" if block.ward is None else f"protects {game.character(block.ward)}"
        rows.append(row("Block", f"{block.name} {what} at {ladder.rung(block.strength)}"))
    rows += [
        row("Alarm", f"{quote(one.name)} at {ladder.rung(one.strength)}")
        for one in scene.alarms
        if secrets or not one.hidden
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
