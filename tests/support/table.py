"""A table of people playing through the real bot under simcord, on a real SQLite file, with scripted dice."""

import re
from collections import deque
from dataclasses import dataclass, replace

import discord
import simcord
import yaml

from sidespeak.app import create_bot
from sidespeak.lookup.by_name import Lookup
from sidespeak.storage import codec
from sidespeak.storage.store import Caller
from sidespeak.ui.markdown import LOOKS
from sidespeak.ui.panel import Tone
from sidespeak_rules.state.campaign import OUTSIDE_THE_JOURNAL
from tests.support.commands import missing_options
from tests.support.requests import carried_out

FACES = {"+": 1, "0": 0, "-": -1}
_DRAWN = re.compile(r"(?<!\\)(<:\w+:\d+>)+")
SHEETS = {
    "bran": """
        name: Bran
        aspects: {other: [Too Stubborn to Drown, First Over the Rail]}
        skills: {Good: [Weapons], Fair: [Fists, Alertness], Average: [Might, Guns]}
        gear: [Sword]
    """,
    "mira": """
        name: Mira
        talents: [somatic magus]
        aspects: {other: [Temple Chorister, Speaks to Ghosts]}
        wild-talents: [Speaks to Ghosts]
        skills: {Great: [Art], Good: [Mystic Lore], Fair: [Empathy], Average: [Academics]}
    """,
}


class ScriptedDice:
    """Shows the faces that a test lays down, and blanks after that."""

    def __init__(self):
        self.faces = deque()
        self.drawn = 0

    def __call__(self):
        self.drawn += 1
        return self.faces.popleft() if self.faces else 0

    def script(self, *pools):
        self.faces = deque(FACES[face] for pool in pools for face in pool)


def _as_text(row):
    names = re.findall(r":(\w+):", row[0])
    if names[0].startswith("box"):
        return " ".join("🟥" if name.endswith("marked") else f"`{name[4:]}`" for name in names)
    faces = {"plus": "` + `", "blank": "` 0 `", "minus": "` − `"}
    kept, dropped = (" ".join(faces[name.split("_")[1]] for name in names if name.count("_") == at) for at in (1, 2))
    return kept + (f"  ({dropped})" if dropped else "")


def walk(components):
    for component in components:
        yield component
        yield from walk([*component.get("components", ()), *filter(None, [component.get("component")])])


@dataclass
class Message:
    table: "Table"
    id: int
    channel_id: int
    part: int | None = None  # one of the cards that it holds

    @property
    def components(self):
        held = self._stored.components  # the handle's are a deep copy, which is slow
        return held if self.part is None else [held[self.part]]

    @property
    def parts(self):
        """Each card and each piece of news in it."""
        return [replace(self, part=at) for at, each in enumerate(self._stored.components) if each["type"] == 17] or [
            self
        ]

    @property
    def _stored(self):
        return self.table.env.backend.get_message(self.channel_id, self.id)

    @property
    def as_stored(self):
        return self._stored.content, self._stored.components, self._stored.attachments

    @property
    def handle(self):
        return simcord.ResponseMessage(self.table.env, self._stored)

    @property
    def markdown(self):
        texts = [each["content"] for each in walk(self.components) if each["type"] == 10]
        return "\n".join(filter(None, [self._stored.content, *texts]))

    @property
    def text(self):
        """What a person reads, with emoji and commands as the text that stands in for them."""
        plain = re.sub(r"(?<!\\)</([\w -]+):\d+>", r"/\1", _DRAWN.sub(_as_text, self.markdown))
        return re.sub(r"\\(.)|\*\*|\u200b", lambda found: found[1] or "", plain)

    @property
    def deleted(self):
        return self.id not in self.table.env.backend.messages[self.channel_id]

    @property
    def is_worded(self):
        """A phone's notification shows its words."""
        return bool(self.handle.content) and not self._stored.flags & discord.MessageFlags.components_v2.flag

    @property
    def is_board(self):
        return "Text board" in self.buttons

    @property
    def is_waiting(self):
        """It asks someone for an answer."""
        return bool(re.search("Waiting on|, (choose|tap Accept) ", self.text))

    async def sums(self):
        """Return what is under an open roll's More button, where every term of its totals is."""
        return (await self.table.gm.press(self, "More")).text

    async def picture(self):
        return await self.handle.attachments[0].read()

    @property
    def private(self):
        return self._stored.is_ephemeral

    @property
    def refusal(self):
        return any(each.get("accent_color") == LOOKS[Tone.REFUSAL][1] for each in self.components)

    @property
    def buttons(self):
        return [each["label"] for each in walk(self.components) if each["type"] == 2]

    @property
    def menus(self):
        return {each["placeholder"]: each for each in walk(self.components) if each["type"] == 3}

    def options(self, menu):
        return [each["label"] for each in self.menus[only(self.menus, menu)]["options"]]

    @property
    def number(self):
        return re.search(r"card (\d+)", self.text)[1]


