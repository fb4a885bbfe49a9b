"""A TCP relay on loopback, whose connections can be made to go silent without closing."""

import asyncio
from contextlib import asynccontextmanager, suppress

from sqlalchemy import make_url


class Relay:
    def __init__(self, url):
        self.target = make_url(url)
        self.ends, self.silent, self.tasks = [], set(), set()
        self.fatal_words = None  # a connection that sends these goes silent once the server has them
        self.dead = False  # new connections are silent too

    def silence(self):
        self.silent |= {*self.ends}

    async def _pump(self, reader, writer, pair):
        with suppress(OSError):
            while data := await reader.read(65536):
                if writer not in self.silent:
                    writer.write(data)
                if self.fatal_words and self.fatal_words in data:
                    self.fatal_words = None
                    self.silent |= {*pair}
        if writer not in self.silent:
            writer.close()

    async def _serve(self, from_client, to_client):
        self.tasks.add(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection(self.target.host, self.target.port)
        pair = (to_client, to_server)
        self.ends += pair
        if self.dead:
            self.silence()
        await asyncio.gather(self._pump(from_client, to_server, pair), self._pump(from_server, to_client, pair))


@asynccontextmanager
async def relayed(url):
    relay = Relay(url)
    async with await asyncio.start_server(relay._serve, "127.0.0.1", 0) as server:
        relay.url = relay.target.set(port=server.sockets[0].getsockname()[1]).render_as_string(hide_password=False)
        try:
            yield relay
        finally:
            for end in relay.ends:
                end.close()
            await asyncio.gather(*relay.tasks)
