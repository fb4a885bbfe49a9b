"""The suggestions that each kind of option offers while someone types.

Each public source takes a `Lookup` and the command's other options, and lists only what that user may know of.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice

from sidespeak.features.characters import summaries
from sidespeak.features.journal.words import events_text
from sidespeak.features.status import views as status_views
from sidespeak.lookup import which_character
from sidespeak.lookup.by_name import Lookup, in_full, numbered_title
from sidespeak.ui.panel import Option
from sidespeak_rules import Refused
from sidespeak_rules.engine import aspects, benefits, people, resolvers, waiting
from sidespeak_rules.engine.aspects import Aspect
from sidespeak_rules.engine.table import Table
from sidespeak_rules.extras import chases
from sidespeak_rules.extras.magic import enchantable
from sidespeak_rules.fate3 import assessing, blocking
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import attacking, notes, scene_setup, treatment
from sidespeak_rules.state.approval_request import ApprovalRequest
from sidespeak_rules.state.aspects import spells_seen
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.kinds import Role
from sidespeak_rules.state.offer import GuessTerms, Offer
from sidespeak_rules.state.preparation import Note, PreparedScene
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Gear
from sidespeak_rules.text import fold

Given = Mapping[str, str]  # the command's other options, as far as they are filled in
_REMARK_SEPARATOR = " ‧ "  # between a name and a remark on it; nobody types this dot


def without_aside(typed: str) -> str:
    """Remove the remark from a suggestion's label, leaving the name.

    This is needed because Discord sends the label, and not the value, when a command is pasted or edited.
    """
    return typed.partition(_REMARK_SEPARATOR)[0]


def _plain_options(names: list[str]) -> list[Option]:
    return [Option(name, name) for name in names]


def _actor(lookup: Lookup, given: Given) -> Character | None:
    """Return the character that the command would act as, or None if that is not clear."""
    try:
        return which_character.acts_if_clear(lookup, given.get("as"))
    except Refused:
        return None


def _named(lookup: Lookup, name: str | None) -> Character | None:
    try:
        return lookup.character(name) if name else None
    except Refused:
        return None


def from_the_rules(names: Callable[[Ruleset], Iterable[str]]) -> Callable[[Lookup, Given], list[Option]]:
    """Make a source that suggests names from the campaign's ruleset."""
    return lambda lookup, _given: _plain_options(list(names(lookup.table.rules)))


def characters(lookup: Lookup, _given: Given) -> list[Option]:
    return _plain_options(
        [
            one.name
            for one in sorted(people.listed(lookup.table), key=lambda one: one.scene != lookup.table.action_scene)
        ]
    )


def present(lookup: Lookup, _given: Given) -> list[Option]:
    """Suggest the characters in the user's scene."""
    return _plain_options([one.name for one in people.listed(lookup.table) if one.scene == lookup.table.user_scene])


def absent(lookup: Lookup, _given: Given) -> list[Option]:
    """Suggest to the GM the characters who are not in this scene."""
    return _plain_options(
        [one.name for one in people.listed(lookup.table) if lookup.table.is_gm and one.scene != lookup.table.user_scene]
    )


def plans(lookup: Lookup, _given: Given) -> list[Option]:
    """Suggest the prepared scenes to the GM."""
    return _plain_options([plan.name for plan in lookup.table.docs.every(PreparedScene)]) if lookup.table.is_gm else []


def _title_options(found: Sequence[Note], known: Sequence[Note]) -> list[Option]:
    """Suggest notes, newest first. A title that several known notes share gets its note's number."""
    times = Counter(fold(note.title) for note in known)
    return _plain_options(
        [numbered_title(note) if times[fold(note.title)] > 1 else note.title for note in reversed(found)]
    )


def note_titles(lookup: Lookup, _given: Given) -> list[Option]:
    known = notes.known(lookup.table)
    return _title_options(known, known)


def own_note_titles(lookup: Lookup, _given: Given) -> list[Option]:
    known = notes.known(lookup.table)
    return _title_options([note for note in known if notes.may_change(lookup.table, note)], known)


def sheets(lookup: Lookup, _given: Given) -> list[Option]:
    """Suggest every character, including those who have retired."""
    return _plain_options([one.name for one in people.listed(lookup.table, retired=True)])


def playable(lookup: Lookup, _given: Given) -> list[Option]:
    """Suggest the characters that the user may act as."""
    table = lookup.table
    mine = [one for one in people.listed(table) if table.is_gm or people.plays(table, one)]
    mine.sort(key=lambda one: (one.scene != table.action_scene, not people.plays(table, one)))
    return _plain_options([one.name for one in mine])


