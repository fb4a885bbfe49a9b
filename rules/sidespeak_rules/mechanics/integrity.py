"""Whether a campaign's documents make sense together. Restores and undos are held to it."""

from collections import Counter
from collections.abc import Iterator

from sidespeak_rules import ladder, limits
from sidespeak_rules.campaign import CAMPAIGN, CLOCK, Campaign, Clock
from sidespeak_rules.card import IDS_PER_ENTRY
from sidespeak_rules.catalog import SKILLS
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Attack, Casting, Contest
from sidespeak_rules.game import Game
from sidespeak_rules.offer import Offer
from sidespeak_rules.panel import Tone
from sidespeak_rules.request import Draft, Request
from sidespeak_rules.scene import SCENE, Scene
from sidespeak_rules.text import fold


def faults(game: Game) -> Iterator[str]:
    docs = game.docs
    if (docs.ids(Campaign), docs.ids(Scene), docs.ids(Clock)) != ([CAMPAIGN], [SCENE], [CLOCK]):
        yield "the campaign's own records are missing"
        return
    characters = {one.id: one for one in docs.every(Character)}
    contests = {one.id: one for one in docs.every(Contest)}
    if len(characters) > limits.CHARACTERS:
        yield f"there are more than {limits.CHARACTERS} characters"
    if any(not 0 < key < (game.number + 1) * IDS_PER_ENTRY for key in docs.held):
        yield "a record is newer than the journal"
    names = Counter(fold(one.name) for one in characters.values())
    if any(times > 1 for times in names.values()):
        yield "two characters have the same name"
    if any(key not in characters for key in _mentioned(game)):
        yield "something refers to a character who is not there"
        return
    listed = sorted((one.id, card) for one in characters.values() for card in one.cards)
    if listed != sorted((party, card.id) for card in contests.values() for party in card.parties):
        yield "the open cards and the characters disagree"
    following = sorted((one.leader, one.id) for one in characters.values() if one.leader is not None)
    if following != sorted((one.id, key) for one in characters.values() for key in one.followers):
        yield "followers and their leaders disagree"
    yield from (f"{one.name} has an impossible number" for one in characters.values() if not _possible(one))
    yield from (f"card {one.number} is impossible" for one in contests.values() if not _playable(one))


def _mentioned(game: Game) -> Iterator[int]:
    scene = game.scene
    for character in game.docs.every(Character):
        yield from character.followers
        yield from (tag.maker for tag in character.aspects.tags)
    for contest in game.docs.every(Contest):
        yield from contest.parties
    for offer in game.docs.every(Offer):
        yield from offer.parties
    changes: list[Request | Draft] = [*game.docs.every(Request), *game.docs.every(Draft)]
    yield from (change.character for change in changes if change.character is not None)
    yield from (tag.maker for tag in scene.aspects.tags)
    yield from (key for block in scene.blocks for key in (block.blocker, block.ward) if key is not None)
    yield from (key for each in scene.counterattacks for key in (each.blocker, each.enemy))
    yield from (*scene.positions, *scene.full_defence, *(spin.holder for spin in scene.spins))
    yield from scene.conflict.order if scene.conflict else ()


def _possible(character: Character) -> bool:
    sheet = character.sheet
    follower = character.role in ("minions", "companion")
    return (
        0
        <= min(character.fate_points, character.advances)
        <= max(character.fate_points, character.advances)
        <= limits.POINTS
        and all(skill in SKILLS and abs(rank) <= limits.RANK for skill, rank in sheet.skills.items())
        and all(0 <= item.dice <= limits.BONUS_DICE for item in sheet.gear)
        and sum(abs(stunt.health) + abs(stunt.composure) for stunt in sheet.stunts) <= limits.EXTRA_BOXES
        and len(sheet.slots) <= 3 + limits.EXTRA_SLOTS
        and all(
            0 < box <= character.track(name).size for name in character.track_names for box in character.marks(name)
        )
        and follower <= character.quality <= ladder.GREAT
        and 0 <= character.count <= limits.MINIONS
        and 0 <= character.wounds.group_stress <= character.count * character.quality
    )


def _playable(contest: Contest) -> bool:
    needs_defence = isinstance(contest.stake, Attack) or (
        isinstance(contest.stake, Casting) and not contest.stake.place
    )
    return (
        all(side.character in contest.parties for side in contest.sides)
        and all(0 <= side.pool <= len(side.rolled) <= limits.DICE + limits.BONUS_DICE for side in contest.sides)
        and all(face in (-1, 0, 1) for side in contest.sides for face in side.rolled)
        and (contest.defence is not None or not needs_defence)
        and (contest.verdict is None or contest.verdict.tone in Tone.__members__)
    )
