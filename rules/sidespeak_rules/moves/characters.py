"""Looking after characters: sheets, corrections, gear, standing orders, and who plays whom."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Literal

from sidespeak_rules import catalog, ladder, limits
from sidespeak_rules.audience import GM
from sidespeak_rules.character import UNTOLD, Allegiance, Character
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Call, Game
from sidespeak_rules.lists import NOTHING
from sidespeak_rules.mechanics import cards, people, secrecy, turns, waiting
from sidespeak_rules.moves import approval, leaving
from sidespeak_rules.names import among, match
from sidespeak_rules.panel import Panel, Tone, aside, line, notice
from sidespeak_rules.sheet import Phase, Sheet
from sidespeak_rules.sheets import creation, phrases, pricing, ratings, reading, record
from sidespeak_rules.sheets.reader import Reader
from sidespeak_rules.stress import SEVERITIES
from sidespeak_rules.text import fold, room_for, sentence, within
from sidespeak_rules.views import request as request_view
from sidespeak_rules.views import sheet as sheet_view


def sheet(game: Game, character: str | None = None, *, share: bool = False) -> Panel | None:
    subject = waiting.whose(game, character, retired=True)
    if share and not subject.seen_by(game.room):
        raise Refused(f"{subject.name} is hidden. /npc reveal comes first.")
    return game.show(sheet_view.sheet(game, subject, public=share), share=share)


def exported(game: Game, character: str | None = None) -> tuple[Character, list[Character]]:
    """Return a character whose whole sheet the user may have, with their companions."""
    subject = waiting.whose(game, character, retired=True)
    if subject.role == "companion" and subject.leader:
        subject = game.character(subject.leader)
    people.require_control(game, subject)
    return subject.as_seen_by(game.viewer), people.followers(game, subject, "companion")


def correct(
    game: Game,
    character: str,
    parts: Mapping[str, str | int | bool],
    *,
    player: int | None = None,
    side: Allegiance | None = None,
    exception: bool = False,
) -> Panel | None:
    """Set parts of a sheet or its state, each named as in the character file; "none" empties one."""
    game.require_gm("set what is on a sheet", "To ask for a change, use /character edit.")
    subject = people.find(game, character, retired=True)
    given: dict[str, object] = {
        key: "" if among(str(value), NOTHING) and key != "name" else str(value) for key, value in parts.items()
    }
    reader = Reader()
    after = _corrected_sheet(reader, subject.sheet, given)
    state = replace(deepcopy(subject), sheet=after)
    _correct_state(game, reader, state, given)
    reader.finish("Nothing was changed, because of these:")

    before, changed = subject.sheet, bool(_changes(game, subject, state))
    viewer = GM if subject.secret_sheet else game.room
    changes = _changes(game, subject.as_seen_by(viewer), state.as_seen_by(viewer))
    game.names_a_secret |= bool(subject.private)  # the options may list it among the rest
    with secrecy.writing_on(game, subject):
        _take_sheet(game, subject, after, exception=exception)
        approval.take_state(game, subject, state)
    changes += _hand_to(game, subject, player, side)
    if not changes and not changed:
        raise Refused(f"That leaves {subject.name} as they are. Give something to set, such as fate-points.")
    news = f"The GM sets {subject}'s sheet: {'; '.join(changes) or UNTOLD.lower()}"
    game.tell_of(subject, news, private=True)
    cards.refresh(game, subject)
    return _warning(news, before, after)


def _changes(game: Game, before: Character, after: Character) -> list[str]:
    rows = request_view.differences(before.sheet, after.sheet)
    rows += request_view.state_differences(before, after, game.settings)
    return [f"{each.label} {each.parts[0]}" for each in rows]


def _warning(news: str, before: Sheet, after: Sheet) -> Panel | None:
    """Give the remarks that a form or a file would get for the same change."""
    fresh = [remark for remark in creation.remarks(after) if remark not in creation.remarks(before)]
    if not fresh:
        return None
    return notice(f"{after.name} is changed", line(sentence(news)), *map(aside, fresh), tone=Tone.SUCCESS)


def _corrected_sheet(reader: Reader, before: Sheet, given: Mapping[str, object]) -> Sheet:
    parts = {key: value for key, value in given.items() if key in reading.KEYS}
    if "aspects" in parts:
        typed = reader.option(str(parts["aspects"]), "aspect", known=before.all_aspects)
        parts["aspects"] = _in_phases(typed, before)
    if "stunts" in parts:
        parts["stunts"] = reader.option(str(parts["stunts"]), "stunt", "|", [stunt.name for stunt in before.stunts])
    typed_skills = parts.pop("skills", None)
    after = reading.sheet(reader, parts, before)
    if typed_skills is not None:
        kept = before.skills if typed_skills else {}
        after.skills = ratings.on_sheet(kept | ratings.ranks(reader, ratings.read(reader, typed_skills)))
    return after


def _in_phases(typed: Sequence[str], before: Sheet) -> dict[Phase, list[str]]:
    """Aspects keep their phases, spelled as typed; a new one takes the place of one that went."""
    spellings = {fold(name): name for name in typed}
    fresh = (name for name in typed if not among(name, before.all_aspects))
    phases = {
        phase: [spellings.get(fold(name)) or next(fresh, "") for name in names]
        for phase, names in before.aspects.items()
    }
    for name in fresh:
        roomy = (phase for phase, room in creation.ASPECTS.items() if len(phases.get(phase, ())) < room)
        phases.setdefault(next(roomy, "other"), []).append(name)
    return phases


def _correct_state(game: Game, reader: Reader, state: Character, given: Mapping[str, object]) -> None:
    for part, most in (
        ("quality", ladder.GOOD if state.role == "minions" else ladder.GREAT),
        ("count", limits.MINIONS),
    ):
        with reader.at(part):
            if part in given and state.role not in ("minions", "companion")[: 2 if part == "quality" else 1]:
                raise Refused(f"{state.name} has no {part}.")
            if part in given:
                setattr(state, part, within(ladder.read(str(given[part]), part), part, 1, most))
                state.wounds.group_stress = 0
    if "companion-advances" in given:
        state.companion_advances = reader.texts(given["companion-advances"], "advances", limits.NAME, limits.STUNTS)
        if state.role != "companion":
            reader.errors.append(f"advances: {state.name} is not a companion.")
    state.take_sheet(state.sheet)
    parts = {key: value for key, value in given.items() if key in record.STATE_KEYS}
    parts |= {key: [] for key in ("health", "composure") if parts.get(key) == ""}
    if "pieces" in parts:
        parts["pieces"] = reader.option(str(parts["pieces"]), "piece", known=state.pieces)
    if worded := {word: given[word] for word in SEVERITIES if word in given}:
        held = record.write_state(state, game.settings)["consequences"]
        assert isinstance(held, dict)
        parts["consequences"] = {word: names for word, names in (held | worded).items() if names}
    if "fate-points" in parts and state.role in ("minions", "companion"):
        reader.errors.append(f"fate-points: {state.name} has none of their own.")
    record.read_state(reader, parts, state, game.settings)


def _take_sheet(game: Game, subject: Character, after: Sheet, *, exception: bool) -> None:
    people.require_free_name(game, after.name, but=subject.id)
    if subject.role == "player" and after != subject.sheet:
        problems = [each.text for each in creation.new_problems(subject.sheet, after, game.settings)]
        if problems and not exception:
            raise Refused("That breaks the rules. Add exception:true to allow it anyway.", details=problems)
        after = pricing.approved(after, game.settings, new=False)
    subject.take_sheet(after)


def _hand_to(game: Game, subject: Character, player: int | None, side: Allegiance | None) -> list[str]:
    changes = []
    if player and subject.role not in ("player", "retired"):
        raise Refused(f"{subject.name} is not a player character, so has no player.")
    if player and (player != subject.player or subject.role == "retired"):
        changes.append("back in play" if subject.role == "retired" else "a new player")
        subject.player, subject.stand_in, subject.role = player, None, "player"
        people.share_with_followers(game, subject)
        _call_again(game, subject)
    if side and side != subject.side:
        subject.side = side
        changes.append(f"now with the {side}")
    people.share_with_followers(game, subject)
    return changes


def give(
    game: Game,
    character: str,
    item: str,
    *,
    dice: int | None = None,
    skill: str | None = None,
    range_: int | None = None,
    armor: bool | None = None,
    remove: bool = False,
) -> Panel | None:
    game.require_gm("give gear", "To ask for some, use /character edit.")
    subject = people.find(game, character)
    gear = list(subject.sheet.gear)
    if remove:
        gone = match(
            item,
            gear,
            "item",
            lambda each: each.name,
            whole_words=True,
            hint=f"/sheet shows what {subject.name} carries.",
        )
        gear.remove(gone)
        name, news = gone.name, f"{subject} loses {gone.name}"
    else:
        typed = phrases.read_gear(item)
        held = next((each for each in gear if among(each.name, [typed.name])), None)
        traits = {"dice": dice, "skill": skill and catalog.skill(skill), "range": range_, "armor": armor}
        traits = {key: value for key, value in traits.items() if value is not None}
        usual = {
            key: value for key, value in vars(held if held and traits else typed).items() if value and key != "name"
        }
        given = phrases.make_gear(typed.name, **(usual | traits))
        if held and traits:
            gear.remove(held)
        room_for(len(gear), "items on a sheet", limits.GEAR)
        gear.append(replace(given, gift=given.toy))
        name, news = given.name, f"{subject} is given {phrases.write_gear(given)}"
    before, known_to = subject.sheet, subject.private.get(name)
    with secrecy.writing_on(game, subject):
        subject.sheet = replace(before, gear=gear)
    if known_to is None:
        game.tell_of(subject, news, private=True)
    else:
        game.tell_those([*known_to, *subject.players], news)
    return None if remove else _warning(news, before, subject.sheet)


def orders(
    game: Game, defence: str | None = None, absorb: Literal["ask", "stress"] | None = None, *, as_: str | None = None
) -> Panel:
    subject = waiting.acting(game, as_)
    standing = subject.orders
    if defence is not None:
        standing.defence = None if among(defence, ("best", *NOTHING)) else catalog.skill(defence)
    standing.absorb = absorb or standing.absorb
    skill = f"{standing.defence} where it fits" if standing.defence else "the best skill that fits"
    hits = "settle by themselves" if standing.absorb == "stress" else "wait for an answer"
    text = f"{subject} defends with {skill}, and hits that fit on the track {hits}"
    if defence is None and absorb is None:
        return notice(f"{subject.name}'s standing orders", line(f"{text}."))
    game.tell_of(subject, f"Standing orders: {text}", private=True)
    cards.refresh(game, subject)
    promise = "Fate points and consequences are never spent for you, and an automatic hit can be taken back to invoke."
    return notice(f"{subject.name}'s orders are set", line(f"{text}."), line(promise), tone=Tone.SUCCESS)


def switch(game: Game, character: str) -> None:
    subject = people.find(game, character, "player")
    if not people.plays(game, subject):
        raise Refused(f"{subject} is not yours. You can switch among your own characters, and any lent to you.")
    subject.chosen[game.user] = game.number
    game.tell(f"{subject} is now their player's active character")


def _owned(game: Game, character: str | None) -> Character:
    subject = waiting.owned(game, character)
    if subject.role != "player":
        raise Refused(f"That is for a player character, and {subject.name} is not one.")
    game.in_the_open()
    return subject


def lend(game: Game, character: str | None = None, player: int | None = None) -> None:
    subject = _owned(game, character)
    stand_in = None if player == subject.player else player
    if stand_in == subject.stand_in:
        raise Refused(f"That changes nothing. Name a player to lend {subject} to, or leave it out to end a loan.")
    subject.stand_in = stand_in
    people.share_with_followers(game, subject)
    game.tell(f"{subject} is lent to a stand-in" if stand_in else f"{subject} is back with their own player")
    if stand_in and stand_in != game.user:
        game.calls.append(Call([stand_in], f"You can act as {subject} now."))
    _call_again(game, subject)


def _call_again(game: Game, subject: Character) -> None:
    """Tell whoever now answers for a character what waits on them."""
    for wait in waiting.waits(game):
        if wait.character and subject.id in (wait.character.id, wait.character.leader):
            cards.call(game, wait.card, wait.user)


def retire(game: Game, character: str | None = None) -> None:
    """A retired sheet is kept, so retiring destroys nothing."""
    subject = _owned(game, character)
    for one in (subject, *people.followers(game, subject, "companion")):
        leaving.withdraw(game, one, by_player=not game.is_gm)
        turns.leave(game, one)
        one.stage = "offstage"
    subject.role, subject.stand_in = "retired", None
    people.share_with_followers(game, subject)
    game.tell(f"{subject} retires. The sheet is kept, and the GM can bring them back with /character set player")
