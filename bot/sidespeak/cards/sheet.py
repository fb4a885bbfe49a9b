"""A character's sheet, and the short lines that stand for one elsewhere."""

from sidespeak_rules import ladder, minions
from sidespeak_rules.audience import Viewer
from sidespeak_rules.character import Character
from sidespeak_rules.game import Game
from sidespeak_rules.magic import Spell
from sidespeak_rules.mechanics import aspects, people
from sidespeak_rules.panel import Panel, Part, Row, Section, Step, Tone, aside, line, notice, row
from sidespeak_rules.settings import Settings
from sidespeak_rules.sheet import PHASES, Sheet
from sidespeak_rules.sheets import creation, phrases
from sidespeak_rules.text import count, quote, series


def sheet(game: Game, character: Character, *, public: bool = False) -> Panel:
    """Show a sheet. Of an NPC's, anyone but the GM in private sees only what play has revealed."""
    viewer = game.room if public else game.viewer
    if character.secret_sheet and not viewer.gm:
        return _as_known(game, character, viewer)
    state = condition(game, character, viewer)
    character = character.as_seen_by(viewer)
    state += [*_points(game, character), *_company(game, character, viewer)]
    notes = [aside(f"By the GM's exception: {text}") for text in character.sheet.exceptions]
    notes += map(aside, creation.remarks(character.sheet) if character.secret_sheet else ())
    if character.role == "player" and (unfinished := creation.unfinished(character.sheet)):
        notes.append(aside(f"{series(unfinished)}."))
    tools = [Step("Show the table", "share", character.id)] * (not public and not character.secret_sheet)
    tools += [Step("Advance history", "ledger", character.id)] * bool(character.ledger)
    return Panel(
        character.name,
        [Section("", state), *body(character.sheet, languages=character.role == "player"), Section("", notes)],
        Tone.SECRET if character.secret_sheet else Tone.PLAIN,
        subtitle(character),
        tools=tools,
    )


def subtitle(character: Character) -> str:
    kinds = {"npc": "NPC", "retired": "retired"}
    kinds |= {role: f"{ladder.word(character.quality)} {role}" for role in ("minions", "companion")}
    words = [kinds.get(character.role, ""), "hidden" * character.hidden, origins(character.sheet)]
    return " · ".join(filter(None, [*words, *character.companion_advances]))


def origins(sheet: Sheet) -> str:
    return " · ".join(filter(None, [sheet.people, sheet.homeland, *sheet.talents]))


def body(sheet: Sheet, *, languages: bool = True) -> list[Section]:
    aspect_rows = [
        row(
            phase.title() * (list(sheet.aspects) != ["other"]),
            " · ".join(name + " (Wild Talent)" * (name in sheet.wild_talents) for name in names),
        )
        for phase in PHASES
        if (names := sheet.aspects.get(phase))
    ]
    skills = [row(ladder.rung(rank), ", ".join(names)) for rank, names in sheet.by_rank().items()]
    gear = [
        item.name + (f" ({', '.join(traits)})" if (traits := phrases.gear_traits(item)) else "") for item in sheet.gear
    ]
    belongings = [row("Gear", " · ".join(gear))] if gear else []
    if languages:
        belongings.append(row("Languages", ", ".join(dict.fromkeys([*sheet.free_languages, *sheet.languages]))))
    stunts = [
        row(stunt.name, stunt.text, f" [{'; '.join(effects)}]" if (effects := phrases.stunt_effects(stunt)) else "")
        for stunt in sheet.stunts
    ]
    return [
        Section("Aspects", aspect_rows),
        Section("Skills", skills),
        Section("Stunts", stunts),
        Section("", belongings),
    ]


def derived(sheet: Sheet, settings: Settings) -> str:
    """Say what follows from a sheet."""
    figures = [
        f"Health {sheet.boxes('Health')}",
        f"Composure {sheet.boxes('Composure')}",
        f"refresh {sheet.refresh(settings)}",
    ]
    if sheet.magus:
        figures.append(f"prepares {count(sheet.free_pieces(settings), 'piece')} free")
        figures.append(f"{sheet.casting_penalty} to cast" if sheet.casting_penalty else "no casting penalty")
    return " · ".join(figures)


