"""A stand-in for Discord on loopback, for the real command line. Its REST answers come from simcord's server."""

import asyncio
import base64
import io
import json
import sys
from contextlib import asynccontextmanager

import discord
from aiohttp import web
from simcord.backend.errors import BackendError
from simcord.http import router

TOKEN = base64.b64encode(b"123456789012345678").decode() + ".middle.very-secret-ending"
LAUNCH = """
import sys, discord, yarl
from sidespeak import cli
discord.http.Route.BASE = sys.argv[1]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv[1].replace("http", "ws") + "/gateway")
cli.CRASH_PAUSE = cli.GATEWAY_PAUSE = 0
cli.main(sys.argv[2:])
"""


class StandIn:
    def __init__(self, backend):
        self.backend = backend
        self.identified = asyncio.get_running_loop().create_future()
        self.close_with = None
        self.outages = 0
        self.application = {}  # changes to what simcord says of it
        self.connections_left = 1000

    async def answer(self, request):
        if request.path == "/gateway":
            return await self.gateway(request)
        try:
            if request.headers["Authorization"] != f"Bot {TOKEN}":
                raise BackendError(401, 0, "401: Unauthorized")
            status, body = 200, await self._rest(request)
        except BackendError as error:
            status, body = error.status, error.to_json()
        return web.Response(status=status, body=json.dumps(body).encode(), headers={"Content-Type": "application/json"})

    async def _rest(self, request):
        if request.path == "/gateway/bot":
            limit = {"total": 1000, "remaining": self.connections_left, "reset_after": 1, "max_concurrency": 1}
            return {"url": self.address.replace("http", "ws") + "/gateway", "shards": 1, "session_start_limit": limit}
        sent, files = None, []
        if request.content_type == "multipart/form-data":
            form = await request.post()
            sent = json.loads(form["payload_json"])
            files = [
                discord.File(io.BytesIO(each.file.read()), each.filename)
                for each in form.values()
                if hasattr(each, "file")
            ]
            for each in (each for each in form.values() if hasattr(each, "file")):
                each.file.close()
        elif request.can_read_body:
            sent = await request.json()
        body = router.dispatch(
            self.backend, request.method, request.path, json=sent, params=dict(request.query), files=files
        )
        return body | self.application if request.path == "/oauth2/applications/@me" else body

    async def gateway(self, request):
        if self.outages:
            self.outages -= 1
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 60_000}})
        async for message in socket:
            if message.json()["op"] == 2:
                self.identified.set_result(message.json()["d"])
                if self.close_with:
                    await socket.close(code=self.close_with)
        return socket

    async def launch(self, *arguments, program=LAUNCH):
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
        return await asyncio.create_subprocess_exec(sys.executable, "-c", program, self.address, *arguments, **pipes)


async def finished(process):
    said, _ = await asyncio.wait_for(process.communicate(), 60)
    return process.returncode, said.decode()


@asynccontextmanager
async def standing_in(backend):
    stand_in, app = StandIn(backend), web.Application()
    app.router.add_route("*", "/{path:.*}", stand_in.answer)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    stand_in.address = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield stand_in
    finally:
        await runner.cleanup()
