"""What the benchmarks share: the bot's real pipeline, with only the network left out.

It loads the campaign, reads the command, plays, commits, and builds the card.
"""

import itertools
import random
import statistics
import time
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from sqlalchemy import BigInteger, Column, Integer, MetaData, Table, insert, select

from sidespeak.app import create_bot, tune_garbage_collector
from sidespeak.delivery.parse_and_play import Request, outbox_to_store, perform
from sidespeak.features.attacks import commands as attack_commands
from sidespeak.features.characters import commands as character_commands
from sidespeak.features.journal import commands as journal_commands
from sidespeak.features.npcs import commands as npc_commands
from sidespeak.features.open_cards import commands as open_card_commands
from sidespeak.features.scenes import commands as scene_commands
from sidespeak.features.status import commands as status_commands
from sidespeak.formats.adventures import reader as adventure_reader
from sidespeak.formats.characters import builder_fields
from sidespeak.formats.typed import lists
from sidespeak.lookup.by_name import Lookup, TypedExtras
from sidespeak.slash import autocomplete
from sidespeak.slash.options import choices
from sidespeak.storage import codec, store, tables, whole_campaigns
from sidespeak.storage.message_index import Place
from sidespeak.storage.store import Caller
from sidespeak.ui.layout import Layout
from sidespeak_rules import limits
from sidespeak_rules.adventures.importing import ImportAdventure
from sidespeak_rules.engine import waiting
from sidespeak_rules.moves.campaign.campaigns import StartCampaign
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.card import IDS_PER_ENTRY
from sidespeak_rules.state.passage import Passage

GM, PLAYER = 1, 100
BARE = Table("bare", MetaData(), Column("id", Integer, primary_key=True), Column("value", BigInteger))
SKILLS = {
    str(builder_fields.RANK_FIELDS[key]): lists.split(names, ",")
    for key, names in builder_fields.spread(ISLANDS, "Swashbuckler").items()
}
ASPECTS = [f"An Aspect of the Usual Length, Number {at}" for at in range(10)]
_stamps = itertools.count(time.time_ns())


def report(work, figure, target, met, detail):
    print(f"| {work} | {figure} | {target} | {'met' if met else 'MISSED'} | {detail} |", flush=True)


def percentile(times, share):
    return sorted(times)[min(len(times) - 1, int(len(times) * share))]


async def timed(work):
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


