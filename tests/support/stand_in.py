"""A stand-in for Discord on loopback, for discord.py's real client. Its answers and events come from simcord."""

import asyncio
import base64
import io
import json
import sys
import time
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch

import discord
from aiohttp import web
from simcord.backend import serializers
from simcord.backend.cdn import CDN_BASE
from simcord.backend.errors import BackendError
from simcord.http import router
from simcord.intents import required_intent

from tests.support.limits import Limits

TOKEN = base64.b64encode(b"123456789012345678").decode() + ".middle.very-secret-ending"
LAUNCH = """
import sys, discord, yarl
from sidespeak import cli
discord.http.Route.BASE = sys.argv[1]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv[1].replace("http", "ws") + "/gateway")
cli.CRASH_PAUSE = cli.GATEWAY_PAUSE = 0
cli.main(sys.argv[2:])
"""


@dataclass
class Request:
    line: str  # like "POST /channels/1/messages"
    arrived: float  # on the monotonic clock
    status: int | None = None  # until it is answered


class StandIn:
    def __init__(self, backend, *, latency=0, limits=None):
        """`latency` is the seconds that a request takes there and back."""
        self.backend, self.latency, self.limits = backend, latency, limits or Limits()
        self.requests = []
        self.identified = asyncio.get_running_loop().create_future()
        self.close_with = None
        self.outages = 0
        self.application = {}  # changes to what simcord says of it
        self.connections_left = 1000
        self._held = {}

    def received(self, on, status=None):
        """Return the requests that match a pattern like "POST /channels/*"."""
        return [each for each in self.requests if fnmatch(each.line, on) and status in (None, each.status)]

    @contextmanager
    def holding(self, on):
        """Keep matching requests waiting until the block ends."""
        self._held[on] = asyncio.Event()
        try:
            yield
        finally:
            self._held.pop(on).set()

    async def answer(self, request):
        if request.path == "/gateway":
            return await self.gateway(request)
        sent, files = await _content(request)
        await asyncio.sleep(self.latency / 2)
        noted = Request(f"{request.method} {request.path}", time.monotonic())
        self.requests.append(noted)
        for released in [event for on, event in self._held.items() if fnmatch(noted.line, on)]:
            await released.wait()
        response = self._response(request, sent, files)
        noted.status = response.status
        await asyncio.sleep(self.latency / 2)
        return response

    def _response(self, request, sent, files):
        if request.path.startswith("/attachments/"):
            return web.Response(body=self.backend.cdn.get(CDN_BASE + request.path))
        headers, refusal = self.limits.count(request.method, request.path)
        if refusal:
            more, body = refusal.answer()
            status, headers = 429, headers | more
        else:
            try:
                status, body = 200, self._rest(request, sent, files)
            except BackendError as error:
                status, body = error.status, error.to_json()
        if isinstance(body, str):
            return web.Response(status=status, text=body, headers=headers)
        headers["Content-Type"] = "application/json"  # discord.py accepts no charset
        return web.Response(status=status, body=self._as_json(body).encode(), headers=headers)

    def _as_json(self, payload):
        """Attachments are fetched from here too."""
        return json.dumps(payload).replace(CDN_BASE, self.address)

    def _rest(self, request, sent, files):
        has_its_own_token = request.path.startswith(("/interactions/", "/webhooks/"))
        if not has_its_own_token and request.headers["Authorization"] != f"Bot {TOKEN}":
            raise BackendError(401, 0, "401: Unauthorized")
        if request.path == "/gateway/bot":
            limit = {"total": 1000, "remaining": self.connections_left, "reset_after": 1, "max_concurrency": 1}
            return {"url": self.gateway_address, "shards": 1, "session_start_limit": limit}
        body = router.dispatch(
            self.backend, request.method, request.path, json=sent, params=dict(request.query), files=files
        )
        return body | self.application if request.path == "/oauth2/applications/@me" else body

    @property
    def gateway_address(self):
        return self.address.replace("http", "ws") + "/gateway"

    async def gateway(self, request):
        if self.outages:
            self.outages -= 1
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 60_000}})
        streams = []
        async for message in socket:
            if message.json()["op"] == 1:
                await socket.send_json({"op": 11})
            elif message.json()["op"] == 2:
                self.identified.set_result(message.json()["d"])
                if self.close_with:
                    await socket.close(code=self.close_with)
                else:
                    streams.append(asyncio.create_task(self._send_events(socket, message.json()["d"])))
        for stream in streams:
            stream.cancel()
        return socket

    async def _send_events(self, socket, identity):
        backend, events = self.backend, asyncio.Queue()
        intents = discord.Intents(identity["intents"])

        def queue(event, payload):
            if (needed := required_intent(event, payload)) is None or getattr(intents, needed):
                events.put_nowait(self._as_json({"op": 0, "s": 1, "t": event, "d": payload}))

        session = {"session_id": "session", "resume_gateway_url": self.gateway_address, "guilds": []}
        queue("READY", session | {"user": serializers.user_payload(backend.bot_user), "shard": identity.get("shard")})
        for guild in backend.guilds.values():
            queue("GUILD_CREATE", serializers.guild_create_payload(backend, guild))
        backend.subscribers.append(queue)
        try:
            while True:
                await socket.send_str(await events.get())
        finally:
            backend.subscribers.remove(queue)

    async def launch(self, *arguments, program=LAUNCH):
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
        return await asyncio.create_subprocess_exec(sys.executable, "-c", program, self.address, *arguments, **pipes)


async def _content(request):
    """Return a request's JSON and its files."""
    if request.content_type != "multipart/form-data":
        return await request.json() if request.can_read_body else None, []
    form, files = await request.post(), []
    for part in (each for each in form.values() if hasattr(each, "file")):
        with part.file:
            files.append(discord.File(io.BytesIO(part.file.read()), part.filename))
    return json.loads(form["payload_json"]), files


async def finished(process):
    said, _ = await asyncio.wait_for(process.communicate(), 60)
    return process.returncode, said.decode()


@asynccontextmanager
async def standing_in(backend, **conditions):
    stand_in, app = StandIn(backend, **conditions), web.Application(client_max_size=25 * 2**20)
    app.router.add_route("*", "/{path:.*}", stand_in.answer)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    stand_in.address = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield stand_in
    finally:
        await runner.cleanup()
