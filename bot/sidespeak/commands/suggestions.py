"""The names that one person may be offered while they type."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import islice


Given = Mapping[str, str]  # the command's other options, as far as they are filled in
ASIDE = " ‧ "  # sets a label's remark apart from the name, with a dot that nobody types


def _same(names: list[str]) -> list[Option]:
    return [Option(name, name) for name in names]


def _actor(table: Table, given: Given) -> Character | None:
    try:
        return waiting.acting_if_any(table, given.get("as"))
    except Refused:
        return None


def _named(table: Table, name: str | None) -> Character | None:
    try:
        return people.find(table, name) if name else None
    except Refused:
        return None


def characters(table: Table, _given: Given) -> list[Option]:
    return _same([one.name for one in people.listed(table)])


def sheets(table: Table, _given: Given) -> list[Option]:
    return _same([one.name for one in people.listed(table, retired=True)])


def playable(table: Table, _given: Given) -> list[Option]:
    mine = [one for one in people.listed(table) if table.is_gm or people.plays(table, one)]
    return _same([one.name for one in sorted(mine, key=lambda one: not people.plays(table, one))])


def of_role(*roles: Role) -> Callable[[Game, Given], list[Option]]:
    return lambda table, _given: _same([one.name for one in people.listed(table) if one.role in roles])


def owned(table: Table, _given: Given) -> list[Option]:
    heroes = [one for one in people.listed(table) if one.role == "player"]
    return _same([one.name for one in heroes if table.is_gm or one.player == table.user])


def played(table: Table, _given: Given) -> list[Option]:
    return _same([one.name for one in people.own(table)])


def requests(table: Table, _given: Given) -> list[Option]:
    found = table.docs.every(Request) if table.is_gm else []
    times = Counter(one.sheet.name for one in found)
    options = []
    for one in found:
        name = one.sheet.name if times[one.sheet.name] == 1 else f"{one.sheet.name} (card {one.number})"
        what = one.raising or one.buying
        options.append(Option(f"{name}{ASIDE}{what}" if what else name, name))
    return options


def skills(table: Table, given: Given) -> list[Option]:
    actor = _actor(table, given)
    if not actor:
        return _same(list(catalog.SKILLS))
    best_first = sorted(catalog.SKILLS, key=lambda skill: -actor.rank(skill))
    return [Option(f"{skill}{ASIDE}{ladder.rung(actor.rank(skill))}", skill) for skill in best_first]


def weapons(table: Table, given: Given) -> list[Option]:
    actor = _actor(table, given)
    return _same([item.name for item in actor.sheet.gear if not item.armor]) if actor else []


def stunts(table: Table, given: Given) -> list[Option]:
    actor = _actor(table, given)
    return _same([stunt.name for stunt in actor.sheet.stunts]) if actor else []


def pieces(table: Table, given: Given) -> list[Option]:
    actor = _actor(table, given)
    return _same(actor.pieces) if actor else []


def _aspects(table: Table, found: Iterable[Aspect]) -> list[Option]:
    viewer, options = table.viewer, []
    for one in sorted(found, key=lambda aspect: not aspect.free_tags(viewer)):
        label = f"{one.in_full}{ASIDE}free tag" if one.free_tags(viewer) else one.in_full
        options.append(Option(label, one.in_full if len(one.in_full) <= 100 else one.name))
    return options


def known_aspects(table: Table, given: Given) -> list[Option]:
    actor = _actor(table, given)
    return _aspects(table, aspects.within_reach(table, [actor] if actor else []))


def compellable(table: Table, given: Given) -> list[Option]:
    target = _named(table, given.get("character"))
    return _aspects(table, aspects.known(table, [target, table.scene]) if target else aspects.within_reach(table, []))


def findable(table: Table, _given: Given) -> list[Option]:
    """Offer what could come to light on the assessments and guesses that are the user's to answer."""
    found: list[Aspect] = []
    for card in (wait.card for wait in waiting.waits(table) if table.sees(wait.card)):
        if isinstance(card, Contest) and isinstance(now := stakes.of(table, card), AssessmentStakes):
            found += now.findable() if now.may_settle() else []
        elif isinstance(card, Offer) and isinstance(card.terms, Guess) and table.is_gm:
            found += aspects.unknown_to(card.room, table.bearer(card.terms.bearer))
    return _aspects(table, found)


def npc_secrets(table: Table, given: Given) -> list[Option]:
    npc = _named(table, given.get("name"))
    return _aspects(table, aspects.unknown_to(table.room, npc)) if npc and table.is_gm else []


def revealable(table: Table, _given: Given) -> list[Option]:
    return _aspects(table, aspects.revealable(table)) if table.is_gm else []


def temporary(table: Table, _given: Given) -> list[Option]:
    return _aspects(table, [one for one in aspects.within_reach(table, []) if one.placed])


def consequences(table: Table, given: Given) -> list[Option]:
    patient = _named(table, given.get("character"))
    patients = [patient] if patient else table.docs.every(Character)
    return [
        Option(f"{each.name}{ASIDE}{one.name}'s {each.severity.word}", each.name)
        for one in patients
        if people.controls(table, one)
        for each in one.wounds.consequences
    ]


def zones(table: Table, _given: Given) -> list[Option]:
    return _same([zone.name for zone in table.scene.zones])


def blocked_actions(table: Table, _given: Given) -> list[Option]:
    return _same([block.action for block in blocks.preventing(table, table.room)])


def alarms(table: Table, _given: Given) -> list[Option]:
    return _same([alarm.name for alarm in table.scene.alarms if alarm.seen_by(table.viewer)])


def spells(table: Table, _given: Given) -> list[Option]:
    viewer = table.viewer
    on_people = [(one.name, one.spells) for one in table.docs.every(Character) if one.seen_by(viewer)]
    found = [(name, spell) for name, held in on_people for spell in held if spell.rolls_left]
    found += [(spell.place or "", spell) for spell in table.scene.spells]
    return [
        Option(f"{name}{ASIDE}{sheet.spell_text(spell)}", name) for name, spell in found if viewer.knows(spell.known_to)
    ]


def open_cards(table: Table, _given: Given) -> list[Option]:
    found: list[Contest | Offer] = [*table.docs.every(Contest), *table.docs.every(Offer)]
    newest = sorted(filter(table.sees, found), key=lambda card: -card.id)[:25]
    return [
        Option(f"{card.number}: {panel.title}", str(card.number))
        for card in newest
        if (panel := status.card(table, card))
    ]


def entries(table: Table, _given: Given) -> list[Option]:
    latest = islice(table.docs.keeper.entries(standing=True), 25)
    told = [(entry, entry.text_for(table.viewer)) for entry in latest if table.is_gm or entry.user == table.user]
    return [Option(f"{entry.number}: {text}", str(entry.number)) for entry, text in told if text]
