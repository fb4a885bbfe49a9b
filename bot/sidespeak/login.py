"""Logging in, with each way that it can fail in one sentence."""

from urllib.parse import quote, quote_plus

import aiohttp
import discord

from sidespeak.config import Config
from sidespeak.storage import engines


class Failure(Exception):
    """One plain sentence for whoever runs the bot."""


def token_of(config: Config) -> str:
    if not config.token:
        raise Failure("DISCORD_TOKEN is not set: put your bot's token in .env, as .env.example shows.")
    return config.token


def secrets_of(config: Config) -> list[str]:
    url = engines.address(config.database_url.get_secret_value())
    query = url.normalized_query
    passwords = [url.password or "", *query.get("password", ()), *query.get("sslpassword", ())]
    return [config.token, *passwords, *(quote(each, safe="") for each in passwords), *map(quote_plus, passwords)]


async def log_in(client: discord.Client, token: str) -> None:
    try:
        await client.login(token)
    except aiohttp.ClientConnectorCertificateError:  # which is also a ValueError
        raise Failure(
            "Discord's certificate could not be checked. On macOS, run Install Certificates.command in Python's folder "
            "under Applications; elsewhere, install the system's CA certificates."
        ) from None
    except (discord.LoginFailure, ValueError):
        raise Failure(
            "Discord rejected DISCORD_TOKEN: reset it in the Developer Portal, and copy the new one."
        ) from None
    except (aiohttp.ClientError, discord.HTTPException, OSError) as error:
        raise Failure(f"Discord could not be reached, or refused: {error}.") from None
