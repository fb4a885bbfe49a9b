"""Logging in to Discord, with one plain sentence for each way that it can fail."""

from urllib.parse import quote, quote_plus

import aiohttp
import discord

from sidespeak.config import Config
from sidespeak.storage import engines


class Failure(Exception):
    """An error that stops the program. Its message is one plain sentence for whoever runs the bot."""


def token_of(config: Config) -> str:
    """Return the bot's Discord token, or fail with advice if it is not set."""
    if not config.token:
        raise Failure("DISCORD_TOKEN is not set: put your bot's token in .env, as .env.example shows.")
    return config.token


def secrets_of(config: Config) -> list[str]:
    """List the strings to keep out of the log: the token, and the database's passwords in each encoding."""
    url = engines.parse_url(config.database_url.get_secret_value())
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