def only(labels, wanted):
    found = [label for label in labels if label == wanted] or [label for label in labels if wanted in label]
    assert len(found) == 1, f"{wanted!r} among {list(labels)}"
    return found[0]


@dataclass
class Reply:
    """What came of one interaction: the answer itself, and every message that it posted."""

    result: simcord.InteractionResult
    answer: Message | None
    posted: list[Message]
    pinged: list[int]

    def __getattr__(self, name):
        return getattr(self.answer, name)

    @property
    def public(self):
        return [message for message in self.posted if not message.private]

    @property
    def cards(self):
        """What was posted in public besides the board, card by card."""
        return [part for message in self.public if not message.is_board for part in message.parts]

    @property
    def news(self):
        return "\n".join(message.text for message in self.public)

    @property
    def all_text(self):
        return "\n".join(message.text for message in [*filter(None, [self.answer]), *self.posted])

    @property
    def fields(self):
        return {each["custom_id"]: each for each in walk(self.result.modal["components"]) if "custom_id" in each}

    async def file(self):
        attachment = next(each for message in [self.answer, *self.posted] for each in message.handle.attachments)
        return attachment.filename, await attachment.read()


class Seat:
    def __init__(self, table, member):
        self.table, self.member, self.id = table, member, member.id

    async def __call__(self, command, /, channel=None, **options):
        options = {
            key.rstrip("_").replace("_", "-"): getattr(value, "member", value) if isinstance(value, Seat) else value
            for key, value in options.items()
        }
        return await self.table.observe(self.member.slash(channel or self.table.channel, command, **options), command)

    async def does(self, command, /, **options):
        """Run a command that must not be refused."""
        before = await self.table.version()
        reply = await self(command, **options)
        assert await self.table.version() > before, reply.text
        return reply

    async def is_refused(self, command, /, **options):
        """Run a command that must be refused privately and change nothing, and return the reason."""
        before, drawn = await self.table.state(), self.table.script.drawn
        reply = await self(command, **options)
        assert reply.private, reply.text
        assert reply.refusal, reply.text
        assert not reply.public
        assert await self.table.state() == before, reply.text
        assert self.table.script.drawn == drawn
        return reply.all_text

    def _in(self, channel_id):
        """In a direct message someone is a user, and no server's member."""
        return self.member.user if self.table.env.backend.dm_channels.get(self.id) == channel_id else self.member

    async def press(self, message, label):
        buttons = {each["label"]: each["custom_id"] for each in walk(message.components) if each["type"] == 2}
        pressed = buttons[only(message.buttons, label)]
        clicking = self._in(message.channel_id).click(message.handle, custom_id=pressed)
        return await self.table.observe(clicking, self.table.asked_by.get(message.id))

    async def pick(self, message, menu, *labels):
        found = message.menus[only(message.menus, menu)]
        values = {each["label"]: each["value"] for each in found["options"]}
        picked = [values[only(values, label)] for label in labels]
        selecting = self._in(message.channel_id).select(message.handle, picked, custom_id=found["custom_id"])
        return await self.table.observe(selecting, self.table.asked_by.get(message.id))

    async def tap(self, message, *labels):
        """Choose each label in turn, whether it is on a button or in a menu, and return the last reply."""
        for label in labels:
            menus = {option: menu for menu in message.menus for option in message.options(menu)}
            found = only({**menus, **dict.fromkeys(message.buttons)}, label)
            message = await (
                self.press(message, found) if found in message.buttons else self.pick(message, menus[found], found)
            )
        return message

    async def fill(self, shown, *texts, direct=False, **fields):
        """Submit a form, leaving what it came filled with unless told otherwise."""
        values = {
            key: [option["value"] for option in each["options"] if option.get("default")]
            if "options" in each
            else each.get("value", "")
            for key, each in shown.fields.items()
            if each["type"] != discord.ComponentType.file_upload.value
        }
        values |= dict(zip(shown.fields, texts, strict=False)) | {
            key.replace("_", "-"): value for key, value in fields.items()
        }
        for key, each in shown.fields.items():
            if each["type"] == discord.ComponentType.radio_group.value and isinstance(values[key], list):
                values[key] = " and ".join(values[key]) or each["options"][0]["value"]
            elif "#" in key and (ticked := values.get(key.partition("#")[0])) is not None:
                values[key] = [option["value"] for option in each["options"] if option["value"] in ticked]
        values = {key: value for key, value in values.items() if f"{key}#0" not in values}
        return await self.table.observe(
            (self.member.user if direct else self.member).submit_modal(shown.result, values)
        )

    async def suggestions(self, command, /, option, typed="", channel=None, **filled):
        return await self.member.autocomplete(channel or self.table.channel, command, option, typed, **filled)