def tracks(character: Character, viewer: Viewer) -> list[Part]:
    if character.role == "minions":
        hurt = ", one hurt" * bool(character.wounds.group_stress % character.quality)
        bonus = minions.group_bonus(character.standing + character.attached)
        return [f"{character.standing} of {character.count} standing{hurt}" + (f" ({bonus:+})" * bool(bonus))]
    if not (viewer.knows(character.players) or character.wounds_known):
        return []
    parts: list[Part] = []
    for name in character.track_names:
        parts += [f"{' ' * 2 * bool(parts)}{name} ", character.track(name)]
    return parts


def spell_text(spell: Spell) -> str:
    lasting = f"on {quote(spell.place)}" if spell.place else f"for {count(spell.rolls_left or 0, 'roll')}"
    return f"{spell.size:+}{f' {spell.skill}' if spell.skill else ''} {lasting}"


def effects(game: Game, character: Character, viewer: Viewer) -> list[Row]:
    """List what play has put on a character: consequences, aspects, free tags and spells."""
    severities = {each.name: each.severity.word for each in character.wounds.consequences}
    found = {
        *character.aspects.uncovered,
        *(one.name for one in character.aspects.learned if viewer.knows(one.known_to)),
    }
    shown = []
    for aspect in aspects.on(character):
        severity = f"{severities[aspect.name]}: " if aspect.name in severities else ""
        if aspect.seen_by(viewer):
            if severity or aspect.placed or aspect.free_tags(viewer) or aspect.name in found:
                shown.append(severity + aspects.described(game, aspect, viewer))
        elif severity and character.wounds_known:
            shown.append(severity + aspect.name_for(viewer))
    spells = [spell for spell in character.spells if spell.rolls_left and viewer.knows(spell.known_to)]
    shown += [f"spell: {spell_text(spell)}" for spell in spells]
    return [aside(" · ".join(shown))] if shown else []


def condition(game: Game, character: Character, viewer: Viewer) -> list[Row]:
    boxes = tracks(character, viewer)
    apart = [line(*boxes[at : at + 2]) for at in range(0, len(boxes), 2)]
    return [*apart, *[row("Taken out")] * character.out, *effects(game, character, viewer)]


def _points(game: Game, character: Character) -> list[Row]:
    if character.role in ("minions", "companion"):
        return []
    sheet = character.sheet
    rows = [row("Fate points", f"{character.fate_points} (refresh {sheet.refresh(game.settings)})")]
    rows += [row("Advances", str(character.advances))] * (character.role != "npc")
    if sheet.magus:
        left = f"{count(character.preparations_left(game.settings), 'free preparation')} left"
        penalty = [f"{sheet.casting_penalty} to cast"] * bool(sheet.casting_penalty)
        rows.append(row("Pieces", " · ".join([*(list(map(quote, character.pieces)) or ["none"]), left, *penalty])))
    rows += [row("Stunts used", ", ".join(character.stunts_used))] * bool(character.stunts_used)
    orders = [f"defend with {character.orders.defence}"] * bool(character.orders.defence)
    orders += ["settle hits that fit"] * (character.orders.absorb == "stress")
    return [*rows, *[row("Orders", ", ".join(orders))] * bool(orders)]


def _company(game: Game, character: Character, viewer: Viewer) -> list[Row]:
    following = [*people.followers(game, character, "companion"), *people.followers(game, character, "minions")]
    names = [one.name + (" (attached)" if one.attached else "") for one in following if one.seen_by(viewer)]
    return [row("With", ", ".join(names))] if names else []


def _as_known(game: Game, character: Character, viewer: Viewer) -> Panel:
    shown = character.shown
    rows = condition(game, character, viewer)
    rows += [row("Seen to roll", ", ".join(f"{skill} {rank:+}" for skill, rank in shown.skills.items()))] * bool(
        shown.skills
    )
    rows += [row("Seen with", ", ".join(shown.gear))] * bool(shown.gear)
    return notice(
        character.name_for(viewer), *rows, aside("The rest of this sheet is the GM's. /assess uncovers aspects.")
    )


def ledger(character: Character, viewer: Viewer) -> Panel:
    lines = character.as_seen_by(viewer).ledger
    rows = [row(f"{each.amount:+}", each.reason) for each in lines] or [line("None has been awarded yet.")]
    return notice(f"{character.name} has {count(character.advances, 'Advance')}", *rows)