def of_role(*roles: Role) -> Callable[[Lookup, Given], list[Option]]:
    """Make a source that suggests the characters with these roles."""
    return lambda lookup, _given: _plain_options([one.name for one in people.listed(lookup.table) if one.role in roles])


def owned(lookup: Lookup, _given: Given) -> list[Option]:
    """Suggest the player characters that the user owns, or all of them to the GM."""
    heroes = [one for one in people.listed(lookup.table) if one.role == "player"]
    return _plain_options([one.name for one in heroes if lookup.table.is_gm or one.player == lookup.table.user])


def played(lookup: Lookup, _given: Given) -> list[Option]:
    """Suggest the characters that the user plays, including any that are lent to them."""
    return _plain_options([one.name for one in people.own(lookup.table)])


def requests(lookup: Lookup, _given: Given) -> list[Option]:
    """Suggest to the GM the sheets that wait for approval."""
    found = lookup.table.docs.every(ApprovalRequest) if lookup.table.is_gm else []
    times = Counter(one.sheet.name for one in found)
    options = []
    for one in found:
        name = one.sheet.name if times[one.sheet.name] == 1 else f"{one.sheet.name} (card {one.number})"
        what = one.raising or one.buying
        options.append(Option(f"{name}{_REMARK_SEPARATOR}{what}" if what else name, name))
    return options


def skills(lookup: Lookup, given: Given) -> list[Option]:
    """Suggest the acting character's skills with their ranks, best first."""
    actor = _actor(lookup, given)
    if not actor:
        return _plain_options(list(lookup.table.rules.skills))
    best_first = lookup.table.rules.best_first(actor)
    return [Option(f"{skill}{_REMARK_SEPARATOR}{ladder.rung(actor.rank(skill))}", skill) for skill in best_first]


def weapons(lookup: Lookup, given: Given) -> list[Option]:
    actor = _actor(lookup, given)
    return _plain_options([item.name for item, _ in attacking.ready_weapons(lookup.table, actor)]) if actor else []


def targets_items(lookup: Lookup, given: Given) -> list[Option]:
    """Suggest the items that a spell could be cast on: the target's, or else the caster's."""
    owner = _named(lookup, given["target"]) if given.get("target") else _actor(lookup, given)
    return _plain_options(list(dict.fromkeys(item.name for item in enchantable(lookup.table, owner))))


def stunts(lookup: Lookup, given: Given) -> list[Option]:
    """Suggest the acting character's stunts, and the items that could help a roll."""
    actor = _actor(lookup, given)
    if not actor:
        return []
    gear = [each for each in benefits.at_hand(lookup.table, actor) if isinstance(each, Gear)]
    helpful = [item for item in gear if item.effects or (item.skill and item.skill not in lookup.table.rules.attacks)]
    return _plain_options(
        list(dict.fromkeys([*(each.name for each in actor.sheet.stunts), *(each.name for each in helpful)]))
    )


def pieces(lookup: Lookup, given: Given) -> list[Option]:
    """Suggest the pieces that the acting magus has prepared."""
    actor = _actor(lookup, given)
    return _plain_options(actor.pieces) if actor else []


def _aspect_options(table: Table, found: Iterable[Aspect]) -> list[Option]:
    """Suggest aspects with their bearers, starting with those that have a free tag."""
    viewer, options = table.viewer, []
    for one in sorted(found, key=lambda aspect: not aspect.free_tags(viewer)):
        label = f"{in_full(one)}{_REMARK_SEPARATOR}free tag" if one.free_tags(viewer) else in_full(one)
        options.append(Option(label, in_full(one) if len(in_full(one)) <= 100 else one.name))
    return options


def known_aspects(lookup: Lookup, given: Given) -> list[Option]:
    actor = _actor(lookup, given)
    return _aspect_options(lookup.table, aspects.within_reach(lookup.table, [actor] if actor else []))


def compellable(lookup: Lookup, given: Given) -> list[Option]:
    target = _named(lookup, given.get("character"))
    return _aspect_options(
        lookup.table,
        aspects.around(lookup.table, lookup.follow(target)) if target else aspects.within_reach(lookup.table),
    )


def findable(lookup: Lookup, _given: Given) -> list[Option]:
    """Suggest the hidden aspects that could be uncovered by the assessments and guesses that the user may answer."""
    found: list[Aspect] = []
    for card in (wait.card for wait in waiting.waits(lookup.table) if lookup.table.secrecy.sees(wait.card)):
        if isinstance(card, Roll) and isinstance(
            resolver := resolvers.for_roll(lookup.table, card), assessing.AssessmentResolver
        ):
            found += resolver.findable() if resolver.may_settle() else []
        elif isinstance(card, Offer) and isinstance(card.terms, GuessTerms) and lookup.table.is_gm:
            found += aspects.unknown_to(card.room, lookup.table.at(card.scene).bearer(card.terms.bearer))
    return _aspect_options(lookup.table, found)


