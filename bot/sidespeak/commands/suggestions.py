"""The names that one person may be offered while they type."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from sidespeak_rules import catalog, ladder
from sidespeak_rules.character import Character, Role
from sidespeak_rules.contest import Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import aspects, blocks, people, stakes, waiting
from sidespeak_rules.mechanics.aspects import Aspect
from sidespeak_rules.mechanics.stakes.aspect import AssessmentStakes
from sidespeak_rules.offer import Guess, Offer
from sidespeak_rules.panel import Option
from sidespeak_rules.request import Request
from sidespeak_rules.views import sheet, status

Given = Mapping[str, str]  # the command's other options, as far as they are filled in
ASIDE = " ‧ "  # sets a label's remark apart from the name, with a dot that nobody types


def _same(names: list[str]) -> list[Option]:
    return [Option(name, name) for name in names]


def _actor(game: Game, given: Given) -> Character | None:
    try:
        return waiting.acting_if_any(game, given.get("as"))
    except Refused:
        return None


def _named(game: Game, name: str | None) -> Character | None:
    try:
        return people.find(game, name) if name else None
    except Refused:
        return None


def characters(game: Game, _given: Given) -> list[Option]:
    return _same([one.name for one in people.listed(game)])


def sheets(game: Game, _given: Given) -> list[Option]:
    return _same([one.name for one in people.listed(game, retired=True)])


def playable(game: Game, _given: Given) -> list[Option]:
    mine = [one for one in people.listed(game) if game.is_gm or people.plays(game, one)]
    return _same([one.name for one in sorted(mine, key=lambda one: not people.plays(game, one))])


def of_role(*roles: Role) -> Callable[[Game, Given], list[Option]]:
    return lambda game, _given: _same([one.name for one in people.listed(game) if one.role in roles])


def owned(game: Game, _given: Given) -> list[Option]:
    heroes = [one for one in people.listed(game) if one.role == "player"]
    return _same([one.name for one in heroes if game.is_gm or one.player == game.user])


def played(game: Game, _given: Given) -> list[Option]:
    return _same([one.name for one in people.own(game)])


def requests(game: Game, _given: Given) -> list[Option]:
    found = game.docs.every(Request) if game.is_gm else []
    times = Counter(one.sheet.name for one in found)
    options = []
    for one in found:
        name = one.sheet.name if times[one.sheet.name] == 1 else f"{one.sheet.name} (card {one.number})"
        what = one.raising or one.buying
        options.append(Option(f"{name}{ASIDE}{what}" if what else name, name))
    return options


def skills(game: Game, given: Given) -> list[Option]:
    actor = _actor(game, given)
    if not actor:
        return _same(list(catalog.SKILLS))
    best_first = sorted(catalog.SKILLS, key=lambda skill: -actor.rank(skill))
    return [Option(f"{skill}{ASIDE}{ladder.rung(actor.rank(skill))}", skill) for skill in best_first]


def weapons(game: Game, given: Given) -> list[Option]:
    actor = _actor(game, given)
    return _same([item.name for item in actor.sheet.gear if not item.armor]) if actor else []


def stunts(game: Game, given: Given) -> list[Option]:
    actor = _actor(game, given)
    return _same([stunt.name for stunt in actor.sheet.stunts]) if actor else []


def pieces(game: Game, given: Given) -> list[Option]:
    actor = _actor(game, given)
    return _same(actor.pieces) if actor else []


def _aspects(game: Game, found: Iterable[Aspect]) -> list[Option]:
    viewer, options = game.viewer, []
    for one in sorted(found, key=lambda aspect: not aspect.free_tags(viewer)):
        label = f"{one.in_full}{ASIDE}free tag" if one.free_tags(viewer) else one.in_full
        options.append(Option(label, one.in_full if len(one.in_full) <= 100 else one.name))
    return options


def known_aspects(game: Game, given: Given) -> list[Option]:
    actor = _actor(game, given)
    return _aspects(game, aspects.within_reach(game, [actor] if actor else []))


def compellable(game: Game, given: Given) -> list[Option]:
    target = _named(game, given.get("character"))
    return _aspects(game, aspects.known(game, [target, game.scene]) if target else aspects.within_reach(game, []))


def findable(game: Game, _given: Given) -> list[Option]:
    """Offer what could come to light on the assessments and guesses that are the user's to answer."""
    found: list[Aspect] = []
    for card in (wait.card for wait in waiting.waits(game) if game.sees(wait.card)):
        if isinstance(card, Contest) and isinstance(now := stakes.of(game, card), AssessmentStakes):
            found += now.findable() if now.may_settle() else []
        elif isinstance(card, Offer) and isinstance(card.terms, Guess) and game.is_gm:
            found += aspects.unknown_to(card.room, game.bearer(card.terms.bearer))
    return _aspects(game, found)


def npc_secrets(game: Game, given: Given) -> list[Option]:
    npc = _named(game, given.get("name"))
    return _aspects(game, aspects.unknown_to(game.room, npc)) if npc and game.is_gm else []


def revealable(game: Game, _given: Given) -> list[Option]:
    return _aspects(game, aspects.revealable(game)) if game.is_gm else []


def temporary(game: Game, _given: Given) -> list[Option]:
    return _aspects(game, [one for one in aspects.within_reach(game, []) if one.placed])


def consequences(game: Game, given: Given) -> list[Option]:
    patient = _named(game, given.get("character"))
    patients = [patient] if patient else game.docs.every(Character)
    return [
        Option(f"{each.name}{ASIDE}{one.name}'s {each.severity.word}", each.name)
        for one in patients
        if people.controls(game, one)
        for each in one.wounds.consequences
    ]


def zones(game: Game, _given: Given) -> list[Option]:
    return _same([zone.name for zone in game.scene.zones])


def blocked_actions(game: Game, _given: Given) -> list[Option]:
    return _same([block.action for block in blocks.preventing(game, game.room)])


def alarms(game: Game, _given: Given) -> list[Option]:
    return _same([alarm.name for alarm in game.scene.alarms if alarm.seen_by(game.viewer)])


def spells(game: Game, _given: Given) -> list[Option]:
    viewer = game.viewer
    on_people = [(one.name, one.spells) for one in game.docs.every(Character) if one.seen_by(viewer)]
    found = [(name, spell) for name, held in on_people for spell in held if spell.rolls_left]
    found += [(spell.place or "", spell) for spell in game.scene.spells]
    return [
        Option(f"{name}{ASIDE}{sheet.spell_text(spell)}", name) for name, spell in found if viewer.knows(spell.known_to)
    ]


def open_cards(game: Game, _given: Given) -> list[Option]:
    found: list[Contest | Offer] = [*game.docs.every(Contest), *game.docs.every(Offer)]
    newest = sorted(filter(game.sees, found), key=lambda card: -card.id)[:25]
    return [
        Option(f"{card.number}: {panel.title}", str(card.number))
        for card in newest
        if (panel := status.card(game, card))
    ]


def entries(game: Game, _given: Given) -> list[Option]:
    latest = islice(game.history.newest_first(standing=True), 25)
    told = [(entry, entry.text_for(game.viewer)) for entry in latest if game.is_gm or entry.user == game.user]
    return [Option(f"{entry.number}: {text}", str(entry.number)) for entry, text in told if text]