async def medians(rounds, **works):
    """Time each work in turn, round after round, so that a slow spell of the machine falls on all alike."""
    times = {name: [] for name in works}
    for _ in range(rounds):
        for name, work in works.items():
            times[name].append(await work())
    return {name: statistics.median(each[rounds // 10 :]) for name, each in times.items()}


def typed(command, **options):
    """Return what a slash command asks for, as if it had been typed with these options."""
    return partial(command.callback.__wrapped__, **options)


class Bench:
    """Plays campaigns on a real database. A campaign is identified by its channel."""

    def __init__(self, bot):
        self.database, self.store, self.message_index, self.renderer = (
            bot.database,
            bot.store,
            bot.message_index,
            bot.renderer,
        )

    def caller(self, channel, user=GM):
        return Caller(1, channel, user, next(_stamps), 1_800_000_000)

    async def play(self, channel, intent, user=GM, *, founding=False):
        caller = self.caller(channel, user)
        transaction = await self.store.play(
            caller, partial(perform, Request(intent), caller), founding=founding, pack_outbox=outbox_to_store
        )
        if transaction.refusal:
            raise transaction.refusal
        self.message_index.note_unsent(transaction.campaign, transaction.version, None)
        return transaction

    async def bare_insert(self):
        """Commit a single insert, as the baseline to compare actions with."""
        async with self.database.writer.begin() as connection:
            await connection.execute(insert(BARE), {"value": 1})

    async def create_campaign(self, channel, heroes=6, villains=20):
        """Create a campaign with this many player characters and NPCs."""
        await self.play(channel, lambda _: StartCampaign("Bench", GM), founding=True)
        for at in range(heroes):
            sheet = {"name": f"Hero {at}", "skills": SKILLS, "aspects": ASPECTS, "gear": "Sword, Light Armor, Spyglass"}
            await self.play(channel, partial(character_commands.submit_file, data=sheet, player=PLAYER + at))
        for at in range(villains):
            sheet = {"skills": "Weapons 4, Athletics 3, Endurance 3", "aspects": ";".join(ASPECTS[:4]), "gear": "Sword"}
            await self.play(channel, typed(npc_commands.add, name=f"Villain {at}", **sheet))

    async def prepare(self, channel, villains, plans, notes):
        """Import an adventure, all of which waits off stage."""
        sheet = {"skills": "Weapons 4, Athletics 3, Endurance 3", "aspects": ASPECTS[:4], "gear": "Sword"}
        setting = {"text": " ".join(ASPECTS), "aspects": ASPECTS[:2], "zones": "Deck; Hold"}
        data = {
            "npcs": [{"name": f"Understudy {at}", **sheet} for at in range(villains)],
            "scenes": [{"name": f"Scene {at}", "cast": [f"Understudy {at}"], **setting} for at in range(plans)],
            "notes": [{"title": f"Note {at}", "text": " ".join(ASPECTS)} for at in range(notes)],
        }
        await self.play(channel, lambda _: ImportAdventure(adventure_reader.read(data, ISLANDS, [])))

    async def copy(self, source, channels):
        _, snapshot = await whole_campaigns.snapshot(self.database, source, lambda game: None)
        for channel in channels:
            await whole_campaigns.restore(self.database, self.caller(channel), snapshot)

    async def pad_journal(self, channel, entries):
        """Repeat a real attack's entry until the journal is this long."""
        played = await self.attack(channel)
        journal, campaign = tables.journal, played.campaign
        ours = select(journal).where(journal.c.campaign == campaign, journal.c.number == played.version)
        row = await self.database.read(lambda connection: connection.execute(ours).one())
        await self.undo_last(channel)

        def work(connection):
            version = connection.scalar(select(tables.campaigns.c.version).where(tables.campaigns.c.id == campaign))
            entry = codec.decode_entry(row.entry)
            for start in range(version + 1, entries + 1, 1000):
                numbers = range(start, min(start + 1000, entries + 1))
                rows = [
                    row._asdict()
                    | {
                        "number": at,
                        "interaction": next(_stamps),
                        "images": row.images if at > entries - limits.UNDO_REACH else None,
                        "entry": codec.encode_entry(replace(entry, number=at)),
                    }
                    for at in numbers
                ]
                connection.execute(insert(journal), rows)
            connection.execute(
                tables.campaigns.update().where(tables.campaigns.c.id == campaign).values(version=entries)
            )

        await self.database.write(work)

    async def pad_passages(self, channel, count, length=300):
        """Give each of the latest journal entries a line of speech, made of random letters that compress badly."""
        looked, generator = await self.store.look(self.caller(channel), lambda game: None), random.Random(1)
        campaign, speaker = looked.campaign, looked.documents.roster()[0]

        def row(number):
            key, text = number * IDS_PER_ENTRY + 400, generator.randbytes(length // 2).hex()
            passage = Passage(id=key, kind="speech", text=text, author=PLAYER, speaker=speaker.id, name=speaker.name)
            return {"campaign": campaign, "id": key, "stamp": next(_stamps), "body": codec.encode(passage)}

        numbers = range(looked.version - count + 1, looked.version + 1)
        for start in range(0, count, 1000):
            await self.database.change(insert(tables.passages), list(map(row, numbers[start : start + 1000])))
        await self.database.change(tables.campaigns.update().filter_by(id=campaign).values(passages=count))

    @staticmethod
    def draw(played, panel):
        return Layout(played.documents.stamp).card(panel).to_components()

    async def attack(self, channel):
        played = await self.play(channel, typed(attack_commands.attack, target="Villain 7"), PLAYER)
        self.draw(played, played.reply.announcement.card(played.reply.announcement.posts[0]))
        return played

    async def undo_last(self, channel):
        return await self.play(channel, typed(journal_commands.undo))

    async def timed_attack(self, channel):
        """Time an attack that closes the one before it, as most do."""
        await self.play(
            channel, typed(attack_commands.attack, target="Villain 7", extras=TypedExtras(modifier=-20)), PLAYER
        )
        start = time.perf_counter()
        await self.attack(channel)
        elapsed = time.perf_counter() - start
        await self.undo_last(channel)
        await self.message_index.save()
        return elapsed

    async def timed_undo(self, channel):
        await self.attack(channel)

        async def undo():
            played = await self.undo_last(channel)
            self.draw(played, played.reply.announcement.news(shown=()))

        return await timed(undo())

    async def status(self, channel):
        caller = self.caller(channel, PLAYER + 1)
        looked = await self.store.look(caller, partial(perform, Request(typed(status_commands.status)), caller))
        self.draw(looked, looked.reply.announcement.reply)

    async def load(self, channel):
        """Read a campaign from the database, as the first command after a restart does."""
        await self.database.read(lambda connection: store.load(connection, channel))

    async def search(self, channel):
        caller = self.caller(channel)
        looked = await self.store.look(
            caller, partial(perform, Request(typed(journal_commands.log, character="Hero 5")), caller)
        )
        self.draw(looked, looked.reply.announcement.reply)

    async def autocomplete(self, channel):
        def suggest(game):
            return autocomplete.characters(Lookup(game.table(PLAYER)), {})

        return choices("vil", (await self.store.look(self.caller(channel, PLAYER), suggest)).reply)

    async def fight(self, channel):
        """Attack, and note where the card went; or settle the hit that the last attack left open."""

        def intent(lookup):
            if waiting.waits(lookup.table):
                return typed(open_card_commands.accept, taken_out=True)(lookup)
            if lookup.character("Villain 7").out:
                return typed(scene_commands.end)(lookup)
            return typed(attack_commands.attack, target="Villain 7", as_="Hero 0")(lookup)

        played = await self.play(channel, intent)
        for key in played.reply.announcement.outdated:
            self.draw(played, played.reply.announcement.card(key))
        return played

    async def record_posts(self, played):
        """Record where an action's cards were posted, as the bot does after sending them."""
        for key in played.reply.announcement.posts:
            self.message_index.note(played.campaign, key, Place(1, next(_stamps)))
        await self.message_index.save()


@asynccontextmanager
async def open_bench(url):
    bot = create_bot(url)
    tune_garbage_collector()
    await bot.database.open()
    try:
        await bot.database.write(lambda connection: BARE.create(connection, checkfirst=True))
        yield Bench(bot)
    finally:
        await bot.database.close()


def resident_megabytes(measure="VmRSS"):
    status_lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in status_lines if line.startswith(measure)) / 1024
