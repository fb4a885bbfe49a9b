"""Playing one layer below Discord, where presses can overlap and processes can be killed."""

import asyncio
import itertools
import multiprocessing
import os
import resource
from contextlib import asynccontextmanager

from sidespeak.interact.path import Bound
from sidespeak.storage.database import Database
from sidespeak.storage.store import Store, Ticket
from sidespeak_rules.dice import BLANK
from sidespeak_rules.mechanics import people
from sidespeak_rules.moves import advancement, approval, campaigns, deadlines, npcs

GUILD, CHANNEL, GM, PLAYER = (2**62 + at for at in range(4))  # real ids need all of a BigInteger
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload([__name__])
_stamps = itertools.count(1)


def ticket(user=GM, now=0):
    return Ticket(GUILD, CHANNEL, user, os.getpid() * 10**9 + next(_stamps), now)


@asynccontextmanager
async def opened(url):
    database = Database(url)
    try:
        await database.open()
        yield Store(database, BLANK)
    finally:
        await database.close()


async def play(store, move, *args, user=GM, **kwargs):
    played = await store.play(ticket(user), Bound(move, *args, **kwargs), founding=move is campaigns.start)
    assert not played.refusal, played.refusal
    return played


async def found(store):
    await play(store, campaigns.start, "The Reef")
    await play(store, approval.import_record, {"name": "Bran"}, player=PLAYER)
    await play(store, npcs.add, "Ogre", skills="Fists 2")


async def bran(store):
    return (await store.look(ticket(), lambda game: people.find(game, "Bran"))).reply


async def journal(store):
    return (await store.look(ticket(), lambda game: list(game.history.newest_first()))).reply


async def in_processes(target, argument_lists):
    """Run one coroutine function in several processes that all start at once, and return their results."""
    barrier, results = PROCESSES.Barrier(len(argument_lists)), PROCESSES.Queue()
    workers = [PROCESSES.Process(target=_worker, args=(target, barrier, results, each)) for each in argument_lists]
    for worker in workers:
        worker.start()
    found = [await asyncio.to_thread(results.get, timeout=120) for _ in workers]
    for worker in workers:
        worker.join()
    assert not any(isinstance(each, Exception) for each in found), found
    return found


def _worker(target, barrier, results, arguments):
    barrier.wait(60)
    try:
        results.put(asyncio.run(target(*arguments)))
    except Exception as error:  # noqa: BLE001
        results.put(RuntimeError(repr(error)))


async def award_many(url, times):
    async with opened(url) as store:
        await asyncio.gather(*(play(store, advancement.award) for _ in range(times)))


async def strike(url, now):
    async with opened(url) as store:
        return len((await store.play(ticket(0, now), deadlines.strike)).game.calls)


def act_until_killed(url, acknowledgements):
    """Keep several writers busy, and report each entry's number once it is committed."""

    async def writer(store):
        while True:
            played = await play(store, change_two_characters)
            acknowledgements.send(played.game.number)

    async def load():
        store = Store(Database(url), BLANK)
        await asyncio.gather(*(writer(store) for _ in range(4)))

    asyncio.run(load())


def change_two_characters(game):
    """Change two documents together, so that half an action would show."""
    for name in ("Bran", "Ogre"):
        people.find(game, name).chosen[GM] = game.number
    game.tell(f"Action {game.number}")


async def award_past_a_file_size_limit(url):
    """Have the system refuse writes, as on a full disk, so that it is the commit itself that fails."""
    async with opened(url) as store:
        _, unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, unlimited))
        results = await asyncio.gather(*(play(store, advancement.award) for _ in range(300)), return_exceptions=True)
        resource.setrlimit(resource.RLIMIT_FSIZE, (unlimited, unlimited))
        await play(store, advancement.award)
        return [str(each) for each in results if isinstance(each, Exception)]
