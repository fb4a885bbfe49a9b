import asyncio

import pytest

from sidespeak.interact.path import Bound
from sidespeak_rules import presses
from sidespeak_rules.errors import Refused
from sidespeak_rules.moves import advancement, attacking, campaigns, invoking, undoing
from sidespeak_rules.views import bulletin
from tests.support import stores
from tests.support.stores import PLAYER, play, ticket


async def test_two_hundred_presses_of_one_button_apply_once(store):
    attack = await play(store, attacking.attack, "Bran")
    step = bulletin.card(attack.game, attack.game.posts[0]).choices[0]
    press = Bound(presses.press, presses.Press(step.verb, step.subject, step.detail, attack.shelf.stamp(step.subject)))

    results = await asyncio.gather(*(store.play(ticket(PLAYER), press) for _ in range(200)))

    assert sum(each.saved for each in results) == 1
    assert sum("Health box 2" in each.refusal.showing.title for each in results if each.refusal) == 199
    assert (await stores.bran(store)).wounds.health == [2]


async def test_two_hundred_awards_at_once_all_apply(store):
    await asyncio.gather(*(play(store, advancement.award) for _ in range(200)))
    assert (await stores.bran(store)).advances == 200


async def test_two_hundred_awards_from_three_processes_all_apply(store, url):
    await stores.in_processes(stores.award_many, [(url, 67), (url, 67), (url, 66)])
    assert (await stores.bran(store)).advances == 200
    assert [entry.number for entry in await stores.journal(store)] == list(range(203, 0, -1))


async def test_the_same_fate_points_cannot_be_spent_twice(store):
    results = await asyncio.gather(*(store.play(ticket(PLAYER), Bound(invoking.fate_points, -1)) for _ in range(50)))
    assert sum(each.saved for each in results) == 10
    assert (await stores.bran(store)).fate_points == 0


async def test_a_replayed_interaction_applies_once(store):
    once = ticket()
    await store.play(once, advancement.award)
    with pytest.raises(Refused, match="counts once"):
        await store.play(once, advancement.award)
    assert (await stores.bran(store)).advances == 1


async def test_two_campaigns_cannot_start_in_one_channel(url):
    async with stores.opened(url) as store:
        results = await asyncio.gather(
            *(play(store, campaigns.start, f"Try {at}") for at in range(5)), return_exceptions=True
        )
        assert sum(isinstance(each, Refused) for each in results) == 4


async def test_a_deadline_fires_once_among_three_processes(store, url):
    await play(store, campaigns.pace, "post", 1)
    await play(store, attacking.attack, "Bran")
    assert sum(await stores.in_processes(stores.strike, [(url, 3599)] * 3)) == 0
    assert sum(await stores.in_processes(stores.strike, [(url, 3600)] * 3)) == 1


async def test_moves_that_share_a_commit_stand_or_fall_alone(store):
    def refused_halfway(game):
        undoing.undo(game)
        raise Refused("No.")

    once = ticket()
    moves = [
        (once, advancement.award),
        (ticket(), refused_halfway),
        (once, advancement.award),
        (ticket(), lambda game: 1 / 0),
    ]
    rounds = [*moves, *((ticket(), move) for _ in range(10) for move in (advancement.award, refused_halfway))]
    results = await asyncio.gather(*(store.play(*each) for each in rounds), return_exceptions=True)

    assert sum(isinstance(each, Exception) for each in results) == 2
    assert (await stores.bran(store)).advances == 11
    assert [(entry.number, entry.undone) for entry in await stores.journal(store)] == [
        (at, False) for at in range(14, 0, -1)
    ]