class Table:
    def __init__(self, url, **sharding):
        self.url = url
        self.script = ScriptedDice()
        self.dice = self.script.script
        self.bot = create_bot(url, self.script, **sharding)
        self.env = simcord.Env(self.bot, settle_timeout=30)
        self.interactions = 0
        self.asked_by = {}  # for the message of each question, the command that an answer goes on with

    async def open(self, *, pictures=False):
        """Without pictures the bot lacks Attach Files, and so its board can be read as text."""
        await self.env.start()
        self.guild = self.env.create_guild()
        await self.allow_pictures(pictures)
        self.channel = self.guild.create_text_channel("table")
        self.managers = self.guild.create_role("GM", permissions=discord.Permissions(manage_channels=True))
        self.gm = self.seat("gm", manager=True)
        self.bran, self.mira, self.stranger = (self.seat(name) for name in ("bran", "mira", "stranger"))
        await self.env.settle()

    async def allow_pictures(self, allowed=True):
        for role in self.env.backend.guilds[self.guild.id].roles.values():
            permissions = discord.Permissions(role.permissions)
            permissions.attach_files = allowed
            self.env.backend.edit_role(self.guild.id, role.id, {"permissions": permissions.value})
        await self.env.settle()

    def seat(self, name, *, manager=False):
        return Seat(self, self.guild.add_member(self.env.create_user(name), roles=[self.managers] if manager else []))

    async def close(self):
        await self.env.shutdown()
        await self.bot.close()

    async def restart(self):
        old, self.bot = self.bot, create_bot(self.url, self.script)
        await self.env.restart_bot(self.bot)
        await old.close()

    def _all_messages(self):
        return [Message(self, key, channel) for channel, held in self.env.backend.messages.items() for key in held]

    def requests(self, since=0):
        """Return the requests that Discord carried out. `since` is a length of `env.http_requests`."""
        return carried_out(self.env.backend, since)

    def pings(self, since=0):
        """Return whom Discord has notified for the bot."""
        sent = [
            each.json.get("data", each.json)
            for each in self.requests(since)
            if each.method == "POST" and isinstance(each.json, dict)
            if each.json.get("type") != discord.InteractionResponseType.message_update.value  # an edit notifies nobody
        ]
        allowed = [each.get("allowed_mentions") or {} for each in sent]
        assert not any(each.get("parse") for each in allowed)
        return [int(user) for each in allowed for user in each.get("users", ())]

    async def observe(self, interaction, command=None):
        before, requests = {message.id for message in self._all_messages()}, len(self.env.http_requests)
        questions = set(self.bot.questions)
        result = await interaction
        self.interactions += 1
        assert result.acknowledged, "the bot never answered"
        posted = sorted((each for each in self._all_messages() if each.id not in before), key=lambda each: each.id)
        response = None if result.deferred and not posted else result.response
        answer = Message(self, response.id, response.channel_id) if response else next(iter(posted), None)
        if answer and set(self.bot.questions) - questions:
            self.asked_by[answer.id] = command
        for refusal in (each for each in posted if each.refusal):
            assert not missing_options(refusal.text, command), refusal.text
        return Reply(result, answer, posted, self.pings(requests))

    def messages(self, channel=None):
        wanted = (channel or self.channel).id
        return [each for each in self._all_messages() if each.channel_id == wanted and not each.private]

    def board(self, channel=None):
        boards = [message for message in self.messages(channel) if message.is_board]
        assert len(boards) == 1, "there is one live board"
        return boards[0]

    async def _looked(self, view, channel=None):
        caller = Caller(self.guild.id, (channel or self.channel).id, 0, 0, 0)
        return await self.bot.store.look(caller, view)

    async def look(self, view):
        """Look at the game as its GM finds it, while the journal can be read."""
        return (await self._looked(lambda game: view(game.table(game.table(0).campaign.gm)))).reply

    async def version(self):
        return await self.look(lambda game: game.number)

    async def state(self, channel=None):
        """Return every saved document, as saved."""
        looked = await self._looked(lambda game: {one.id: codec.encode(one) for one in game.store.passages()}, channel)
        return {key: row.body for key, row in looked.documents.contents.stored.items()} | looked.reply

    async def undoable_state(self):
        return {key: body for key, body in (await self.state()).items() if key not in OUTSIDE_THE_JOURNAL}

    async def game(self):
        return await self.look(lambda game: game)

    async def sheet(self, name):
        return Lookup(await self.game()).character(name, retired=True)

    async def enrol(self, seat, text=None, **parts):
        """Import an approved character, legal or not."""
        content = yaml.safe_dump((yaml.safe_load(text) if text else {}) | parts).encode()
        return await self.gm.does("character import", file=("sheet.yaml", content), player=seat, exception=True)

    def direct(self, seat):
        """Return the direct messages that someone has had."""
        channel = self.env.backend.dm_channels.get(seat.id)
        return [each for each in self._all_messages() if each.channel_id == channel and not each.private]

    async def thread(self, *, private=False, without=None):
        """Open a thread, with everyone in it but one."""
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        made = await self.bot.get_channel(self.channel.id).create_thread(name="aside", type=kind)
        for seat in (each for each in (self.gm, self.bran, self.mira) if each is not without):
            await made.add_user(discord.Object(seat.id))
        await self.env.settle()
        return next(thread for thread in self.channel.threads if thread.id == made.id)
