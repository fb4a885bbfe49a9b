"""The names that one person may be offered while they type."""

from itertools import islice

from sidespeak_rules import catalog, ladder
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import aspects, blocks, people, waiting
from sidespeak_rules.offer import Offer
from sidespeak_rules.panel import Option
from sidespeak_rules.request import Request
from sidespeak_rules.views import sheet, status

ASIDE = " ‧ "  # sets a label's remark apart from the name, with a dot that nobody types


def _same(names: list[str]) -> list[Option]:
    return [Option(name, name) for name in names]


def _actor(game: Game, as_: str | None) -> Character | None:
    try:
        return waiting.acting_if_any(game, as_)
    except Refused:
        return None


def characters(game: Game, _as: str | None) -> list[Option]:
    return _same([one.name for one in people.listed(game)])


def sheets(game: Game, _as: str | None) -> list[Option]:
    return _same([one.name for one in people.listed(game, retired=True)])


def playable(game: Game, _as: str | None) -> list[Option]:
    mine = [one for one in people.listed(game) if game.is_gm or people.plays(game, one)]
    return _same([one.name for one in sorted(mine, key=lambda one: not people.plays(game, one))])


def requests(game: Game, _as: str | None) -> list[Option]:
    return _same([one.sheet.name for one in game.docs.every(Request) if game.is_gm])


def skills(game: Game, as_: str | None) -> list[Option]:
    actor = _actor(game, as_)
    if not actor:
        return _same(list(catalog.SKILLS))
    best_first = sorted(catalog.SKILLS, key=lambda skill: -actor.rank(skill))
    return [Option(f"{skill}{ASIDE}{ladder.rung(actor.rank(skill))}", skill) for skill in best_first]


def weapons(game: Game, as_: str | None) -> list[Option]:
    actor = _actor(game, as_)
    return _same([item.name for item in actor.sheet.gear if not item.armor]) if actor else []


def stunts(game: Game, as_: str | None) -> list[Option]:
    actor = _actor(game, as_)
    return _same([stunt.name for stunt in actor.sheet.stunts]) if actor else []


def pieces(game: Game, as_: str | None) -> list[Option]:
    actor = _actor(game, as_)
    return _same(actor.pieces) if actor else []


def known_aspects(game: Game, as_: str | None) -> list[Option]:
    actor = _actor(game, as_)
    found = sorted(aspects.within_reach(game, [actor] if actor else []), key=lambda aspect: not aspect.free_tags)
    return [
        Option(
            one.in_full + f"{ASIDE}free tag" * bool(one.free_tags), one.in_full if len(one.in_full) <= 100 else one.name
        )
        for one in found
    ]


def consequences(game: Game, _as: str | None) -> list[Option]:
    mine = [one for one in game.docs.every(Character) if people.controls(game, one)]
    return [
        Option(f"{each.name}{ASIDE}{one.name}'s {each.severity.word}", each.name)
        for one in mine
        for each in one.wounds.consequences
    ]


def zones(game: Game, _as: str | None) -> list[Option]:
    return _same([zone.name for zone in game.scene.zones])


def blocked_actions(game: Game, _as: str | None) -> list[Option]:
    return _same([block.action for block in blocks.preventing(game)])


def alarms(game: Game, _as: str | None) -> list[Option]:
    return _same([alarm.name for alarm in game.scene.alarms if game.is_gm or not alarm.hidden])


def spells(game: Game, _as: str | None) -> list[Option]:
    on_people = [(one.name, one.spells) for one in game.docs.every(Character) if game.is_gm or not one.hidden]
    found = [(name, spell) for name, held in on_people for spell in held if spell.rolls_left]
    found += [(spell.place or "", spell) for spell in game.scene.spells]
    return [Option(f"{name}{ASIDE}{sheet.spell_text(spell)}", name) for name, spell in found]


def open_cards(game: Game, _as: str | None) -> list[Option]:
    found: list[Contest | Offer] = [*game.docs.every(Contest), *game.docs.every(Offer)]
    newest = sorted(filter(game.sees, found), key=lambda card: -card.id)[:25]
    return [
        Option(f"{card.number}: {panel.title}", str(card.number))
        for card in newest
        if (panel := status.card(game, card))
    ]


def entries(game: Game, _as: str | None) -> list[Option]:
    latest = islice(game.history.newest_first(standing=True), 25)
    told = [
        (entry, entry.sentences(game.user, gm=game.is_gm)) for entry in latest if game.is_gm or entry.user == game.user
    ]
    return [Option(f"{entry.number}: {texts[0]}", str(entry.number)) for entry, texts in told if texts]