def npc_secrets(lookup: Lookup, given: Given) -> list[Option]:
    """Suggest to the GM the hidden aspects of the named NPC."""
    npc = _named(lookup, given.get("name"))
    return (
        _aspect_options(lookup.table, aspects.unknown_to(lookup.table.secrecy.room, npc))
        if npc and lookup.table.is_gm
        else []
    )


def revealable(lookup: Lookup, _given: Given) -> list[Option]:
    return _aspect_options(lookup.table, scene_setup.revealable(lookup.table)) if lookup.table.is_gm else []


def temporary(lookup: Lookup, _given: Given) -> list[Option]:
    return _aspect_options(lookup.table, scene_setup.temporary(lookup.table))


def treatable_consequences(lookup: Lookup, given: Given) -> list[Option]:
    patient = _named(lookup, given.get("character"))
    patients = [patient] if patient else people.present(lookup.table)
    return [
        Option(f"{each.name}{_REMARK_SEPARATOR}{one.name}'s {each.severity}", each.name)
        for one in patients
        if people.controls(lookup.table, one) or one.player
        for each in treatment.treatable(lookup.table, one)
    ]


def damage(lookup: Lookup, given: Given) -> list[Option]:
    """Suggest the consequences of the named vehicle."""
    vehicle = _named(lookup, given.get("name"))
    return _plain_options([each.name for each in treatment.treatable(lookup.table, vehicle)]) if vehicle else []


def in_the_way(lookup: Lookup, given: Given) -> list[Option]:
    """Suggest whom a hazard could affect."""
    return [*_plain_options(["everyone", "the party"]), *zones(lookup, given), *present(lookup, given)]


def hazards(lookup: Lookup, _given: Given) -> list[Option]:
    return _plain_options([each.name for each in lookup.table.scene.hazards if each.is_live and lookup.table.is_gm])


def helpers(lookup: Lookup, _given: Given) -> list[Option]:
    """Suggest the characters who could help in the current chase."""
    chase = lookup.table.scene.running
    return _plain_options([one.name for one in chases.helpers(lookup.table, chase)]) if chase else []


def zones(lookup: Lookup, _given: Given) -> list[Option]:
    return _plain_options([zone.name for zone in lookup.table.scene.zones])


def blocked_actions(lookup: Lookup, _given: Given) -> list[Option]:
    return _plain_options([block.action for block in blocking.preventing(lookup.table, lookup.scene_room)])


def alarms(lookup: Lookup, _given: Given) -> list[Option]:
    return _plain_options([alarm.name for alarm in lookup.table.scene.alarms if alarm.seen_by(lookup.table.viewer)])


def spells(lookup: Lookup, _given: Given) -> list[Option]:
    """Suggest the characters and places that have a spell on them."""
    viewer = lookup.table.viewer
    on_people = [(one.name, one.spells) for one in people.cast(lookup.table) if one.seen_by(viewer)]
    found = [(name, spell) for name, held in on_people for spell in spells_seen(held, viewer)]
    found += [(spell.place, spell) for spell in lookup.table.scene.spells if spell.place]
    return [
        Option(f"{name}{_REMARK_SEPARATOR}{summaries.spell_text(spell)}", name)
        for name, spell in found
        if viewer.knows(spell.known_to)
    ]


def open_cards(lookup: Lookup, _given: Given) -> list[Option]:
    found: list[Roll | Offer] = [*lookup.table.docs.every(Roll), *lookup.table.docs.every(Offer)]
    newest = sorted(filter(lookup.table.secrecy.sees, found), key=lambda card: -card.id)
    return [
        Option(f"{card.label}: {panel.title}", card.label)
        for card in newest
        if (panel := status_views.card(lookup.table, card))
    ]


def entries(lookup: Lookup, _given: Given) -> list[Option]:
    """Suggest recent journal entries that have not been undone: the user's own, or anyone's to the GM."""
    latest = islice(lookup.table.docs.store.entries(standing=True), 25)
    texts = [
        (entry, events_text(entry.told(lookup.table.viewer)))
        for entry in latest
        if lookup.table.is_gm or entry.user == lookup.table.user
    ]
    return [Option(f"{entry.number}: {text}", str(entry.number)) for entry, text in texts if text]
