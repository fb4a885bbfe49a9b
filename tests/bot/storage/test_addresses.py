"""PostgreSQL addresses, as hosts and other programs write them."""

import asyncio
import struct
from contextlib import closing

import pytest

from sidespeak.storage.database import Database
from sidespeak.storage.engines import StorageError
from tests.support import stores

SSL_REQUEST = struct.pack("!i", 80877103)


async def offered(parameters):
    """Return what a server that has no TLS hears: "tls" if asked for it, then the settings of a plain connection."""
    heard = []

    async def listen(reader, writer):
        with closing(writer):
            while length := await reader.read(4):
                message = await reader.readexactly(int.from_bytes(length) - 4)
                if message != SSL_REQUEST:
                    words = message[4:].decode().split("\0")
                    heard.append(dict(zip(words[:-2:2], words[1::2], strict=False)))
                    break
                heard.append("tls")
                writer.write(b"N")

    async with await asyncio.start_server(listen, "127.0.0.1", 0) as server:
        database = Database(f"postgresql://me@127.0.0.1:{server.sockets[0].getsockname()[1]}/db?{parameters}")
        with pytest.raises(StorageError):
            await database.open()
        await database.close()
    return heard


@pytest.mark.parametrize(
    "parameters",
    ["ssl=true", "ssl=True", "ssl=1", "ssl=require", "requiressl=1", "sslmode=no-verify", "ssl=0&sslmode=require"],
)
async def test_an_address_that_asks_for_tls_never_connects_without_it(parameters):
    assert set(await offered(parameters)) == {"tls"}


@pytest.mark.parametrize(
    "parameters",
    [
        "ssl=false&schema=public",
        "ssl=0&connection_limit=5&pool_timeout=10&supa=base-pooler.x",
        "ssl=disable&gssencmode=disable&sslsni=1&keepalives_idle=30&prepared_statement_cache_size=0",
    ],
)
async def test_other_clients_settings_are_not_sent_to_the_server(parameters):
    assert set((await offered(parameters))[0]) == {"client_encoding", "user", "database"}


async def test_a_schema_is_the_search_path():
    assert (await offered("ssl=false&schema=games"))[0]["search_path"] == "games"


async def test_a_real_server_takes_such_an_address(postgres):
    async with stores.opened(f"{postgres}?ssl=false&schema=public&connection_limit=5") as store:
        await stores.found(store)
        assert (await stores.bran(store)).name == "Bran"
