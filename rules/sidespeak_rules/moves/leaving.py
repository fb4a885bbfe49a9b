"""Taking a character out of play, or out of the campaign."""

from dataclasses import replace

from sidespeak_rules.character import Character
from sidespeak_rules.contest import Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import cards, offers, people, stakes, turns, waiting
from sidespeak_rules.offer import Offer
from sidespeak_rules.panel import Step
from sidespeak_rules.request import Draft, Request
from sidespeak_rules.text import count


def withdraw(game: Game, character: Character, *, by_player: bool = False) -> None:
    """Drop every card that is about a character who is leaving play."""
    for card in cards.of(game, character):
        if by_player and not card.verdict and stakes.of(game, card).waits:
            raise Refused(f"Card {card.number} is still open for {character.name}. Settle it first.")
        cards.close(game, card)
    for offer in game.docs.every(Offer):
        if character.id in offer.parties:
            offers.lapse(game, offer)
    for request in (each for each in game.docs.every(Request) if each.character == character.id):
        request.outcome = f"{character} has left play"
        if request.whole_sheet and not any(draft.amends == request.id for draft in game.docs.every(Draft)):
            game.docs.add(replace(request.as_draft(), id=game.new_id()))  # for if they come back
        game.docs.drop(request)


def remove(game: Game, name: str, *, sure: bool = False) -> None:
    game.require_gm("remove NPCs")
    npc = people.find(game, name, "npc", "minions", "companion")
    if not npc.hidden:
        game.in_the_open()
    leaving = [*people.followers(game, npc, "companion"), npc]
    open_cards = [
        wait for wait in waiting.waits(game) if isinstance(wait.card, Contest) and npc.id in wait.card.parties
    ]
    if open_cards and not sure:
        step = Step(f"Remove {npc.name}", "remove", npc.id, weight="grave")
        raise Refused(f"{npc.name} is on {count(len(open_cards), 'open card')}, which would be dropped.", step)
    for one in leaving:
        withdraw(game, one)
    game.tell_of(npc, f"{npc} {'leave' if npc.role == 'minions' else 'leaves'} the campaign")
    for one in leaving:
        _erase(game, one)
    game.nature = "removal"


def _erase(game: Game, character: Character) -> None:
    scene, key = game.scene, character.id
    leader = game.character(character.leader) if character.leader else None
    people.follow(game, character, None)
    for follower in list(map(game.character, character.followers)):
        people.detach(game, follower)
        people.follow(game, follower, None)
    turns.leave(game, character)
    for held in (scene.aspects, *(one.aspects for one in game.docs.every(Character))):
        held.tags = [tag for tag in held.tags if tag.maker != key]
    for contest in game.docs.every(Contest):
        if contest.verdict:  # taking it back could bring the character's tags back without them
            cards.close(game, contest)
    scene.positions.pop(key, None)
    scene.blocks = [block for block in scene.blocks if key not in (block.blocker, block.ward)]
    scene.counterattacks = [each for each in scene.counterattacks if key not in (each.blocker, each.enemy)]
    scene.full_defence = [each for each in scene.full_defence if each != key]
    scene.alarms = [alarm for alarm in scene.alarms if alarm.tinkerer != key]
    scene.spins = [spin for spin in scene.spins if spin.holder != key]
    if not character.hidden:
        game.docs.add(game.memory).note_departure(character.name)
    game.docs.drop(character)
    if leader and game.docs.peek(leader.id):
        cards.refresh(game, leader)
